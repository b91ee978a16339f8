// The cells of a Markdown table, for the readers and for the markdown component.
import { isQuantity } from "./cells.js";

const CODE_OR_BAR = /\\.|(`+)[^`]{1,1000}\1(?!`)|\|/g;
const BAR = /\\.|\|/g;
const MAX_COLUMNS = 50;
const ROWS_COMPARED = 20;
/** How much better one way to part a row must fit its columns than the next best, as `misfitOf` counts. */
const CLEAR_LEAD = 0.5;

/**
 * The cells of each line, as many as the divider has. A bar within a cell stays there, whether it is escaped, in a
 * code span or bare.
 * @param {string[]} lines The header, the divider and the rows.
 * @returns {string[][] | null} Null if there is no telling which cell a bare bar belongs to.
 */
export function markdownCells(lines) {
  const { length: width } = piecesOf(lines[1], BAR);
  const rows = lines.map((line) => {
    const pieces = piecesOf(line, CODE_OR_BAR);
    // Backticks that stand alone in two cells are no code span.
    const bare = pieces.length < width ? piecesOf(line, BAR) : pieces;
    return bare.length === width ? bare : pieces;
  });
  const columns = Math.max(width, rows[0].length);
  const others = rows
    .slice(2)
    .filter(({ length }) => length === columns)
    .slice(0, ROWS_COMPARED);
  const grid = [];
  for (const [index, pieces] of rows.entries()) {
    const cells = pieces.length > columns ? rejoin(pieces, columns, others, [lines[0], lines[index]]) : pieces;
    if (!cells) return null;
    grid.push(Array.from({ length: columns }, (_, column) => (cells[column] ?? "").trim().replaceAll("\\|", "|")));
  }
  return grid;
}

/**
 * What stands between a line's bars, with its spaces.
 * @param {string} line
 * @param {RegExp} tokens Matches the bars, and the stretches in which a bar does not count.
 */
function piecesOf(line, tokens) {
  const text = line.trim();
  const bars = [...text.matchAll(tokens)].filter(([token]) => token === "|").map(({ index }) => index);
  const pieces = [-1, ...bars].map((bar, index) => text.slice(bar + 1, bars[index]));
  return pieces.slice(Number(bars[0] === 0), bars.at(-1) === text.length - 1 ? -1 : undefined);
}

/**
 * Joins the pieces of a row that has too many.
 * @param {string[]} pieces
 * @param {number} width
 * @param {string[][]} others Rows that have the right number of cells.
 * @param {[string, string]} lines The header's line and this row's.
 */
function rejoin(pieces, width, others, [header, line]) {
  if (width > MAX_COLUMNS || pieces.length > width + MAX_COLUMNS) return null;
  // In a padded table, the real bars stand below the header's.
  const bars = [...header.matchAll(/\|/g)].map(({ index }) => index);
  const isPadded = header.includes("  ") && bars.every((index) => line[index] === "|");
  const aligned = isPadded ? [-1, ...bars].map((bar, index) => line.slice(bar + 1, bars[index])) : [];
  if (aligned.length === width + 2 && !aligned[width + 1].trim()) return aligned.slice(1, -1);
  // Where the real bars have spaces around them, "a|b" and "a || b" are one cell.
  const spaced = pieces.join("|").split(/(?<= )\|(?= )/);
  if (spaced.length === width) return spaced;
  if (pieces.slice(width).every((piece) => !piece.trim())) return pieces;

  const extra = pieces.length - width;
  const [best, next] = Array.from({ length: width }, (_, at) => {
    const cells = [...pieces.slice(0, at), pieces.slice(at, at + extra + 1).join("|"), ...pieces.slice(at + extra + 1)];
    const misfits = cells.map((cell, column) =>
      Math.min(...others.map((row) => misfitOf(cell.trim(), row[column].trim()))),
    );
    return { cells, misfit: misfits.reduce((sum, each) => sum + each) };
  }).sort((a, b) => a.misfit - b.misfit);
  return !next || next.misfit - best.misfit >= CLEAR_LEAD ? best.cells : null;
}

/**
 * How unlike two cells of a column are: most of all in being a number or not, then in length.
 * @type {(cell: string, other: string) => number}
 */
function misfitOf(cell, other) {
  if (cell === other) return -1;
  if (isQuantity(cell) !== isQuantity(other)) return 5;
  return Math.abs(Math.log((cell.length + 1) / (other.length + 1)));
}
