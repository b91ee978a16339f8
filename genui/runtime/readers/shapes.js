/** @import { Fields, Value } from "./types.js" */
import { parseWhole } from "./embedded.js";
import { fromExtendedJson } from "./extended.js";
import { fromGeoJson, spreadPosition } from "./geojson.js";
import { fromGrid, fromLabelledSeries, fromSeries, joinColumnsAndRows, joinListsToIds } from "./grids.js";
import { checkDepth, entriesOf, isRecord, isRows, isScalar, mapItems, toRecord } from "./values.js";

/**
 * What a record holds, if it exists only because a result must be one: `{"result": ...}`, or text under a plain name.
 * @template {Value | undefined} T
 * @param {T} value
 * @returns {T | Value}
 */
export function unwrap(value) {
  const [key, other] = isRecord(value) ? Object.keys(value) : [];
  if (key === undefined || other !== undefined) return value;
  const inner = /** @type {Fields} */ (value)[key];
  return key === "result" || (typeof inner === "string" && /^(?:content|text|output)$/.test(key)) ? inner : value;
}

/**
 * Gives data the plain shapes that views know: every table as rows, and every tagged value as itself.
 * What needs no change is shared with the original, which is left as it was.
 * @param {Value} value
 * @param {number} [depth]
 * @param {boolean} [isCell] Inside a row, text and lists stay as they are, so that a column keeps one shape.
 * @returns {Value}
 */
export function reshape(value, depth = 0, isCell = false) {
  if (typeof value === "string" && !isCell && /^(?:\{\s*["']|\[\s*["'[{])/.test(value)) {
    const inner = parseWhole(value.trimEnd());
    return inner === undefined ? value : reshape(inner, depth);
  }
  if (typeof value !== "object" || value === null) return value;
  checkDepth(depth);
  return Array.isArray(value) ? reshapeList(value, depth, isCell) : reshapeRecord(value, depth, isCell);
}

/** @type {(list: Value[], depth: number, isCell: boolean) => Value} */
function reshapeList(list, depth, isCell) {
  const items = (!isCell && (fromGrid(list) ?? fromLabelledSeries(list))) || list;
  if (!isRows(items)) return mapItems(items, (item) => reshape(item, depth + 1, isCell));
  // A list of one record is more often an envelope than a table.
  const areCells = isCell || items.length > 1 || !Object.values(items[0]).some(Array.isArray);
  return items.map((row) => {
    const reshaped = reshape(row, depth + 1, areCells);
    return isRecord(reshaped) ? spreadPosition(reshaped) : reshaped;
  });
}

/** @type {(record: Fields, depth: number, isCell: boolean) => Value} */
function reshapeRecord(record, depth, isCell) {
  const plain = fromExtendedJson(record);
  if (plain !== undefined) return plain;
  if (isCell && Object.values(record).every(isScalar)) return record;
  const series = isCell ? undefined : fromSeries(record);
  if (series) return reshape(series, depth);
  const fields = joinColumnsAndRows(record) ?? joinListsToIds(record) ?? record;
  const reshaped = toRecord(
    entriesOf(fields).map(([key, value, spelling]) => [
      key,
      reshape(value, depth + 1, isCell || key === "coordinates"),
      spelling,
    ]),
  );
  return fromGeoJson(reshaped) ?? reshaped;
}
