/** @import { Context, Part, Piece, Reader, Value } from "./types.js" */

const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff00-\uff60\uffe0-\uffe6]/g;
const CAPTION = /^(?:#{1,6} .*|\S.{0,200}:)$/;
const TALLY = /^[([]?(?:\d+ rows?\b|total\b.{0,40}:)/i;

/** @type {(value: Value) => Part} */
export const dataPart = (value) => ({ kind: "data", value });

/** @param {string} line */
export const isBlank = (line) => !line.trim();

/** @param {string} line */
export const indentOf = (line) => line.length - line.trimStart().length;

/**
 * Whether a line introduces what follows it, as a heading or by ending in a colon.
 * @param {string} line
 */
export const isCaption = (line) => CAPTION.test(line.trimEnd());

/**
 * Whether a line is a marker between items, such as "<<<NEXT>>>".
 * @param {string} line
 */
export const isDivider = (line) => /^<{3}\w{1,20}>{3}$/.test(line);

/**
 * Pads each double-width character with a NUL, so that an index in the line is a column on a terminal.
 * @param {string} line
 */
export const widen = (line) => line.replace(WIDE, "$&\0");

/**
 * The trimmed text between two columns of a line, which may have been widened.
 * @type {(line: string, start: number, end?: number) => string}
 */
export const cut = (line, start, end) => line.slice(start, end).replaceAll("\0", "").trim();

/**
 * The index of the first line from `start` on that fails the test.
 * @param {string[]} lines
 * @param {number} start
 * @param {(line: string) => unknown} test
 */
export function endOfRun(lines, start, test) {
  while (start < lines.length && test(lines[start])) start++;
  return start;
}

/**
 * Offers each line in turn as the start of something. A claim says where it ends even when it has no pieces, so that
 * no line is looked at twice.
 * @param {string} text
 * @param {(lines: string[], start: number) => {end: number, pieces?: Piece[] | null} | null} claim
 * @returns {Piece[] | null}
 */
export function claimLines(text, claim) {
  const lines = text.split("\n");
  /** @type {Piece[][]} */
  const found = [];
  let unclaimed = 0;
  for (let start = 0; start < lines.length;) {
    const { end = 0, pieces = null } = claim(lines, start) ?? {};
    if (pieces) {
      found.push(joined(lines.slice(unclaimed, start)), pieces);
      unclaimed = end;
    }
    start = Math.max(end, start + 1);
  }
  return found.length ? [...found.flat(), ...joined(lines.slice(unclaimed))] : null;
}

/**
 * Lines as one unclaimed piece, if there are any.
 * @param {string[]} lines
 */
export const joined = (lines) => (lines.length ? [lines.join("\n")] : []);

/**
 * Tries readers on each paragraph: as it is, then without the captions above it and the tally below.
 * @param {Reader[]} readers
 * @returns {Reader}
 */
export function byParagraph(readers) {
  return (text, context) =>
    claimLines(text, (lines, start) => {
      const end = endOfRun(lines, start, (line) => !isBlank(line));
      const paragraph = lines.slice(start, end);
      if (paragraph.length < 2 || !context.standsOut(paragraph.join("\n"))) return { end };
      const first = Math.min(endOfRun(paragraph, 0, isCaption), 3);
      const last = paragraph.length - Number(TALLY.test(paragraph[paragraph.length - 1]));
      /** @type {(from: number, to: number) => Piece[] | null} */
      const read = (from, to) => {
        const pieces = firstReading(readers, paragraph.slice(from, to).join("\n"), context);
        return pieces && [...joined(paragraph.slice(0, from)), ...pieces, ...joined(paragraph.slice(to))];
      };
      return { end, pieces: read(0, paragraph.length) ?? (last - first < paragraph.length ? read(first, last) : null) };
    });
}

/**
 * @param {Reader[]} readers
 * @param {string} text
 * @param {Context} context
 */
function firstReading(readers, text, context) {
  for (const reader of readers) {
    const pieces = reader(text, context);
    if (pieces) return pieces;
  }
  return null;
}
