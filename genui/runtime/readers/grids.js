/** @import { Entry, Fields, Value } from "./types.js" */
import { columnNames, hasQuantities, isHeader } from "./cells.js";
import { toTime } from "./times.js";
import {
  columnsOf,
  distinctNames,
  entriesOf,
  isRecord,
  isRows,
  isScalar,
  keysOf,
  spellingOf,
  toRecord,
  toRows,
} from "./values.js";

export const HEADER_KEY = /^(?:columns?(?:_?names)?|cols|fields|headers?|meta|schema|keys)$/i;
export const BODY_KEY = /^(?:rows|data|values|results?|records)$/i;
const LONGEST_STEP = 366 * 86_400_000;

/** @type {(value: Value) => boolean} */
const isDate = (value) => typeof value === "string" && toTime(value) !== null;

/**
 * Whether numbers that have no name are times. Durations and sizes can be as large, but then lie years apart.
 * @param {Value[]} values
 */
function areUnixTimes(values) {
  const times = values.map((value) => (typeof value === "number" ? (toTime(value) ?? NaN) : NaN));
  return times.slice(1).every((time, index) => time > times[index] && time - times[index] <= LONGEST_STEP);
}

/**
 * Rows from a list of lists. The first names the columns only if it is plainly unlike the others.
 * @param {Value[]} list
 * @returns {Fields[] | undefined}
 */
export function fromGrid(list) {
  if (list.length < 2 || !list.every((item) => Array.isArray(item))) return undefined;
  const [first, ...body] = list;
  if (first.length < 2 || body.some(({ length }) => length > first.length || length * 3 < first.length))
    return undefined;
  if (isHeader(first) && hasQuantities(body)) return toRows(columnNames(first), body);
  if (body.some(({ length }) => length < first.length)) return undefined;
  const isSeries = first.length === 2 && areUnixTimes(list.map(([time]) => time));
  const names = isSeries ? ["time", "value"] : columnNames(first.map(() => ""));
  // Pairs of an id and its fields, as streams and mappings give them.
  if (first.length === 2 && list.every(([id, fields]) => isScalar(id) && isRecord(fields))) {
    return list.map(([id, fields]) => toRecord([["#", id], ...entriesOf(/** @type {Fields} */ (fields))]));
  }
  return toRows(names, list);
}

/**
 * A record that gives column names and lists of cells gets rows in place of the two.
 * @param {Fields} record
 * @returns {Fields | undefined}
 */
export function joinColumnsAndRows(record) {
  const lists = entriesOf(record).filter(([, value]) => Array.isArray(value) && value.length);
  const [headerKey, columns] = lists.find(([key]) => HEADER_KEY.test(key)) ?? [];
  const [bodyKey, body] = lists.find(([key]) => BODY_KEY.test(key)) ?? [];
  if (!Array.isArray(columns) || !Array.isArray(body)) return undefined;
  const names = columns.map((column) => (isRecord(column) ? column.name : column));
  if (!names.every((name) => typeof name === "string")) return undefined;
  const isGrid = body.every((cells) => Array.isArray(cells) && cells.length === names.length);
  if (!isGrid && !(isRows(body) && columnsOf(body).join() === names.join())) return undefined;

  const keys = distinctNames(names);
  /** @type {(values: Value[]) => Fields} */
  const byColumn = (values) => toRows(keys, [values])[0];
  return toRecord(
    entriesOf(record).flatMap(
      /** @returns {Entry[]} */ ([key, value, spelling]) => {
        if (key === bodyKey) return [[key, isGrid ? toRows(keys, /** @type {Value[][]} */ (body)) : body]];
        if (key === headerKey) return isRows(columns) ? [[key, byColumn(columns.map(withoutName))]] : [];
        const describesColumns = /types$/i.test(key) && Array.isArray(value) && value.length === keys.length;
        return [[key, describesColumns ? byColumn(value) : value, spelling]];
      },
    ),
  );
}

/** @param {Fields} column */
function withoutName(column) {
  const rest = entriesOf(column).filter(([key]) => key !== "name");
  return rest.length === 1 && /type/i.test(rest[0][0]) ? rest[0][1] : toRecord(rest);
}

/**
 * Rows from a list for each column, or from a record with dates for keys.
 * @param {Fields} record
 * @returns {Fields[] | undefined}
 */
export function fromSeries(record) {
  const keys = keysOf(record);
  const values = keys.map((key) => record[key]);
  if (keys.length > 2 && keys.every(isDate)) {
    return entriesOf(record).map(([date, value, spelling]) =>
      toRecord(
        isRecord(value)
          ? [["date", date], ...entriesOf(value)]
          : [
              ["date", date],
              ["value", value, spelling],
            ],
      ),
    );
  }
  if (keys.length < 2 || !values.every((value) => Array.isArray(value))) return undefined;
  const { length } = values[0];
  const lineUp = length > 1 && values.every((column) => column.length === length && column.every(isScalar));
  // Lists of one kind may be equally long by chance.
  const kinds = new Set(values.map((column) => (column.every(isDate) ? "date" : typeof column[0])));
  if (!lineUp || kinds.size < 2 || (length < 3 && !kinds.has("date"))) return undefined;
  return fromColumns(keys, values);
}

/** @type {(keys: string[], columns: Value[][]) => Fields[]} */
const fromColumns = (keys, columns) =>
  columns[0].map((_, row) =>
    toRecord(columns.map((column, index) => [keys[index], column[row], spellingOf(column, row)])),
  );

/**
 * Vector stores give a list of ids, and beside it a list for each thing that they know of them, once for each query.
 * @param {Fields} record
 * @returns {Fields | undefined} The record, with rows in place of those lists.
 */
export function joinListsToIds(record) {
  /** @param {Value | undefined} value */
  const listIn = (value) =>
    !Array.isArray(value) ? [] : value.length === 1 && Array.isArray(value[0]) ? value[0] : value;
  const { length } = listIn(record.ids);
  const columns = length
    ? keysOf(record).filter((key) => key.endsWith("s") && listIn(record[key]).length === length)
    : [];
  if (length < 2 || columns.length < 2 || "rows" in record) return undefined;
  const rows = fromColumns(
    columns,
    columns.map((key) => listIn(record[key])),
  );
  return toRecord([["rows", rows], ...entriesOf(record).filter(([key]) => !columns.includes(key))]);
}

/**
 * A row for each sample of Prometheus's series, with the series' labels.
 * @param {Value[]} list
 * @returns {Fields[] | undefined}
 */
export function fromLabelledSeries(list) {
  /** @type {Fields[][]} */
  const series = [];
  for (const item of list) {
    const { metric, value = null, values = [value] } = isRecord(item) && keysOf(item).length === 2 ? item : {};
    const areSamples =
      Array.isArray(values) && values.length > 0 && values.every((pair) => Array.isArray(pair) && pair.length === 2);
    if (!isRecord(metric) || !areSamples) return undefined;
    const samples = /** @type {Value[][]} */ (values);
    series.push(
      toRows(
        ["time", ...keysOf(metric), "value"],
        samples.map(([time, number]) => [time, ...entriesOf(metric).map(([, label]) => label), number]),
      ),
    );
  }
  return series.length ? series.flat() : undefined;
}
