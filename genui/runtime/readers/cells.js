/** @import { Fields, Value } from "./types.js" */
import { toTime } from "./times.js";
import { exactNumber, toNumber, toRows } from "./values.js";

export const TYPE_NAME =
  /^(?:[a-z]*(?:int|char|text|str|real|blob|serial|float|double|decimal|num|date|time|bool|uuid|json|list)|[iuf]\d)/i;
const MISSING = /^(?:|NULL|null|None|NaN|nan|NaT|<NA>|\\N)$/;
const DECIMAL_POINT = /^-?(?:0|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d*)(?:\.\d+)?$/;
const DECIMAL_COMMA = /^-?(?:0|[1-9]\d{0,2}(?:[. \u00a0\u202f]\d{3})+|[1-9]\d*)(?:,\d+)?$/;

/** @param {string} cell */
const withAsciiMinus = (cell) => cell.replace("−", "-");

/**
 * Whether a cell holds a number or a date, as a name would not.
 * @param {Value} cell
 */
export function isQuantity(cell) {
  return toNumber(cell) !== null || toTime(cell) !== null || (typeof cell === "string" && DECIMAL_COMMA.test(cell));
}

/**
 * Whether these cells could name columns. Years and dates can, when they follow a name and run in order.
 * @param {Value[]} cells
 * @returns {cells is string[]}
 */
export function isHeader(cells) {
  const periods = cells.filter(isQuantity);
  const arePeriods =
    periods.length > 1 &&
    !isQuantity(cells[0]) &&
    periods.every(
      (cell, index) => /^(?:19|20)\d\d(?:-|$)/.test(`${cell}`) && !(`${cell}` <= `${periods[index - 1] ?? ""}`),
    );
  return (
    (arePeriods || !periods.length) &&
    cells.filter(Boolean).length * 2 >= cells.length &&
    cells.every((cell) => typeof cell === "string" && cell.length <= 100 && !/[{}]|\w{5}[.!]$|:\/\//.test(cell))
  );
}

/**
 * Whether some column holds only numbers or dates, which prose does not do by accident.
 * @param {Value[][]} grid
 */
export function hasQuantities(grid) {
  const top = grid.slice(0, 50);
  return (top[0] ?? []).some((_, index) => {
    const cells = top.map((row) => row[index] ?? "").filter((cell) => typeof cell !== "string" || !MISSING.test(cell));
    return cells.length > 0 && cells.every(isQuantity);
  });
}

/**
 * Fills the gaps in a header. One that has only its corner empty stands over an index.
 * @param {string[]} header
 */
export function columnNames(header) {
  return header.map((name, index) => name || (!index && header[1] ? "#" : `Column ${index + 1}`));
}

/**
 * Rows from cells of text. A column becomes numbers or booleans only when all of it can, so "02114" keeps its zero.
 * @param {string[]} header
 * @param {string[][]} grid
 * @returns {Fields[]}
 */
export function typedRows(header, grid) {
  const converters = header.map((name, index) => {
    const cells = grid.map((row) => withAsciiMinus(row[index] ?? "")).filter((cell) => !MISSING.test(cell));
    return cells.length && !/version/i.test(name) ? converterFor(cells) : null;
  });
  /** @type {(cell: string, convert: ((cell: string) => Value) | null) => Value} */
  const read = (cell, convert) => {
    // Among words, "None" may be one of them.
    if (!convert) return cell === "" || cell === "NULL" ? null : cell;
    return MISSING.test(cell) ? null : convert(withAsciiMinus(cell));
  };
  return toRows(
    columnNames(header),
    grid.map((row) => converters.map((convert, index) => read(row[index] ?? "", convert))),
  );
}

/**
 * @param {string[]} cells
 * @returns {((cell: string) => Value) | null}
 */
function converterFor(cells) {
  if (cells.every((cell) => toNumber(cell) !== null)) return exactNumber;
  if (cells.every((cell) => /^(?:true|false)$/i.test(cell))) return (cell) => /^t/i.test(cell);
  if (cells.every((cell) => toTime(cell) !== null)) return String;
  // A column that fits both ways, as "1,234" does, stays text. So does one with no comma: it may be addresses.
  const [usesPoint, usesComma] = [DECIMAL_POINT, DECIMAL_COMMA].map((style) => cells.every((cell) => style.test(cell)));
  if (usesPoint === usesComma || !cells.some((cell) => cell.includes(","))) return null;
  return (cell) => exactNumber(usesPoint ? cell.replaceAll(",", "") : cell.replace(/[.\s]/g, "").replace(",", "."));
}
