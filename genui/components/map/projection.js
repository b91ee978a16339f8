// Web Mercator, as street tiles use it. The world is a unit square, with x east and y south, and repeats sideways.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {zoom: number}} Camera */
/** @typedef {{width: number, height: number}} Size */

const MARGIN = 32;
/** Markers closer together than this many pixels are drawn as one. */
const MARKER_ROOM = 32;

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** How many pixels wide the world is. @param {number} zoom */
export const worldSize = (zoom) => 256 * 2 ** zoom;

/** A distance in x, taken the shorter way round the world. @param {number} distance */
export const wrap = (distance) => distance - Math.round(distance);

/** @type {(position: number[]) => Point} */
export const project = ([longitude, latitude]) => ({
  x: longitude / 360 + 0.5,
  y: 0.5 - Math.atanh(Math.sin((clamp(latitude, -85.05, 85.05) * Math.PI) / 180)) / (2 * Math.PI),
});

/**
 * The closest view that holds all these points. It crosses the date line where that is much closer.
 * @type {(points: Point[], size: Size, maxZoom: number) => Camera}
 */
export function fit(points, { width, height }, maxZoom) {
  const xs = Float64Array.from(points, ({ x }) => x - Math.floor(x)).sort();
  const ys = Float64Array.from(points, ({ y }) => y).sort();
  const last = points.length - 1;
  let [west, across] = [xs[0], xs[last] - xs[0]];
  for (let i = 1; i <= last; i++) {
    const around = 1 - (xs[i] - xs[i - 1]);
    if (around < Math.min(across, 0.5)) [west, across] = [xs[i], around];
  }
  const room = Math.min(
    Math.max(width - 3 * MARGIN, 1) / across,
    Math.max(height - 2 * MARGIN, 1) / (ys[last] - ys[0]),
  );
  return { x: west + across / 2, y: (ys[0] + ys[last]) / 2, zoom: Math.min(Math.log2(room / 256), maxZoom) };
}

/**
 * Gathers the points that would overlap at this zoom around the first of them, in linear time.
 * @template {Point} T
 * @param {T[]} points
 * @param {number} zoom
 * @returns {T[][]}
 */
export function cluster(points, zoom) {
  const room = MARKER_ROOM / worldSize(zoom);
  /** @type {Map<number, T[][]>} */
  const cells = new Map();
  const clusters = [];
  for (const point of points) {
    const cell = Math.floor(point.x / room) * 2 ** 24 + Math.floor(point.y / room);
    /** @type {T[] | undefined} */
    let home;
    for (let near = 0; near < 9 && !home; near++) {
      const neighbours = cells.get(cell + ((near % 3) - 1) * 2 ** 24 + Math.floor(near / 3) - 1);
      home = neighbours?.find(([first]) => Math.hypot(first.x - point.x, first.y - point.y) < room);
    }
    if (!home) {
      clusters.push((home = []));
      cells.set(cell, [...(cells.get(cell) ?? []), home]);
    }
    home.push(point);
  }
  return clusters;
}
