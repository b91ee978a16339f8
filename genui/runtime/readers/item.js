// Reads the lines of one item into its facts and its body.

/** @import { Fact } from "./headline.js" */
import { BODY, factsIn, LINK, REFERENCE, unmarked } from "./headline.js";
import { indentOf, isBlank, isDivider } from "./lines.js";

/**
 * A line, with what the readers of items ask of it. Inside a code fence, a line has no marker and no facts.
 * @typedef {object} Line
 * @property {string} source
 * @property {string} marker A heading's "##", "-" for any bullet, "1" for any number, "*" for a bold line, "+" for
 *   a line that starts with a reference, or "".
 * @property {string} text Without its indent and marker.
 * @property {number} indent
 * @property {Fact[]} facts
 * @property {boolean} isRule
 */

/**
 * @typedef {object} Item
 * @property {Map<string, string>} facts
 * @property {number} start The index of its first line.
 * @property {number} end The index of the line after its last.
 * @property {number} headEnd The same, without the paragraphs that follow its facts.
 */

/** Labels that things have, and the sections of a manual do not. */
export const OF_A_THING =
  /\b(?:id|key|reference|url|(?:perma)?link|status|state|priority|authors?|by|from|assignee|owner|date|^time|created|updated|modified|published|seen|due|starts?|price|score)\b/i;

/** @param {Line[]} lines */
export const sourceOf = (lines) => lines.map(({ source }) => source).join("\n");

/** @param {Line} line */
export const isGap = ({ source, isRule }) => isRule || isBlank(source);

/**
 * @param {string[]} names
 * @returns {Map<string, number>}
 */
export const tally = (names) =>
  names.reduce((counts, name) => counts.set(name, (counts.get(name) ?? 0) + 1), new Map());

/** @param {Line[]} lines */
export const labelsIn = (lines) => tally(lines.flatMap(({ facts }) => facts.map(([label]) => label)));

/**
 * @param {string} text
 * @returns {Line[]}
 */
export function linesOf(text) {
  let isFenced = false;
  return text.split("\n").map((source) => {
    const line = { source, marker: "", text: "", indent: indentOf(source), facts: [], isRule: false };
    const trimmed = source.trim();
    if (/^(?:```[^`]*$|~~~)/.test(trimmed)) isFenced = !isFenced;
    if (isFenced) return line;
    // A banner, such as "=== Ann at 10:00 ===", is a heading too.
    const banner = /^([-=]{3,9}) (.{1,200}) \1$/.exec(trimmed)?.[2];
    const [prefix, hashes, bullet, bold = "", number] = /** @type {RegExpExecArray} */ (
      /^(?:(#{1,6}) |([-*•]) )? *(?:(\*\*)?(\d{1,4}[.)]|\[\d{1,3}\]) +)?/.exec(trimmed)
    );
    const words = banner ?? bold + trimmed.slice(prefix.length);
    const isReferenced = REFERENCE.test(words);
    const facts = isReferenced ? [] : factsIn(words);
    const isBold = /^\*\*[^*]+[^*:]\*\*(?!:)/.test(words);
    const marker =
      hashes ?? (banner ? "#######" : number ? "1" : bullet ? "-" : isBold ? "*" : isReferenced ? "+" : "");
    const isRule =
      /^(?:[-=*_─]{3,200}|(?:Result|Item) #?\d+:?)$/i.test(words) || /^[-*]{3}$/.test(trimmed) || isDivider(trimmed);
    return { ...line, marker: isRule ? "" : marker, text: words, facts: isRule ? [] : facts, isRule };
  });
}

/**
 * @param {Line[]} lines
 * @param {number} start
 * @param {number} limit
 * @param {Fact[] | null} head What the first line says, unless it is a line of facts like those below it.
 * @param {(label: string) => boolean} isUsual Whether other items have a label. Only such a label ends a body.
 * @returns {Item}
 */
export function readItem(lines, start, limit, head, isUsual) {
  /** @type {Map<string, string>} */
  const facts = new Map();
  /** @param {Fact} fact */
  function add([label, value]) {
    const link = value[0] === "[" && LINK.exec(value);
    const name = facts.get(label) ? `${label} (${facts.size})` : label;
    if (BODY.test(label)) facts.set(name, value);
    else if (!link || link[0] !== value) facts.set(name, unmarked(value));
    else if (/url|link/i.test(label)) facts.set(name, link[2]);
    else facts.set(name, unmarked(link[1])).set(label === "Title" ? "URL" : `${name} URL`, link[2]);
    return name;
  }
  (head ?? lines[start].facts).filter(([label, value]) => value || label !== "Text").forEach(add);

  // All that follows a message's first line is its text, whatever colons it has.
  let [current, isInBody] = [head ? "Text" : following([...facts.keys()].pop()), head?.[0][0] === "Author"];
  /** @param {string} label */
  function following(label = "") {
    return BODY.test(label) || facts.get(label) === "" ? label : "Text";
  }
  let [end, headEnd, margin] = [start + 1, start + 1, Infinity];
  for (let at = end; at < limit; at++) {
    const { source, text, marker, indent, facts: own } = lines[at];
    if (isGap(lines[at])) continue;
    const [label] = own[0] ?? [];
    const isOpen = current !== "Text" && !facts.get(current);
    // What is nested under a label that has no value of its own is that label's value.
    const isNested = isOpen && (indent > lines[end - 1].indent || marker !== lines[end - 1].marker);
    const isFact =
      label && marker[0] !== "#" && (isInBody || isNested ? isUsual(label) && !facts.has(label) : !facts.get(label));
    if (isFact) [current, isInBody] = [following(own.map(add).pop()), false];
    else if (!facts.get("URL") && !isOpen && at === headEnd && /^https?:\S+$/.test(text)) add(["URL", text]);
    else if (facts.get("Title") === "" && end === start + 1 && marker[0] !== "#" && text)
      facts.set("Title", unmarked(text));
    else if (isInBody || !marker || !/^(?:body|description):?$/i.test(text)) {
      margin = Math.min(margin, indent);
      const gap = lines.slice(end, at).map((line) => `${line.source.trim()}\n`);
      const before = facts.get(current);
      facts.set(current, (before ? `${before}\n${gap.join("")}` : "") + source.slice(margin));
      isInBody = true;
    }
    if (!isInBody || at === headEnd) headEnd = at + 1;
    end = at + 1;
  }
  if (!facts.get("Title")) facts.delete("Title");
  return { facts, start, end, headEnd };
}
