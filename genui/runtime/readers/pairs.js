/** @import { Reader, Value } from "./types.js" */
import { typedRecord, typedRows } from "./cells.js";
import { NEXT_FIELD, readScalar, splitField, splitFields } from "./indented.js";
import { claimLines, dataPart, endOfRun, indentOf, isBlank, isCaption } from "./lines.js";
import { hasInlineMarkup } from "./prose.js";
import { toRecord } from "./values.js";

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

/** @param {[string, string][]} fields */
const recordOf = (fields) => dataPart(typedRecord(fields.map(([name, value]) => [name, readScalar(value)])));

/**
 * A text that is one line of fields: "City: Oslo, Wind: 3 m/s".
 * @type {Reader}
 */
export function readFieldLine(text) {
  const fields = text.trim().includes("\n") ? [] : splitFields(text.trim());
  return fields.length > 1 ? [recordOf(fields)] : null;
}

/**
 * Three "Name: value" lines in a row among other text, or two under a caption. What is indented under one is its value.
 * @type {Reader}
 */
export function readFieldRuns(text, context) {
  return claimLines(text, (lines, start) => {
    if (isCaption(lines[start])) return null;
    /** @type {[string, string][]} */
    const fields = [];
    let end = start;
    while (splitField(lines[end] ?? "")) {
      const own = splitFields(lines[end]);
      const below = lines.slice(
        end + 1,
        (end = endOfRun(lines, end + 1, (line) => !isBlank(line) && indentOf(line) > 0)),
      );
      const [name, value] = /** @type {[string, string]} */ (own.pop());
      const rest = below.map((line) =>
        value ? line.trim() : line.slice(Math.min(indentOf(line), indentOf(below[0]))),
      );
      fields.push(...own, [name, [value, ...rest].join("\n").trim()]);
    }
    const source = lines.slice(start, end).join("\n");
    const isClear =
      fields.filter(([, value]) => value).length >= (isCaption(lines[start - 1] ?? "") ? 2 : 3) &&
      new Map(fields).size === fields.length;
    return {
      end,
      pieces: isClear && context.standsOut(source) && !hasInlineMarkup(source) ? [recordOf(fields)] : null,
    };
  });
}
