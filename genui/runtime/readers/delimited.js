/** @import { Piece, Reader } from "./types.js" */
import { hasQuantities, isHeader, typedRows } from "./cells.js";
import { dataPart } from "./lines.js";

/** @typedef {{cells: string[], start: number, end: number, isSpaced: boolean}} Line */

const MAX_LINES_AROUND = 12;

/**
 * CSV and TSV, with commas, tabs, semicolons or bars. Titles above the header and remarks below the rows stay text.
 * @type {Reader}
 */
export function readDelimited(text) {
  const declared = /^sep=([,;|\t])\n/.exec(text);
  const body = text.slice(declared?.[0].length ?? 0);
  const start = body.slice(0, 20_000);
  for (const delimiter of declared?.[1] ?? "\t;,|") {
    const pieces = start.includes(delimiter) && readTable(body, delimiter);
    if (pieces) return pieces;
  }
  return null;
}

/**
 * @param {string} text
 * @param {string} delimiter
 * @returns {Piece[] | null}
 */
function readTable(text, delimiter) {
  const lines = splitLines(text, delimiter).filter(({ cells }) => cells.some((cell) => cell.trim()));
  const width = usualWidth(lines);
  /** @param {Line} line */
  const filled = ({ cells }) => cells.filter((cell) => cell.trim()).length;
  const fullest = Math.min(width, Math.max(...lines.slice(0, 50).map(filled)));
  const first = lines.findIndex((line) => line.cells.length >= width && filled(line) >= Math.max(2, fullest * 0.6));
  const last = lines.findLastIndex(({ cells }) => cells.length > 1 && cells.length >= width / 2);
  const around = first + lines.length - 1 - last;
  if (first < 0 || last <= first || around > Math.min(MAX_LINES_AROUND, last - first + 2)) return null;

  const table = lines.slice(first, last + 1);
  const { cells: top, isSpaced } = table[0];
  const grid = table.map(({ cells }) => (cells.length > top.length && !isSpaced ? rejoin(cells, delimiter) : cells));
  const short = grid.filter((cells) => cells.length < width).length;
  if (short * 2 > grid.length || grid.some((cells) => cells.slice(top.length).some(Boolean))) return null;
  if (top.length > width * 2) return null;

  // Spreadsheets save the empty columns around a table too.
  const used = top.map((_, index) => index).filter((index) => grid.some((cells) => cells[index]?.trim()));
  const [header, ...body] = grid.map((cells) => used.map((index) => (cells[index] ?? "").trim()));
  if (used.length < 2 || /^(?:[[{#>]\s*\S|[-*•] |\d+\. )/.test(header[0])) return null;
  const isLoose = short > 0 || (isSpaced && delimiter !== "|" && delimiter !== "\t");
  const rows = toTable(header, body, delimiter, isLoose);
  const [before, after] = [text.slice(0, table[0].start), text.slice(lines[last].end)];
  const remark = new RegExp(`(?<![${delimiter}])[${delimiter}]+$`, "gm");
  return rows && [before.replace(remark, ""), dataPart(rows), after.replace(remark, "")];
}

/**
 * Prose has commas too, so the looser the layout, the more the cells must look like data.
 * @param {string[]} header
 * @param {string[][]} body
 * @param {string} delimiter
 * @param {boolean} isLoose
 */
function toTable(header, body, delimiter, isLoose) {
  const isTyped = hasQuantities(body);
  if (isHeader(header) && !header.some((name) => /: |[=;\t]|^[^(]*\)|\([^)]*$/.test(name))) {
    // Several words between bars are more often a shell pipeline than names.
    const isPipeline = delimiter === "|" && header.some((name) => name.includes(" "));
    const areNames = !isPipeline && header.every((name) => /^[\p{L}_][\p{L}\d_ .-]{0,30}$/u.test(name));
    return (isLoose ? isTyped && body.length > 1 : isTyped || areNames) ? typedRows(header, body, delimiter) : null;
  }
  // With commas, "1,234,567" would pass for three columns.
  const isClear = delimiter === "\t" || (header.length > 2 && /\D/.test(header.join("").slice(1)));
  const grid = [header, ...body];
  if (isLoose || !isClear || body.length < 2 || !hasQuantities(grid)) return null;
  return typedRows(Array(header.length).fill(""), grid, delimiter);
}

/**
 * @param {string} text
 * @param {string} delimiter
 */
function splitLines(text, delimiter) {
  const field = new RegExp(` *"([^"]*(?:""[^"]*)*)" *(?=[${delimiter}\n]|$)|[^${delimiter}\n]*`, "y");
  /** @type {Line[]} */
  const lines = [];
  for (let end = -1; end < text.length;) {
    const start = end + 1;
    const cells = [];
    do {
      field.lastIndex = end + 1;
      const [source, quoted] = /** @type {RegExpExecArray} */ (field.exec(text));
      cells.push(quoted === undefined ? source : quoted.replaceAll('""', '"'));
      end = field.lastIndex;
    } while (text[end] === delimiter);
    lines.push({ cells, start, end, isSpaced: cells[1]?.[0] === " " });
  }
  return lines;
}

/** @param {Line[]} lines */
function usualWidth(lines) {
  const counts = new Map([[2, 0]]);
  let usual = 2;
  for (const { cells } of lines.filter(({ cells }) => cells.length > 1)) {
    const count = (counts.get(cells.length) ?? 0) + 1;
    counts.set(cells.length, count);
    if (count > (counts.get(usual) ?? 0)) usual = cells.length;
  }
  return usual;
}

/**
 * Some writers never quote. In a line with too many cells, a delimiter before a space is part of the text.
 * @param {string[]} cells
 * @param {string} delimiter
 */
function rejoin(cells, delimiter) {
  const rejoined = [cells[0]];
  for (const cell of cells.slice(1)) {
    if (cell[0] === " ") rejoined[rejoined.length - 1] += delimiter + cell;
    else rejoined.push(cell);
  }
  return rejoined;
}
