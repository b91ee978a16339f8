// Sorts the prose that a server writes around its answer into what a person should read, and what can be folded away.

/** @import { Part } from "../readers/types.js" */
import { ANNOUNCEMENT, FOR_THE_MODEL, HEADING_OF_ADVICE } from "../fields/vocabulary.js";
import { stripMarkdown } from "../richtext/marks.js";

const MAX_LINES_ABOVE_A_LIST = 5;

/**
 * Takes out of a text the advice that is addressed to the chat's model.
 * @param {string} text
 * @param {boolean} [isAroundAList] Only there is a paragraph surely the server's own, and not a part of a document.
 * @returns {[kept: string, advice: string]}
 */
export function splitAdvice(text, isAroundAList) {
  /** @type {string[][]} */
  const [kept, advice] = [[], []];
  for (const section of text.split(/^(?=#{1,6} )/m)) {
    const isAdvice = HEADING_OF_ADVICE.test(section);
    for (const paragraph of section.split(/(?<=\n\n)/))
      (isAdvice || (isAroundAList && FOR_THE_MODEL.test(paragraph)) ? advice : kept).push(paragraph);
  }
  return [kept.join("").trimEnd(), advice.join("").trim()];
}

/**
 * Whether a line says no more than that the answer follows, as "Found 7 issues:" does. A count that differs from the
 * number of rows says that there are others.
 * @type {(line: string, rowCount: number) => boolean}
 */
export function onlyAnnounces(line, rowCount) {
  const words = stripMarkdown(line).trim();
  const counts = words.replace(/"[^"]*"|'[^']*'/g, "").match(/\d+/g) ?? [];
  return (
    ANNOUNCEMENT.test(words) &&
    !/\. |\b(?:but|only|not|more)\b/i.test(words) &&
    counts.every((count) => Number(count) === rowCount)
  );
}

/**
 * @param {Part[]} parts
 * @returns {{shown: Part[], asides: string}}
 */
export function withoutAsides(parts) {
  const [list, other] = parts.filter((part) => part.kind === "data");
  const length = !other && Array.isArray(list?.value) ? list.value.length : 0;
  /** @type {string[]} */
  const asides = [];
  const shown = parts.flatMap((part) => {
    if (part.kind !== "text" && part.kind !== "markdown") return part;
    const [prose, advice] = splitAdvice(part.text, length > 0);
    const lines = prose.split("\n");
    const announcements = length ? lines.filter((line) => onlyAnnounces(line, length)) : [];
    if (!advice && !announcements.length) return part;
    const text = lines
      .filter((line) => !announcements.includes(line))
      .join("\n")
      .trim();
    asides.push(...announcements, advice);
    return text ? { ...part, text } : [];
  });
  // A long preface would leave a card no room for the things themselves.
  const [first] = shown;
  const isLong = list?.isItems && "text" in first && first.text.split(/\n+/).length > MAX_LINES_ABOVE_A_LIST;
  return { shown: length && isLong ? [...shown.slice(1), first] : shown, asides: asides.filter(Boolean).join("\n\n") };
}
