/** @import { Fields, Value } from "./types.js" */
import { decimalMarksOf, hasDigits, isNumeral, plainNumeral } from "./numerals.js";
import { toTime } from "./times.js";
import { exactNumber, keepSpelling, toNumber, toRecord, toRows } from "./values.js";

export const TYPE_NAME =
  /^(?:[a-z]*(?:int|char|text|str|real|blob|serial|float|double|decimal|num|date|time|bool|uuid|json|list)|[iuf]\d)/i;
const MISSING = /^(?:|NULL|null|None|NaN|nan|NaT|<NA>|\\N)$/;

/**
 * Whether a cell holds a number or a date, as a name would not.
 * @param {Value} cell
 */
export function isQuantity(cell) {
  return toNumber(cell) !== null || toTime(cell) !== null || (typeof cell === "string" && isNumeral(cell));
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
 * Rows from cells of text. A column is typed as a whole, so "02114" keeps its zero.
 * @param {string[]} header
 * @param {string[][]} grid
 * @param {string} [separator] What parted the cells, in a delimited file.
 * @returns {Fields[]}
 */
export function typedRows(header, grid, separator) {
  const columns = header.map((name, index) => ({
    name,
    cells: grid.map((row) => row[index] ?? "").filter((cell) => !MISSING.test(cell)),
  }));
  const marks = decimalMarksOf(columns, separator);
  const converters = columns.map(({ cells }) => converterFor(cells));
  return toRows(
    columnNames(header),
    grid.map((row) => {
      /** @type {Value[]} */
      const values = [];
      converters.forEach((convert, index) => {
        const [cell, mark] = [row[index] ?? "", marks[index]];
        // Among words, "None" may be one of them.
        if (mark || convert ? MISSING.test(cell) : cell === "" || cell === "NULL") values.push(null);
        else if (!mark || !hasDigits(cell)) values.push(convert ? convert(cell) : cell);
        else {
          const numeral = plainNumeral(cell, mark);
          values.push(exactNumber(numeral));
          keepSpelling(values, index, numeral);
        }
      });
      return values;
    }),
  );
}

/**
 * A record from lines of "name: value". Beside a value with a decimal comma, "2.155" is two thousand.
 * @param {[string, Value][]} fields
 */
export function typedRecord(fields) {
  const cells = fields.map(([, value]) => (typeof value === "string" || typeof value === "number" ? `${value}` : ""));
  if (!cells.some((cell) => /\d,\d/.test(cell))) return toRecord(fields);
  const marks = decimalMarksOf(fields.map(([name], index) => ({ name, cells: [cells[index]] })));
  return toRecord(
    fields.map(([name, value], index) => {
      // By itself, "80,443" may be a list, so only a point that parts thousands is rewritten.
      if (marks[index] !== "," || !cells[index].includes(".")) return [name, value];
      const numeral = plainNumeral(cells[index], ",");
      return [name, exactNumber(numeral), numeral];
    }),
  );
}

/**
 * @param {string[]} cells
 * @returns {((cell: string) => Value) | null} How to read a column of booleans or dates.
 */
function converterFor(cells) {
  if (!cells.length) return null;
  if (cells.every((cell) => /^(?:true|false)$/i.test(cell))) return (cell) => /^t/i.test(cell);
  return cells.every((cell) => toTime(cell) !== null) ? String : null;
}
