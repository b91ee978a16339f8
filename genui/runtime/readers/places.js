/** @import { Reader } from "./types.js" */
import { typedRows } from "./cells.js";
import { dataPart, isCaption } from "./lines.js";

const MAX_FIELDS = 100;
const ITEM = /^(?:\d+[.)]|[-*•]) (.+)/;
const FIELD = /^\s+([A-Za-z][\w ]{0,40}): (.*)/;
// In text the latitude comes first, unlike in GeoJSON.
const POSITION = /^\s+(?:coordinates|coords|location|position): \(?(-?\d\d?\.\d+), ?(-?\d{1,3}\.\d+)\)?$/i;

/**
 * A geocoder's list, even of one: each place's name, and under it fields such as "Coordinates: 48.85, 2.35".
 * @type {Reader}
 */
export function readPlaces(text) {
  const lines = text.split("\n").filter((line) => line.trim());
  const caption = isCaption(lines[0]) ? lines.splice(0, 1) : [];
  /** @type {Map<string, string>[]} */
  const places = [];
  for (const line of lines) {
    const [item, position, field] = [ITEM, POSITION, FIELD].map((pattern) => pattern.exec(line));
    const place = places.at(-1);
    if (item) places.push(new Map([["Title", item[1]]]));
    else if (!place || !field || place.has(position ? "Latitude" : field[1])) return null;
    else if (position && Math.abs(Number(position[1])) <= 90)
      place.set("Latitude", position[1]).set("Longitude", position[2]);
    else place.set(field[1], field[2]);
  }
  if (!places.length || !places.every((place) => place.has("Latitude"))) return null;
  const header = [...new Set(places.flatMap((place) => [...place.keys()]))];
  if (header.length > MAX_FIELDS) return null;
  const grid = places.map((place) => header.map((name) => place.get(name) ?? ""));
  return [...caption, dataPart(typedRows(header, grid))];
}
