/** @import { Piece, Reader, Value } from "./types.js" */
import { dataPart } from "./lines.js";
import { parseLiteral } from "./literal.js";
import { isRecord, isRows, isScalar, parseJson } from "./values.js";

// A bracket that starts a line, or the first one after words that are neither code nor Markdown.
const OPENING = /^(?:([^\s[{(=`"'*|>#-][^\n[{=`]{0,200})?[[{]|\((?=['"\d]))/gm;
const MIN_LENGTH_IN_A_SENTENCE = 40;

/**
 * The list or record that the whole text is, if it is one.
 * @param {string} text Trimmed.
 * @returns {Value | undefined}
 */
export function parseWhole(text) {
  if (!/^(?:[[{(]|[A-Z]\w*\(\w+=)/.test(text)) return undefined;
  try {
    return parseJson(text);
  } catch (error) {
    if (!(error instanceof SyntaxError) && !(error instanceof Error && /stack/i.test(error.message))) throw error;
    const { value, end } = parseLiteral(text, 0);
    const isAside = text[0] === "(" && !text.includes(",");
    return end === text.length && !isScalar(value) && !isAside ? value : undefined;
  }
}

/**
 * JSON and reprs among other text. Several in a row, as in JSON Lines, make one list.
 * @type {Reader}
 */
export function readEmbeddedData(text) {
  /** @type {Piece[]} */
  const pieces = [];
  let unclaimed = 0;
  OPENING.lastIndex = 0;
  for (let opening; (opening = OPENING.exec(text));) {
    const lead = opening[1] ?? "";
    const start = opening.index + lead.length;
    const { values, end, reached } = parseSequence(text, start);
    const value = values.length === 1 ? values[0] : values;
    const standsAlone = /(?:^|:\s*)$/.test(lead) && /^[.,]? *(?:\n|$)/.test(text.slice(end, end + 20));
    const isFootnote = !isRecord(value) && /^[[(]\d+[\])]$/.test(text.slice(start, end));
    const isLong = end - start >= MIN_LENGTH_IN_A_SENTENCE && (isRows(value) || isRecord(value));
    OPENING.lastIndex = Math.max(reached, OPENING.lastIndex);
    if (values.length && (isLong || (standsAlone && !isFootnote))) {
      pieces.push(text.slice(unclaimed, start), dataPart(value));
      unclaimed = end + Number(standsAlone && /[.,]/.test(text[end] ?? ""));
    } else if (!values.length && !lead && reached - start > 20) {
      // Data that is cut short or broken must not be taken for some other format.
      const blank = text.indexOf("\n\n", reached);
      pieces.push(text.slice(unclaimed, start));
      OPENING.lastIndex = unclaimed = blank < 0 ? text.length : blank;
      pieces.push({ kind: "code", text: text.slice(start, unclaimed) });
    }
  }
  return pieces.length ? [...pieces, text.slice(unclaimed)] : null;
}

/**
 * @param {string} text
 * @param {number} start
 */
function parseSequence(text, start) {
  const gap = /,?\s*/y;
  /** @type {Value[]} */
  const values = [];
  for (let end = start, next = start; ; next = gap.lastIndex) {
    const parsed = text[next] === text[start] ? parseLiteral(text, next) : { end };
    if (parsed.value === undefined) return { values, end, reached: values.length ? end : parsed.end };
    values.push(parsed.value);
    gap.lastIndex = end = parsed.end;
    gap.test(text);
  }
}
