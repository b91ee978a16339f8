/** @import { Piece, Reader } from "./types.js" */
import { hasQuantities, isHeader, isQuantity, typedRows } from "./cells.js";
import { dataPart } from "./lines.js";

/** @typedef {{cells: string[], start: number, end: number, isSpaced: boolean}} Line */

const MAX_LINES_AROUND = 12;
const QUOTED = String.raw`[^"]*(?:""[^"]*)*`;
const UNIT = /^(?:[[(][^\d()[\]]{1,12}[\])]|(?!n\/?a$|null$|none$|nan$)[\p{L}\p{Sc}%°][\p{L}\p{Sc}%°/²³]{0,7})$/iu;

/** @param {Line} line */
const isFilled = ({ cells }) => cells.some((cell) => cell.trim());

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
  const written = splitLines(text, delimiter).filter(isFilled);
  const width = usualWidth(written);
  const lines = written.flatMap((line) => withStrayQuotes(line, text, delimiter, width));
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
  const units = givesUnits(body) && isHeader(header) ? (body.shift() ?? []) : [];
  const legend = units.flatMap((unit, index) => (unit ? `${header[index]} in ${unit}` : [])).join(", ");
  const rows = toTable(header, body, delimiter, isLoose);
  const [before, after] = [text.slice(0, table[0].start), text.slice(lines[last].end)];
  const remark = new RegExp(`(?<![${delimiter}])[${delimiter}]+$`, "gm");
  return (
    rows && [
      before.replace(remark, ""),
      dataPart(rows),
      ...(legend ? [/** @type {const} */ ({ kind: "text", text: legend })] : []),
      after.replace(remark, ""),
    ]
  );
}

/**
 * Whether the first row only gives the units of the numbers below it.
 * @param {string[][]} body
 */
function givesUnits([first, ...rest]) {
  /** @param {number} index */
  const isMeasured = (index) => hasQuantities(rest.slice(0, 50).map((cells) => [cells[index]]));
  return rest.length > 1 && !first[0] && first.every((cell, index) => !cell || (UNIT.test(cell) && isMeasured(index)));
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
 * @param {string} [quoted] The pattern of what may stand between a cell's quotes.
 */
function splitLines(text, delimiter, quoted = QUOTED) {
  const field = new RegExp(` *"(${quoted})" *(?=[${delimiter}\n]|$)|[^${delimiter}\n]*`, "y");
  /** @type {Line[]} */
  const lines = [];
  for (let end = -1; end < text.length;) {
    const start = end + 1;
    const cells = [];
    do {
      field.lastIndex = end + 1;
      const [source, inner] = /** @type {RegExpExecArray} */ (field.exec(text));
      cells.push(inner === undefined ? source : inner.replaceAll('""', '"'));
      end = field.lastIndex;
    } while (text[end] === delimiter);
    lines.push({ cells, start, end, isSpaced: cells[1]?.[0] === " " });
  }
  return lines;
}

/**
 * A line as its writer meant it, if quotes that were not escaped have run rows together or split a cell.
 * @param {Line} line
 * @param {string} text
 * @param {string} delimiter
 * @param {number} width
 * @returns {Line[]}
 */
function withStrayQuotes(line, text, delimiter, width) {
  const source = text.slice(line.start, line.end);
  if (!source.includes('"') || (!source.includes("\n") && line.cells.length <= width)) return [line];
  /** @param {string} quoted */
  const reread = (quoted) =>
    splitLines(source, delimiter, quoted)
      .filter(isFilled)
      .map((each) => ({ ...each, start: line.start + each.start, end: line.start + each.end }));
  if (!source.includes("\n")) {
    // The cell runs to the first quote before a delimiter that no space follows.
    const [whole] = reread(`.{0,2000}?(?!"${delimiter === "|" ? "\\|" : delimiter} )`);
    return [whole?.cells.length === width ? whole : line];
  }
  const rows = reread(QUOTED.replaceAll('[^"]', '[^"\n]'));
  if (rows.length < 2 || rows.some(({ cells }) => cells.length !== width)) return [line];
  // A cell may have line breaks and delimiters of its own, but hardly so that every line looks like the same row.
  const hasNumbers = hasQuantities(rows.map(({ cells }) => cells.map((cell) => cell.trim() || "?")));
  const isProse = rows.some(({ cells }) => cells.some((cell) => cell[0] === " " || isQuantity(cell)));
  return line.cells.length !== width || hasNumbers || (!isProse && width + rows.length > 4) ? rows : [line];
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
