// Finds the places in a value: rows, one record, a geocoder's answer or GeoJSON.
import { entriesOf, fieldOf, isRecord, toNumber, toText } from "../../runtime/readers/values.js";

/** @import {Fields, Value} from "../../runtime/readers/types.js" */

/** @typedef {[longitude: number, latitude: number]} Position */
/** @typedef {{latitude?: string, longitude?: string, label?: string}} Keys */

/**
 * @typedef {object} Place
 * @property {Position} position
 * @property {Position[][]} [lines] A route, or the edges of an area.
 * @property {Fields} fields
 */

const MAX_NESTING = 3;
// Judged record by record, not by column: a geocoder nests its coordinates, and one bad row must not hide the rest.
const COORDINATES = {
  latitude: /(?:(?:^|[\W_])(?:lat|LAT)|Lat)(?:itude|ITUDE)?(?:_deg)?$/,
  longitude: /(?:(?:^|[\W_])(?:long?|lng|LONG?|LNG)|Long?|Lng)(?:itude|ITUDE)?(?:_deg)?$/,
};
const NAMES = [/^(?:display_?)?name$|^(?:title|label)$/i, /name|title|label|merchant|address|place/i, /city/i];

/**
 * @param {Value | undefined} value
 * @param {Keys} keys
 * @returns {{places: Place[], skipped: number}}
 */
export function findPlaces(value, keys, depth = 0) {
  const items = Array.isArray(value) ? value : [value];
  const places = items.flatMap((item) => (isRecord(item) ? placesIn(item, keys) : []));
  const located = new Set(places.map(({ fields }) => fields)).size;
  // An answer may wrap its places, as a feature collection does, and hold a position of its own such as a centre.
  const lists = isRecord(value) && depth < MAX_NESTING && !positionOf(value, keys) ? Object.values(value) : [];
  for (const list of lists.filter((each) => Array.isArray(each) || (!places.length && isRecord(each)))) {
    const inner = findPlaces(list, keys, depth + 1);
    if (inner.places.length > places.length) return inner;
  }
  return { places, skipped: items.length - located };
}

/** @type {(record: Fields, keys: Keys) => Place[]} */
function placesIn(record, keys) {
  const fields = record.type === "Feature" && isRecord(record.properties) ? record.properties : record;
  let level = [record];
  for (let depth = 0; depth < MAX_NESTING; depth++) {
    for (const each of level) {
      const position = positionOf(each, keys);
      const found = position ? [{ position }] : readGeometry(each);
      if (found.length) return found.map((place) => ({ ...place, fields }));
    }
    level = level.flatMap((each) => Object.values(each).filter(isRecord));
  }
  return [];
}

/** @type {(record: Fields, keys: Keys) => Position | undefined} */
function positionOf(record, keys) {
  const [longitude, latitude] = /** @type {const} */ (["longitude", "latitude"]).map((kind) => {
    const named = keys[kind];
    const value = named ? fieldOf(record, named) : undefined;
    return value === undefined ? entriesOf(record).find(([key]) => COORDINATES[kind].test(key))?.[1] : value;
  });
  return toPosition([longitude, latitude]);
}

/** @type {(pair: unknown) => Position | undefined} */
function toPosition(pair) {
  const [longitude, latitude] = Array.isArray(pair) ? [toNumber(pair[0]), toNumber(pair[1])] : [null, null];
  if (longitude === null || latitude === null) return undefined;
  return Math.abs(longitude) <= 360 && Math.abs(latitude) <= 90 ? [longitude, latitude] : undefined;
}

/** @type {(geometry: Fields) => Omit<Place, "fields">[]} */
function readGeometry({ type, coordinates, geometries }) {
  if (Array.isArray(geometries)) return geometries.filter(isRecord).flatMap(readGeometry);
  if (typeof type !== "string" || !/^(?:Multi)?(?:Point|LineString|Polygon)$/.test(type)) return [];
  /** @type {(nested: unknown) => Position[][]} */
  const linesIn = (nested) => {
    if (!Array.isArray(nested)) return [];
    const line = nested.map(toPosition).filter((position) => position !== undefined);
    return line.length ? [line] : nested.flatMap(linesIn);
  };
  const lines = linesIn([coordinates]);
  if (type.endsWith("Point") || !lines.length) return lines.flat().map((position) => ({ position }));
  const main = lines.reduce((longest, line) => (line.length > longest.length ? line : longest));
  const corners = main.slice(main.length > 1 ? 1 : 0);
  const mean = (/** @type {number} */ axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length;
  return [{ position: type.endsWith("Polygon") ? [mean(0), mean(1)] : main[main.length >> 1], lines }];
}

/** @type {(place: Place, keys: Keys) => string} */
export function labelOf({ fields, position }, { label }) {
  const texts = entriesOf(fields).filter(([, value]) => value && typeof value === "string");
  const likely = NAMES.flatMap((name) => texts.filter(([key]) => name.test(key)));
  return (label && toText(fieldOf(fields, label))) || toText(likely[0]?.[1]) || coordinatesOf(position);
}

/** @type {(position: Position) => string} */
export const coordinatesOf = ([longitude, latitude]) => `${+latitude.toFixed(5)}, ${+longitude.toFixed(5)}`;
