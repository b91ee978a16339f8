/** @import { Reader, Value } from "./types.js" */
import { typedRows } from "./cells.js";
import { dataPart } from "./lines.js";
import { readScalar, splitField } from "./outline.js";
import { toRecord } from "./values.js";

const NEXT_FIELD = /(?:,|;| \|) (?=[A-Za-z][\w ]{0,30}: )/;
const PAIR = /([A-Za-z_][\w.-]{0,60})=("[^"]*"|[^\s"]*)(?: +|$)/gy;

/**
 * Lines of name=value: one on each line is a record, and several on each line (logfmt) are rows.
 * @type {Reader}
 */
export function readPairs(text) {
  /** @type {[string, Value][][]} */
  const lines = [];
  for (const line of text.trim().split("\n")) {
    const pairs = [...line.matchAll(PAIR)];
    if (!line || pairs.map(([source]) => source).join("") !== line) return null;
    lines.push(pairs.map(([, name, value]) => [name, readScalar(value)]));
  }
  const entries = lines.flat();
  if (entries.length < 2) return null;
  return [dataPart(lines.length === 1 || entries.length === lines.length ? toRecord(entries) : lines.map(toRecord))];
}

/**
 * Lines that each give the same fields: "- Name: Sencha, Origin: Japan".
 * @type {Reader}
 */
export function readFieldLines(text) {
  /** @type {string[]} */
  let header = [];
  const grid = [];
  for (const line of text.trim().split("\n")) {
    const fields = line
      .replace(/^(?:[-*•]|\d+\.) /, "")
      .split(NEXT_FIELD)
      .map(splitField);
    if (fields.length < 2 || !fields.every((field) => field !== null)) return null;
    const names = fields.map(([name]) => name);
    if (grid.length && names.join() !== header.join()) return null;
    header = names;
    grid.push(fields.map(([, value]) => value));
  }
  return grid.length > 1 ? [dataPart(typedRows(header, grid))] : null;
}
