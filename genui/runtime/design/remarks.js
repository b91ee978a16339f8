// Sorts the prose that a server writes around its answer into what a person should read, and what can be folded away.

/** @import { Part, Value } from "../readers/types.js" */
import { ANNOUNCEMENT, FOR_THE_MODEL, HEADING_OF_ADVICE, NEWS, TIP, WARNING_LINE } from "../fields/vocabulary.js";
import { isDivider } from "../readers/lines.js";
import { isRecord, isRows, toText } from "../readers/values.js";
import { stripMarkdown } from "../richtext/marks.js";
import { isConfirmation } from "./outcomes.js";

const MAX_LINES_ABOVE_A_LIST = 5;
const MAX_ANNOUNCEMENT = 120;
const LINES_OF_A_LEAD_IN = 3;
const LABEL = /(?<=^|\n)(\p{L}[\p{L} ]{1,40}):$/u;
const WRAPPER_TAG = /^<\/?(?:json|data|results?|output|response)>$|^-{3} (?:plain )?text(?: content)? -{3}$/i;

/**
 * Takes out of a text the advice that is addressed to the chat's model, and a second copy of itself in HTML.
 * @param {string} text
 * @param {boolean} [isAroundAList] Only there is a paragraph surely the server's own, and not a part of a document.
 * @returns {[kept: string, advice: string]}
 */
export function splitAdvice(text, isAroundAList) {
  /** @type {string[][]} */
  const [kept, advice] = [[], []];
  for (const section of text.split(/^(?=#{1,6} |-{3} \w)/m)) {
    const isSecondCopy = kept.length > 0 && /^-{3} HTML\b/.test(section);
    const isAdvice = isSecondCopy || HEADING_OF_ADVICE.test(section);
    for (const paragraph of section.split(/(?<=\n\n)/))
      (isAdvice || TIP.test(paragraph) || (isAroundAList && FOR_THE_MODEL.test(paragraph)) ? advice : kept).push(
        paragraph,
      );
  }
  return [kept.join("").trimEnd(), advice.join("").trim()];
}

/**
 * Whether a line says no more than that the answer follows, as "Found 7 issues:" does. A count that is not the length
 * of a list in the answer says that there are others.
 * @type {(line: string, answer: Value) => boolean}
 */
export function onlyAnnounces(line, answer) {
  const words = stripMarkdown(line).trim();
  if (words.length > MAX_ANNOUNCEMENT || NEWS.test(words) || isConfirmation(line)) return false;
  // "Story: sc-4820" names what follows.
  const [, label, value] = /^([\p{L} ]{1,30}): (?:[a-z]+-(?=\d))?(.+)$/u.exec(words) ?? [];
  if (label) return !isRows(answer) && membersOf(answer).some((member) => toText(member) === value);
  const lengths = membersOf(answer).flatMap((member) => (Array.isArray(member) ? member.length : []));
  const counts = words.replace(/"[^"]*"|'[^']*'/g, "").match(/\b\d+\b/g) ?? [];
  return ANNOUNCEMENT.test(words) && counts.every((count) => lengths.includes(Number(count)));
}

/**
 * A value, its members, and theirs.
 * @type {(value: Value, depth?: number) => Value[]}
 */
const membersOf = (value, depth = 2) =>
  depth && isRecord(value)
    ? [value, ...Object.values(value).flatMap((member) => membersOf(member, depth - 1))]
    : [value];

/**
 * A result's parts without the prose that is of no use to a person. A label above later data becomes its heading.
 * @param {Part[]} parts
 * @returns {{shown: Part[], asides: string}}
 */
export function withoutAsides(parts) {
  const [answer, other] = parts.filter((part) => part.kind === "data");
  const isAroundAList = !other && Array.isArray(answer?.value);
  /** @type {string[]} */
  const asides = [];
  const shown = parts.flatMap((part, index) => {
    if (part.kind !== "text" && part.kind !== "markdown") return part;
    const [prose, advice] = part.isRestatement ? splitRestatement(part.text) : splitAdvice(part.text, isAroundAList);
    const lines = prose.split("\n").filter((line) => !(answer && (WRAPPER_TAG.test(line) || isDivider(line))));
    const isBefore = index < parts.indexOf(answer);
    const near = !isBefore ? [] : isAroundAList ? lines : lines.slice(-LINES_OF_A_LEAD_IN);
    const leadIns = near.filter((line) => onlyAnnounces(line, answer.value));
    asides.push(...leadIns, advice);
    const text = lines
      .filter((line) => !leadIns.includes(line))
      .join("\n")
      .trim()
      .replace(/^Title: (?=.+$)/, "# ")
      .replace(LABEL, !isBefore && parts[index + 1]?.kind === "data" ? "### $1" : "$&");
    if (text === part.text.trim()) return part;
    return text ? { kind: /^#{1,3} /m.test(text) ? /** @type {const} */ ("markdown") : part.kind, text } : [];
  });
  // A long preface would leave a card no room for the things themselves.
  const [first] = shown;
  const isLong = answer?.isItems && "text" in first && first.text.split(/\n+/).length > MAX_LINES_ABOVE_A_LIST;
  return {
    shown: isAroundAList && isLong ? [...shown.slice(1), first] : shown,
    asides: asides.filter(Boolean).join("\n\n"),
  };
}

/**
 * Of a text that says again what the data does, only a confirmation or a warning is news.
 * @param {string} text
 */
function splitRestatement(text) {
  const news = text.split("\n").filter((line, at) => (!at && isConfirmation(line)) || WARNING_LINE.test(line));
  return [news.join("\n"), text];
}
