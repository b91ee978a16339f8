/** @import { Entry, Fields, Value } from "./types.js" */
import { entriesOf, isRecord, keysOf, toNumber, toRecord } from "./values.js";

/**
 * GeoJSON as plain records: a point is a latitude and a longitude, a feature is a row, and a collection is rows.
 * @param {Fields} record Its members are already converted.
 * @returns {Value | undefined}
 */
export function fromGeoJson(record) {
  const { type, coordinates, properties, geometry, features } = record;
  const size = typeof type === "string" ? keysOf(record).length : 0;
  if (type === "Point" && size === 2 && Array.isArray(coordinates) && coordinates.length < 4) {
    const [longitude, latitude, altitude] = coordinates;
    const isOnEarth = Math.abs(toNumber(longitude) ?? NaN) <= 180 && Math.abs(toNumber(latitude) ?? NaN) <= 90;
    return isOnEarth ? { latitude, longitude, ...(altitude !== undefined && { altitude }) } : undefined;
  }
  if (type === "Feature" && geometry !== undefined) {
    const own = entriesOf(record).filter(([key]) => !["type", "properties", "geometry"].includes(key));
    const place = isPosition(geometry) ? geometry : { geometry };
    const details = isRecord(properties) ? properties : properties == null ? {} : { properties };
    return toRecord([...own, ...entriesOf(details), ...entriesOf(place)]);
  }
  return type === "FeatureCollection" && size === 2 && Array.isArray(features) ? features : undefined;
}

/**
 * A row whose position is a record of its own gets it as columns, "location.lat" and "location.lng", for a map to use.
 * @param {Fields} row
 */
export function spreadPosition(row) {
  if (!Object.values(row).some(isPosition)) return row;
  /** @type {Entry[]} */
  const cells = [];
  for (const [key, value, spelling] of entriesOf(row)) {
    if (!isPosition(value)) cells.push([key, value, spelling]);
    else for (const [axis, degrees] of entriesOf(value)) cells.push([`${key}.${axis}`, degrees]);
  }
  return toRecord(cells);
}

/**
 * @param {Value} value
 * @returns {value is Fields}
 */
function isPosition(value) {
  return (
    isRecord(value) && /^(?:altitude,)?lat(?:itude)?,(?:lng|lon|longitude)$/.test(Object.keys(value).sort().join())
  );
}
