// Takes apart the first line of an item: "**ENG-12: Fix login** (Owner: Ann) [open]", or "[10:00] ann: hello".

import { NEXT_FIELD, splitField } from "./indented.js";

/** @typedef {[label: string, value: string]} Fact */

/** Marks where a fact was taken out of a line. */
const GAP = "\n";
const CLOCK = String.raw`\d\d?:\d\d(?::[\d.]{2,9})?(?: ?[AP]M)?(?:Z| [A-Z]{3}\b|[-+]\d\d:?\d\d(?=[\s\])]))?`;
const DAY = String.raw`(?:\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{4}|[A-Z][a-z]{2,8} \d\d?, \d{4})`;
const TIME = String.raw`${DAY}(?:(?:T|,? | at )${CLOCK})?|${CLOCK}`;
const NAME = String.raw`@?\p{L}[\p{L}\d .'#@_-]{0,40}?(?: \(@?[\w.]{2,30}\))?`;
const MESSAGES = [
  String.raw`^\[(?<time>${TIME})\] (?:(?:\w+: [^:]{1,60} )?From: )?(?<author>[^:]{1,60}):(?: |$)`,
  String.raw`^(?:(?:\w+ )?(?:by|from) )?(?<author>${NAME})(?: [([]|,? (?:[-–—·]|on|at) )(?<time>${TIME}|\d+ \w+ ago)[\])]?(?:: |:?$)`,
].map((source) => new RegExp(source, "u"));
const PERIOD = new RegExp(
  String.raw`^(${TIME})(?: ?(?:[-–]|to) ?(${TIME}))?(?:$|:? (?:[-–—|] )?(?=\p{L})(?![AP]M\b))`,
  "u",
);
export const REFERENCE =
  /^(?:[A-Z][a-z]+ |PR |MR )?\[?([A-Z][A-Z\d]+(?:-[A-Z]+)*-[A-Z]?\d[A-Z\d]*|[#!]\d+)\]?(?::? [-–—|] |:? |$)/;
const STATE =
  /(?:^| )[[(](open|closed|done|todo|to do|in[ _](?:progress|review)|(?:un)?resolved|(?:in)?active|pending|blocked|draft|merged|failed|completed?|cancell?ed|archived|running|stopped|unread)[\])]/i;
export const BODY =
  /^\W*(?:(?:raw |full )?(?:content|text)|body|description|summary|snippet|abstract|message|notes?|excerpt)$/i;
export const LINK = /\[((?:[^[\]]|\[[^[\]]{0,100}\]){1,300})\]\((https?:(?:[^\s()]|\([^\s()]*\)){1,2000})\)/;
/** A link in the middle of a sentence does not stand for the item. */
const LINK_OF_ITEM = new RegExp(String.raw`(^|[-\d:|–—*] )(?:\*\*)?${LINK.source}(?:\*\*)?`);

/**
 * A title or a short value without bold and code marks. Other marks may be meant as written, as in "__init__".
 * @param {string} text
 */
export const unmarked = (text) => text.replace(/\*\*([^*]+)\*\*|`([^`]+)`/g, "$1$2").trim();

/**
 * The author, time and text of a message, if the line starts one.
 * @param {string} line
 * @returns {Fact[] | null}
 */
export function messageIn(line) {
  const start = line.replace(/^(.{0,40}?)\*\*([^*]{1,80})\*\*/, "$1$2");
  const match = MESSAGES[0].exec(start) ?? MESSAGES[1].exec(start);
  if (!match?.groups) return null;
  const { author, time } = match.groups;
  return [
    ["Author", author],
    ["Time", time],
    ["Text", start.slice(match[0].length)],
  ];
}

/**
 * The "Name: value" pairs on a line. A line that starts with none has none.
 * @param {string} line
 * @returns {Fact[]}
 */
export function factsIn(line) {
  const first = splitField(line);
  if (!first || line.length > 400) return first ? [first] : [];
  // A comma also parts the clauses of a sentence.
  const isSentence = BODY.test(first[0]) || /Title|Subject/.test(first[0]) || /[.!?]$|\(/.test(line);
  const facts = line.split(isSentence || / [|•·] /.test(line) ? / [|•·] / : NEXT_FIELD).map(splitField);
  return facts.every((fact) => fact !== null) ? facts : [first];
}

/**
 * @param {string} line Without its marker.
 * @returns {Fact[]} The title comes first. What is not recognised stays in the title, or follows it as "Text".
 */
export function readHeadline(line) {
  if (line.length > 1000) return [["Text", line]];
  /** @type {Fact[]} */
  const facts = [];
  let rest = line;
  /**
   * Replaces the first match with what `read` returns. If that is null, the match stays.
   * @type {(pattern: RegExp, read: (...groups: string[]) => string | null) => void}
   */
  const take = (pattern, read) =>
    void (rest = rest.replace(pattern, (all, ...groups) => read(...groups) ?? all).trim());
  /** @type {(label: string, value: string) => string} */
  const add = (label, value) => (facts.push([label, value]), "");
  /** @param {string} source */
  const addAll = (source) => (factsIn(source).map((fact) => facts.push(fact)).length ? GAP : null);

  take(/^\[([ xX])\] /, (tick) => add("Done", String(tick !== " ")));
  // Such a label, or a line that only counts, says nothing of the item.
  take(
    /^(?:Name|Title): |^(?:Message|Result|Item|Comment|Email|Business|Product|Place|Article|Record|Entry|Group|Row) #?\d+(?:: |:?$)/i,
    () => "",
  );
  take(LINK_OF_ITEM, (before, label, url) => {
    const words = /^(?:link|view|open|source)$/i.test(label) ? "" : unmarked(label);
    return add("URL", url) + (before || !words ? before + words : `**${words}**`);
  });
  take(/(?<=[)\]"*]|\s[-–—|•·]) (?:[-–—|•·] )?((?:\*\*)?[A-Z][\w ]{0,20}:(?:\*\*)? (?:[^()]|\([^()]*\))*)$/, addAll);
  take(/ \(([^()]{4,400})\)/g, addAll);
  take(/(?::| [-–—|])? [(<]?(https?:[^\s<>()]+)[)>]?$/, (url) => add("URL", url));
  take(STATE, (state) => add("Status", state) + GAP);

  const [words, ...remarks] = rest.split(/\n:? ?[-–—:|] /).map((piece) => piece.replaceAll(GAP, ""));
  const [, bold, quoted, after = ""] = /^(?:\*\*([^*]+)\*\*|"([^"]+)")(?::? [-–—|] |:? |:?$)(.*)/.exec(words) ?? [];
  rest = unmarked(bold ?? quoted ?? words).replace(/(?::| [-–—|•·])$/, "");
  take(PERIOD, (start, end) => {
    if (!end) return add("Time", start);
    // An end that is only a time of day is on the day of the start.
    return add("Start", start) + add("End", end.length < 9 ? start.replace(/\d\d?:.*/, end) : end);
  });
  const withReference = rest;
  take(REFERENCE, (reference) => add("Reference", reference));
  // The rest of "Issue WEB-41 in acme" is no title. It names a place, or else needs the words before it.
  if (rest !== withReference) take(/^in (\S+)$/, (place) => add("In", place));
  if (/^(?:(?:in|on|of|for|from|at) |\w+ed in \S+$)/.test(rest)) rest = withReference;
  const [title = "", ...texts] = [rest, after, ...remarks].filter(Boolean);
  return [["Title", title], ...facts, ["Text", texts.join(" - ")]];
}
