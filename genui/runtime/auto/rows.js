// Other ways to arrange rows for display. A spec's pointers still see the rows as they came.

/** @import { Fields, Value } from "../readers/types.js" */
import { columnNames, isHeader } from "../readers/cells.js";
import { columnsOf, entriesOf, isRecord, toRecord, toRows } from "../readers/values.js";

const MAX_PLAIN_COLUMNS = 4;

/**
 * The sheet that a full list of cells makes, if each gives its row, its column and its value.
 * @param {Fields[]} cells
 * @returns {Fields[] | undefined}
 */
export function asSheet(cells) {
  /** @type {Map<Value, Map<Value, Value>>} */
  const lines = new Map();
  for (const { row, column, col = column, value } of cells) {
    if (typeof row !== "number" || col === undefined || value === undefined) return undefined;
    lines.set(row, (lines.get(row) ?? new Map()).set(col, value));
  }
  const columns = [...new Set([...lines.values()].flatMap((line) => [...line.keys()]))];
  if (lines.size < 2 || lines.size * columns.length !== cells.length) return undefined;
  const grid = [...lines.values()].map((line) => columns.map((column) => line.get(column) ?? null));
  const [first, ...body] = grid;
  return isHeader(first) ? toRows(columnNames(first), body) : toRows(columnNames(first.map(() => "")), grid);
}

/**
 * Rows that keep most of what they say in a record, such as `fields` or `_source`, get a column for each of its members.
 * @param {Fields[]} rows
 * @returns {Fields[]}
 */
export function withInnerColumns(rows) {
  const columns = columnsOf(rows);
  const nested = columns.filter((key) => rows.every((row) => isRecord(row[key]) && Object.keys(row[key]).length > 0));
  if (!nested.length || columns.length - nested.length > MAX_PLAIN_COLUMNS) return rows;
  const names = [
    ...columns,
    ...nested.flatMap((key) => columnsOf(rows.map((row) => /** @type {Fields} */ (row[key])))),
  ];
  const counts = new Map();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  /** @type {(entry: [string, Value]) => [string, Value][]} */
  const spread = ([key, value]) =>
    nested.includes(key) && isRecord(value)
      ? entriesOf(value).map(([name, member]) => [
          counts.get(name) > 1 || nested.length > 1 ? `${key}.${name}` : name,
          member,
        ])
      : [[key, value]];
  return rows.map((row) => toRecord(entriesOf(row).flatMap(spread)));
}
