/** @import { Fields, Value } from "./types.js" */
import { columnNames, hasQuantities, isHeader } from "./cells.js";
import { toTime } from "./times.js";
import { columnsOf, distinctNames, entriesOf, isRecord, isRows, isScalar, keysOf, toRecord, toRows } from "./values.js";

const HEADER_KEY = /^(?:columns?(?:_?names)?|cols|fields|headers?|meta|schema|keys)$/i;
const BODY_KEY = /^(?:rows|data|values|results?|records)$/i;

/** @type {(value: Value) => boolean} */
const isDate = (value) => typeof value === "string" && toTime(value) !== null;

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
  const names = columnNames(first.map(() => ""));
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
    entriesOf(record).flatMap(([key, value]) => {
      if (key === bodyKey) return [[key, isGrid ? toRows(keys, /** @type {Value[][]} */ (body)) : body]];
      if (key === headerKey) return isRows(columns) ? [[key, byColumn(columns.map(withoutName))]] : [];
      const describesColumns = /types$/i.test(key) && Array.isArray(value) && value.length === keys.length;
      return [[key, describesColumns ? byColumn(value) : value]];
    }),
  );
}

/** @param {Fields} column */
function withoutName(column) {
  const rest = entriesOf(column).filter(([key]) => key !== "name");
  return rest.length === 1 && /type/i.test(rest[0][0]) ? rest[0][1] : toRecord(rest);
}

/**
 * Rows from a time series kept as a list for each column, or as a record with dates for keys.
 * @param {Fields} record
 * @returns {Fields[] | undefined}
 */
export function fromSeries(record) {
  const keys = keysOf(record);
  const values = keys.map((key) => record[key]);
  if (keys.length > 2 && keys.every(isDate)) {
    return values.map((value, index) =>
      toRecord([["date", keys[index]], ...entriesOf(isRecord(value) ? value : { value })]),
    );
  }
  if (keys.length < 2 || !values.every((value) => Array.isArray(value))) return undefined;
  const { length } = values[0];
  const lineUp = length > 1 && values.every((column) => column.length === length && column.every(isScalar));
  if (!lineUp || values.filter((column) => column.every(isDate)).length % keys.length === 0) return undefined;
  return toRows(
    keys,
    values[0].map((_, index) => values.map((column) => column[index])),
  );
}
