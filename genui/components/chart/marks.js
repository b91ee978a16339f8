// SVG path data. A whole series is one path, so that 10,000 rows make a handful of elements.

/** @typedef {{x: number, y: number, base: number}} Point In pixels. */

/** @type {(x: number, y: number) => string} */
const at = (x, y) => `${x.toFixed(1)} ${y.toFixed(1)}`;

/**
 * @param {import("./plan.js").Kind} kind
 * @param {Point[][]} runs The unbroken stretches of one series.
 * @param {{bandWidth: number, slot: {position: number, of: number}, isStacked: boolean, isDense: boolean}} layout
 * @returns {[style: string, path: string][]}
 */
export function pathsFor(kind, runs, { bandWidth, slot, isStacked, isDense }) {
  const density = isDense ? " chart-dense" : "";
  if (kind === "scatter") return [["chart-dots" + density, dotPath(runs.flat())]];
  if (kind === "bar") {
    const width = Math.max(Math.min((bandWidth * 0.76) / slot.of, 56), 1);
    const path = barPath(thin(runs.flat()), (slot.position - slot.of / 2) * width, width);
    return [[width > 5 ? "chart-bars chart-parted" : "chart-bars", path]];
  }
  const thinned = runs.map(thin);
  return [
    [isStacked ? "chart-area chart-stacked" : "chart-area", kind === "area" ? areaPath(thinned) : ""],
    ["chart-line" + density, linePath(thinned)],
    ["chart-dots", dotPath(thinned.filter((run) => run.length === 1).flat())],
  ];
}

/**
 * Of the points in one pixel column, only the first, the last and the two extremes can be seen.
 * @type {(run: Point[]) => Point[]}
 */
function thin(run) {
  const kept = [];
  for (let start = 0, end = 0; start < run.length; start = end) {
    let [low, high] = [start, start];
    for (; end < run.length && Math.floor(run[end].x) === Math.floor(run[start].x); end++) {
      if (run[end].y < run[low].y) low = end;
      if (run[end].y > run[high].y) high = end;
    }
    for (const index of new Set([start, Math.min(low, high), Math.max(low, high), end - 1])) kept.push(run[index]);
  }
  return kept;
}

/** @type {(runs: Point[][]) => string} */
const linePath = (runs) => runs.map((run) => "M" + run.map(({ x, y }) => at(x, y)).join("L")).join("");

/** @type {(runs: Point[][]) => string} */
const areaPath = (runs) =>
  linePath(runs.map((run) => [...run, ...run.map((point) => ({ ...point, y: point.base })).reverse()]));

/**
 * Lines of no length, which a round cap makes into dots.
 * @type {(points: Point[]) => string}
 */
const dotPath = (points) => [...new Set(points.map(({ x, y }) => `M${at(x, y)}h0`))].join("");

/** @type {(points: Point[], offset: number, width: number) => string} */
const barPath = (points, offset, width) =>
  points
    .map(({ x, y, base }) => `M${at(x + offset, base)}V${y.toFixed(1)}h${width.toFixed(1)}V${base.toFixed(1)}`)
    .join("");
