/** @import { Reader } from "./types.js" */
import { hasQuantities, isHeader, typedRows } from "./cells.js";
import { cut, dataPart, widen } from "./lines.js";

/** @typedef {{start: number, end: number}} Span */

const MAX_COLUMNS = 100;
const MAX_STAND_INS = 1024;
const UNDERLINE = /^[-=─ ]+$/;

/**
 * Columns lined up with spaces, as kubectl, docker, pandas and tabulate print them.
 * @type {Reader}
 */
export function readAlignedColumns(text) {
  if (!/\S {2}/.test(text) || text.includes("\t")) return null;
  const lines = text.split("\n");
  // Programs pad by character, by UTF-16 unit or by width on screen.
  const layouts = [toGridByCharacter(lines), toGrid(lines), toGrid(lines.map(widen))].filter((grid) => grid !== null);
  const [header, ...body] = layouts.reduce((best, grid) => (neatness(grid) > neatness(best) ? grid : best));
  if (header.length < 2 || !body.length || header.some((cell) => /[:=]$|^[-*•#|│]$|^\d+\.$/.test(cell))) return null;

  const isNamed = isHeader(header) && header.slice(1).every(Boolean);
  const isShouted = header.every((name) => /^[^a-z]*$/.test(name)) && /[A-Z]{2}/.test(lines[0]);
  const hasSizes = header.some((name, index) => !/\d/.test(name) && body.every((cells) => /^\d/.test(cells[index])));
  const isTyped = (hasSizes || hasQuantities(body)) && (body.length > 1 || !header[0]);
  const isClear = UNDERLINE.test(lines[1]) || isShouted || isTyped;
  if (isNamed && isClear) return [dataPart(typedRows(header, body))];

  const spans = findSpans(lines, 2);
  const grid = spans.length > 1 && lines.length > 2 ? cutAll(lines, spans) : [];
  const isFull = grid.length > 0 && grid.every((cells) => cells.every((cell) => cell && !cell.includes("   ")));
  return isFull ? [dataPart(typedRows(Array(spans.length).fill(""), grid))] : null;
}

/**
 * A wrong layout runs names together or leaves columns without one. Failing that, it runs cells together.
 * @param {string[][]} grid
 */
function neatness([header, ...body]) {
  const named = header.filter((name) => name && !name.includes("  ")).length;
  const cells = body.flat();
  return named * 2 - header.length - cells.filter((cell) => cell.includes("  ")).length / (cells.length + 1);
}

/**
 * The header's cells and each row's.
 * @param {string[]} lines
 */
function toGrid(lines) {
  const [header, ...body] = lines.filter((line) => !UNDERLINE.test(line));
  if (header === undefined) return [[]];
  const named = findSpans([header], 1);
  const filled = findSpans(body, 1);
  /** @type {(spans: Span[], span: Span) => boolean} */
  const touches = (spans, { start, end }) => spans.some((other) => other.start < end && other.end > start);
  /** @type {Span[]} */
  const columns = [];
  // The space in a timestamp lines up in every row, yet parts nothing.
  const solid = lines.map((line) => line.replace(/(-\d\d) (\d\d:)/g, "$1T$2"));
  for (const span of findSpans(solid, 1)) {
    const last = columns.at(-1);
    // One space parts columns only if each has a name and cells. An index needs no name.
    const isIndex = columns.length === 1 && /^\d+$/.test(cut(body[0] ?? "", 0, last?.end));
    const isOwn = last && touches(named, span) && touches(filled, span) && (isIndex || touches(named, last));
    if (last && span.start - last.end < 2 && !isOwn) last.end = span.end;
    else columns.push(span);
  }
  return cutAll([header, ...body], columns);
}

/**
 * Stands a lone surrogate in for each character that takes two units, such as an emoji, while the lines are cut.
 * @param {string[]} lines
 */
function toGridByCharacter(lines) {
  const astral = /[\u{10000}-\u{10ffff}]/gu;
  const found = [...new Set(lines.join("").match(astral))];
  if (!found.length || found.length > MAX_STAND_INS) return null;
  const narrowed = lines.map((line) =>
    line.replace(astral, (each) => String.fromCharCode(0xd800 + found.indexOf(each))),
  );
  const restore = (/** @type {string} */ cell) =>
    cell.replace(/[\ud800-\udbff]/g, (each) => found[each.charCodeAt(0) - 0xd800] ?? each);
  return toGrid(narrowed).map((cells) => cells.map(restore));
}

/**
 * The stretches of the page that some line writes on, where gaps of at least `gap` part them. None, if too many.
 * @param {string[]} lines
 * @param {number} gap
 */
function findSpans(lines, gap) {
  const inked = new Uint8Array(lines.reduce((width, line) => Math.max(width, line.length), 0));
  for (const line of lines) for (let index = 0; index < line.length; index++) if (line[index] !== " ") inked[index] = 1;
  /** @type {Span[]} */
  const spans = [];
  inked.forEach((isInked, index) => {
    const last = spans.at(-1);
    if (isInked && last && index - last.end < gap) last.end = index + 1;
    else if (isInked) spans.push({ start: index, end: index + 1 });
  });
  return spans.length > MAX_COLUMNS ? [] : spans;
}

/**
 * @param {string[]} lines
 * @param {Span[]} spans
 */
function cutAll(lines, spans) {
  return lines.map((line) => spans.map(({ start, end }) => cut(line, start, end)));
}
