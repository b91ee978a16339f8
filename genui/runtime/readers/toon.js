// TOON is a notation that saves a model's tokens. It is YAML in which a list gives its length, and a table its columns.

/** @import { Reader } from "./types.js" */
import { readIndented, readScalar } from "./indented.js";
import { claimLines, dataPart } from "./lines.js";
import { toJson, toRows } from "./values.js";

/** `tags[2]: a,b`, `issues[2]:` above its items, or `issues[2]{key,title}:` above its rows. */
const LIST = /^( *(?:- )?\w*)\[(\d+)\](?:\{([^{}]+)\})?:(?: (.+))?$/;

/** @param {string} line */
const cellsOf = (line) => (line.trim().match(/"(?:[^"\\]|\\.)*"|[^,]+/g) ?? []).map(readScalar);

/**
 * The table whose header is on this line, if every row that it announces is there.
 * @param {string[]} lines
 * @param {number} start
 */
function tableAt(lines, start) {
  const [, , count, header] = LIST.exec(lines[start]) ?? [];
  if (!header) return null;
  const [names, end] = [cellsOf(header).map(String), start + 1 + Number(count)];
  const grid = lines.slice(start + 1, end).map(cellsOf);
  const isWhole = end <= lines.length && grid.every(({ length }) => length === names.length);
  return { end, rows: isWhole ? toRows(names, grid) : null };
}

/** @param {string[]} lines */
function asYaml(lines) {
  const yaml = [];
  for (let at = 0; at < lines.length; at++) {
    const [, name, count, , inline] = LIST.exec(lines[at]) ?? [];
    const table = tableAt(lines, at);
    if (table && !table.rows) return "";
    const value = table?.rows ?? (inline ? cellsOf(inline) : count === "0" ? [] : null);
    yaml.push(count ? `${name}: ${value ? toJson(value) : ""}` : lines[at]);
    if (table) at = table.end - 1;
  }
  return yaml.join("\n");
}

/**
 * A whole text in TOON, or else its tables among other text.
 * @type {Reader}
 */
export function readToon(text) {
  const lines = text.split("\n");
  if (!lines.some((line) => LIST.test(line))) return null;
  const whole = readIndented(asYaml(lines));
  if (whole?.length === 1) return whole;
  return claimLines(text, (all, start) => {
    const table = tableAt(all, start);
    return table && { end: table.end, pieces: table.rows && [dataPart(table.rows)] };
  });
}
