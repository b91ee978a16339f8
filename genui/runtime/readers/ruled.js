/** @import { Piece, Reader } from "./types.js" */
import { markdownCells } from "./bars.js";
import { TYPE_NAME, typedRows } from "./cells.js";
import { claimLines, cut, dataPart, endOfRun, joined, widen } from "./lines.js";
import { hasInlineMarkup } from "./prose.js";

const BAR = /(?<!\\)[|│┃║┆]/g;

/** @param {string} line */
const isRule = (line) => /^[-=+|:\s\u2500-\u257f]+$/.test(line) && /[-=─━═╌]{2}|\|:?-:?\|/.test(line);

/** @param {string} line */
const isRuled = (line) => line.search(BAR) >= 0 || (isRule(line) && /[^-=\s─━═]/.test(line));

/**
 * Tables drawn with bars and rules: Markdown, psql, MySQL, and boxes in ASCII or Unicode.
 * @type {Reader}
 */
export function readRuledTables(text, context) {
  return claimLines(text, (lines, start) => {
    if (!isRuled(lines[start])) return null;
    const end = endOfRun(lines, start, (line) => isRuled(line) || isRule(line));
    const table = lines.slice(start, end);
    const source = table.join("\n");
    const isMarkdown =
      /^(?=.*\|)[-|: ]+$/.test(table[1] ?? "") && isRule(table[1]) && table[0].includes("|") && !isRule(table[0]);
    if (!isMarkdown) return { end, pieces: readTable(table) };
    const isData = context.standsOut(source) && !hasInlineMarkup(source);
    return { end, pieces: (isData && readMarkdownTable(table)) || [{ kind: "markdown", text: source }] };
  });
}

/**
 * @param {string[]} lines
 * @returns {Piece[] | null}
 */
function readMarkdownTable(lines) {
  // A rule right under the table belongs to the document.
  const end = endOfRun(lines, 2, (line) => line.includes("|"));
  const [header, , ...grid] = markdownCells(lines.slice(0, end)) ?? [];
  if (!header || (!grid.length && header.length < 2)) return null;
  return [tableOf(header, grid), ...joined(lines.slice(end))];
}

/** @type {(header: string[], grid: string[][]) => Piece} */
const tableOf = (header, grid) => dataPart(grid.length ? typedRows(header, grid) : { columns: header, rows: [] });

/**
 * @param {string[]} lines
 * @returns {Piece[] | null}
 */
function readTable(lines) {
  const [head, ...bands] = splitAtRules(lines);
  if (!head || !lines.some(isRule) || head.length > 3) return null;
  const split = splitterFor(head[0]);
  const [names, ...below] = head.map(split);
  if (!names || below.includes(null)) return null;
  const footer = bands.length > 1 && !split(bands[bands.length - 1][0]) ? (bands.pop() ?? []) : [];
  if (!bands.every((band) => band.every(split))) return null;

  const body = /** @type {string[][][]} */ (bands.map((band) => band.map(split)));
  // With a rule under every row, the lines of a band are one row's wrapped cells.
  const isWrapped = body.length > 1 && body.every((band) => band.slice(1).every((line) => line.includes("")));
  const grid = isWrapped ? body.map((band) => mergeLines(band, "\n")) : body.flat();
  const subheads = /** @type {string[][]} */ (below).filter((line) => line[0] !== "---");
  const types = subheads.length === 1 && subheads[0].some((cell) => TYPE_NAME.test(cell)) ? subheads[0] : null;
  const header = types ? names : mergeLines([names, ...subheads], " ");
  if (!grid.length && (header.length < 2 || !isRule(lines[lines.length - 1]))) return null;
  const legend = types?.map((type, index) => `${header[index]} ${type}`).join(", ");
  return [
    tableOf(header, grid),
    ...joined(footer.map((line) => line.replace(BAR, "").trim())),
    ...(legend ? [/** @type {const} */ ({ kind: "text", text: legend })] : []),
  ];
}

/** @param {string[]} lines */
function splitAtRules(lines) {
  /** @type {string[][]} */
  const bands = [[]];
  for (const line of lines) {
    if (isRule(line) && !/^\s*[|│] /.test(line)) bands.push([]);
    else bands[bands.length - 1].push(line);
  }
  return bands.filter((band) => band.length);
}

/**
 * @param {string} header
 * @returns {(line: string) => string[] | null} A line's cells, or null if it has another number than the header.
 */
function splitterFor(header) {
  const bare = header.split(BAR);
  const isFramed = bare.length > 2 && !bare[0].trim() && !bare[bare.length - 1].trim();
  const [bars, wideBars] = [header, widen(header)].map((line) => [...line.matchAll(BAR)].map(({ index }) => index));
  return (line) => {
    const pieces = line.split(BAR);
    const cells = pieces.length === bare.length ? pieces : (cutAt(bars, line) ?? cutAt(wideBars, widen(line)));
    return cells && (isFramed ? cells.slice(1, -1) : cells).map((cell) => cell.trim().replaceAll("\\|", "|"));
  };
}

/**
 * A cell may hold a bar of its own. The real ones stand below the header's.
 * @param {number[]} bars
 * @param {string} line
 */
function cutAt(bars, line) {
  if (!bars.length || !bars.every((index) => /[|│┃║┆]/.test(line[index] ?? ""))) return null;
  return [-1, ...bars].map((bar, index) => cut(line, bar + 1, bars[index]));
}

/**
 * @param {string[][]} lines
 * @param {string} separator
 */
function mergeLines(lines, separator) {
  return lines[0].map((_, index) => lines.flatMap((cells) => cells[index] || []).join(separator));
}
