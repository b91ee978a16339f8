// Other ways to arrange rows for display. A spec's pointers still see the rows as they came.

/** @import { ColumnSpec } from "../fields/types.js" */
/** @import { Fields, Value } from "../readers/types.js" */
import { standInFor } from "../fields/groups.js";
import { nameOf } from "../fields/names.js";
import { BUCKETS, TIME_OF_A_READING, wordsOf } from "../fields/vocabulary.js";
import { columnNames, isHeader } from "../readers/cells.js";
import { toTime } from "../readers/times.js";
import {
  columnsOf,
  fieldOf,
  isRecord,
  isRows,
  isScalar,
  keysOf,
  pointerTo,
  toRows,
  toText,
} from "../readers/values.js";
import { rolesOf } from "../roles/index.js";

const MAX_SERIES = 100;
const MIN_POINTS = 3;
const MAX_PLAIN_COLUMNS = 4;

/** @param {string} key */
const isTime = (key) => TIME_OF_A_READING.test(wordsOf(key));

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
 * @returns {(string | ColumnSpec)[] | undefined}
 */
export function flatColumnsOf(rows) {
  const keys = columnsOf(rows);
  const nested = keys.filter((key) => rows.every((row) => isRecord(row[key]) && Object.keys(row[key]).length > 0));
  if (!nested.length || keys.length - nested.length > MAX_PLAIN_COLUMNS) return undefined;
  /** @type {(key: string) => ColumnSpec[]} */
  const spread = (key) =>
    columnsOf(rows.map((row) => /** @type {Fields} */ (row[key]))).map((name) => ({
      field: pointerTo(key) + pointerTo(name),
      ...((nested.length > 1 || keys.includes(name)) && { label: `${key}.${name}` }),
    }));
  return keys
    .flatMap((key) => (nested.includes(key) ? spread(key) : [{ field: key }]))
    .map((each) => (each.label ? each : each.field));
}

/**
 * The readings in rows that each hold a series, with each row's name beside them.
 * @param {Fields[]} rows
 * @returns {Fields[] | undefined}
 */
export function seriesWithin(rows) {
  if (!pointsIn(rows[0]).length) return linesWithin(rows) ?? bucketsWithin(rows);
  if (rows.length > MAX_SERIES) return undefined;
  const texts = keysOf(rows[0]).filter((key) => rows.every((row) => typeof row[key] === "string"));
  const telling = texts.filter((key) => !/id$/i.test(key) && new Set(rows.map((row) => row[key])).size === rows.length);
  const [key] = telling.sort((a, b) => toText(rows[0][a]).length - toText(rows[0][b]).length);
  const grid = rows.flatMap((row, n) =>
    pointsIn(row).map(([time, value]) => [
      time,
      nameOf(rows.length > 1 ? null : row) ?? row[key] ?? `${n + 1}`,
      value,
      unitOf(row),
    ]),
  );
  return standInFor(toRows(["time", "series", "value", ...(rows.every(unitOf) ? ["unit"] : [])], grid), rows, "");
}

/**
 * The lines of a log that comes as streams, each with its labels and pairs of a time and a line. The newest come first.
 * @param {Fields[]} rows
 */
function linesWithin(rows) {
  /** @param {Value} pair */
  const isLine = (pair) => Array.isArray(pair) && /^\d{19}$/.test(toText(pair[0])) && typeof pair[1] === "string";
  if (!rows.every(({ stream, values }) => isRecord(stream) && Array.isArray(values) && values.every(isLine)))
    return undefined;
  const lines = rows.flatMap(({ stream, values }) =>
    /** @type {string[][]} */ (values).map(([timestamp, line]) => ({ ...Object(stream), timestamp, line })),
  );
  return lines.length ? lines.sort((a, b) => Number(b.timestamp) - Number(a.timestamp)) : undefined;
}

/**
 * The readings in rows that each stand for a period, and list a figure for each of some groups.
 * @param {Fields[]} rows
 */
function bucketsWithin(rows) {
  const [key, other] = keysOf(rows[0]).filter((each) => isRows(rows[0][each]));
  if (!key || other || rows.length < 2 || !BUCKETS.test(wordsOf(key))) return undefined;
  /** @param {Fields[]} some */
  const fieldsOf = (some) =>
    Object.values({ ...rolesOf(some), plumbing: [] })
      .flat()
      .filter(({ leaf }) => leaf.values.length && leaf.values.flat().every(isScalar));
  const groups = rows.map((row) => [row[key]].flat().filter(isRecord));
  const [outer, inner] = [fieldsOf(rows), fieldsOf(groups[0])];
  const time = outer.find(({ kind }) => kind === "date");
  const figure = inner.find(({ meaning }) => meaning.combines);
  const name = inner.find(({ kind, leaf }) => /text|nested/.test(kind) && new Set(leaf.values.map(toText)).size > 1);
  if (!time || !figure || !name || outer.some(({ kind }) => /text|status/.test(kind))) return undefined;
  const grid = rows.flatMap((row, n) =>
    groups[n].map((group) => [time.value(row), name.text(group), figure.number(group), figure.unit(group)]),
  );
  const unit = /^[A-Z]{3}$/.test(toText(grid[0][3])) ? "currency" : "unit";
  return toRows(["date", "name", figure.leaf.key, ...(grid[0][3] ? [unit] : [])], grid);
}

/**
 * The unit of a series: a word, or a record of its names. A pair of those is a rate, such as bytes per second.
 * @param {Fields} series
 */
const unitOf = ({ unit, Unit = unit }) =>
  [Unit]
    .flat()
    .flatMap((each) => (isRecord(each) ? (each.short_name ?? each.shortName) : each) ?? [])
    .join("/");

/**
 * The times and values in a row, which come as two lists, as one list of pairs, or as the row's only list of records.
 * @type {(row: Fields) => Value[][]}
 */
function pointsIn(row) {
  /** @param {RegExp} name */
  const listAt = (name) =>
    Object.entries(row).flatMap(([key, list]) =>
      name.test(key) && Array.isArray(list) && list.length ? [list] : [],
    )[0] ?? [];
  const [times, values] = [listAt(/^(?:timestamps|times|dates|days)$/i), listAt(/^(?:values|data)$/i)];
  const [records, other] = Object.values(row).filter(isRows);
  if (records?.length >= MIN_POINTS && !other && keysOf(row).length <= MAX_PLAIN_COLUMNS) {
    const [time, ...figures] = keysOf(records[0]).sort((a, b) => Number(isTime(b)) - Number(isTime(a)));
    if (isTime(time) && figures.length && figures.every((key) => typeof records[0][key] === "number"))
      return records.map((record) => [record[time], record[figures[0]]]);
  }
  const points =
    times.length && times.length === values.length
      ? times.map((time, n) => [time, values[n]])
      : listAt(/^(?:(?:data)?point(?:s|list)|values|data|samples)$/i);
  const arePoints = points.every(
    (point) => Array.isArray(point) && point.length === 2 && point.every(isScalar) && toTime(point[0]) !== null,
  );
  return arePoints ? /** @type {Value[][]} */ (points) : [];
}

/**
 * The table of a report that names its columns in lists such as `metricHeaders`, and whose rows have `metricValues`.
 * @param {Fields} report
 * @returns {Fields[] | undefined}
 */
export function underHeaders(report) {
  const { rows } = report;
  const sorts = keysOf(report).flatMap((key) => /^(\w+?)_?headers$/i.exec(key)?.[1] ?? []);
  if (!sorts.length || !isRows(rows)) return undefined;
  /** @type {(record: Fields, suffix: string) => Value[]} */
  const cellsOf = (record, suffix) =>
    sorts.flatMap((sort) => record[sort + suffix] ?? record[`${sort}_${suffix.toLowerCase()}`] ?? []);
  const names = cellsOf(report, "Headers").map((header) => nameOf(header) ?? "");
  const grid = rows.map((row) => cellsOf(row, "Values").map((cell) => fieldOf(cell, "value") ?? null));
  return grid.every(({ length }) => length === names.length) ? toRows(columnNames(names), grid) : undefined;
}
