// Lines, areas, bars and dots over an x axis.
import { svg } from "../../runtime/dom.js";
import { drawXAxis, widthOf } from "./axis.js";
import { addsUp } from "./data.js";
import { pathsFor } from "./marks.js";
import { bisect, extent, linear, niceTicks, tickLabels } from "./scale.js";

/** @import {ChartData, Series} from "./data.js" */
/** @import {Plan} from "./plan.js" */

/** @typedef {[from: number, to: number]} Span */
/** @typedef {{series: Series, tops: Series["values"], bases: number[]}} Layer */

/**
 * @typedef {object} Drawing
 * @property {SVGElement} element
 * @property {(x: number, y: number) => number} indexAt The x position nearest to a pixel.
 * @property {(index: number) => number} highlight Marks an x position, or none for -1, and gives its pixel.
 * @property {(x: number) => number} [valueAt] For a drawing that can zoom.
 */

/**
 * @param {Plan} plan
 * @param {ChartData} data With the series to show.
 * @param {{width: number, span: Span, band: number, height: number}} view
 * @returns {Drawing}
 */
export function drawPlot(plan, data, { width, span, band, height: plotHeight }) {
  const { xs } = data;
  const [from, to] = span;
  const [start, end] = [bisect(xs, from), xs.findLastIndex((x) => x <= to) + 1];
  const isStacked =
    ["bar", "area"].includes(plan.kind) &&
    (plan.stacked ?? (!!plan.group && plan.y.every((metric) => addsUp(plan, metric))));
  const groups = splitByScale(data.series, plan, isStacked);
  const panelHeight = groups.length > 1 ? Math.round(plotHeight * 0.6) : plotHeight;
  const panels = groups.map((series, position) => {
    const layers = layOut(series, isStacked);
    // Zoomed in between two positions, the scale is that of the line which joins them.
    const beyond = start === end ? 1 : 0;
    const ticks = yTicks(
      plan,
      layers.flatMap(({ tops }) => tops.slice(Math.max(start - beyond, 0), end + beyond)),
      panelHeight,
    );
    const [top, bottom] = [position * panelHeight + (groups.length > 1 ? 36 : 10), (position + 1) * panelHeight];
    const toY = linear(ticks[0], ticks[ticks.length - 1], bottom, top);
    return {
      layers,
      ticks,
      labels: tickLabels(ticks, series[0].metric.field, series[0].metric.unit),
      top,
      bottom,
      toY,
    };
  });

  const left = 10 + Math.max(13, ...panels.flatMap(({ labels }) => labels.map(widthOf)));
  const right = width - 6;
  const bottom = panels.length * panelHeight;
  const toX = linear(from, to, left, right);
  const bandWidth = toX(from + band) - left;
  const xAxis = drawXAxis(plan, data, { span, step: band, toX, width, left, bottom });
  const longestStep = isStacked || plan.kind === "scatter" ? Infinity : gapLimit(data);

  const parts = panels.flatMap(({ layers, ticks, labels, top, toY, bottom }) => {
    const marks = layers.flatMap((layer, position) => {
      // One position beyond each end carries a line to the edge.
      const runs = runsOf(layer, xs, [Math.max(start - 1, 0), end + 1], longestStep).map((run) =>
        run.map((i) => ({ x: toX(xs[i]), y: toY(Number(layer.tops[i])), base: toY(layer.bases[i] ?? 0) })),
      );
      const slot = isStacked ? { position: 0, of: 1 } : { position, of: layers.length };
      const paths = pathsFor(plan.kind, runs, { bandWidth, slot, isStacked, isDense: end - start > width / 2 });
      return paths.map(([style, d]) => svg("path", { class: `${style} chart-color-${layer.series.color}`, d }));
    });
    const names = [...new Set(layers.map(({ series }) => series.metric.label))].join(", ");
    const [x, y, boxWidth, height] = [left - 4, top - 4, right - left + 8, bottom - top + 8];
    return [
      ...ticks.flatMap((tick, i) => [
        svg("path", {
          class: tick ? "chart-grid" : "chart-zero",
          d: `M${left} ${Math.round(toY(tick)) + 0.5}H${right}`,
        }),
        svg("text", { class: "chart-end", x: left - 8, y: toY(tick) + 4 }, labels[i]),
      ]),
      panels.length > 1 ? svg("text", { class: "chart-name", x: left, y: top - 8 }, names) : "",
      // A nested svg clips what zooming pushes past the axes.
      svg("svg", { x, y, width: boxWidth, height, viewBox: `${x} ${y} ${boxWidth} ${height}` }, ...marks),
    ];
  });

  const cursor = svg("g", {});
  /** @type {(index: number) => {y: number, color: number}[]} */
  const pointsAt = (index) =>
    panels.flatMap(({ layers, toY }) =>
      layers.flatMap(({ series, tops }) =>
        series.values[index] == null ? [] : { y: toY(Number(tops[index])), color: series.color },
      ),
    );
  const valueAt = linear(left, right, from, to);
  return {
    element: svg("svg", { width, height: bottom + xAxis.height }, ...parts, ...xAxis.labels, cursor),
    valueAt,
    indexAt(x, y) {
      const reach = plan.kind === "scatter" ? 24 : 0;
      const [first, last] = [bisect(xs, valueAt(x - reach)) - 1, bisect(xs, valueAt(x + reach))];
      let [best, least] = [-1, Infinity];
      for (let i = Math.max(first, start); i < Math.min(last + 1, end); i++) {
        const rises = plan.kind === "scatter" ? pointsAt(i).map((point) => Math.abs(point.y - y)) : [0];
        const distance = Math.hypot(toX(xs[i]) - x, Math.min(...rises));
        if (distance < least) [best, least] = [i, distance];
      }
      return best;
    },
    highlight(index) {
      cursor.replaceChildren();
      if (index < 0) return 0;
      const x = toX(xs[index]);
      const isBar = plan.kind === "bar";
      const rule = {
        class: isBar ? "chart-band" : "chart-zero",
        d: `M${x} 10V${bottom}`,
        "stroke-width": isBar ? Math.max(bandWidth, 2) : 1,
      };
      const dots = (isBar ? [] : pointsAt(index)).map(({ y, color }) =>
        svg("circle", { class: `chart-color-${color}`, cx: x, cy: y, r: 5 }),
      );
      cursor.append(svg("path", rule), ...dots);
      return x;
    },
  };
}

/** @type {(plan: Plan, values: Series["values"], height: number) => number[]} */
function yTicks({ kind }, values, height) {
  const [low, high] = extent(values);
  // A line may leave zero out, but a bar's length has to be its value.
  const zero = kind === "bar" || kind === "area" || (low >= 0 && low < high / 3) ? [0] : [];
  const areWhole = values.every((value) => Number.isInteger(value ?? 0));
  return niceTicks(Math.min(low, ...zero), Math.max(high, ...zero), height / 48, areWhole);
}

/**
 * The positions that have a value, split wherever the line breaks.
 * @type {(layer: Layer, xs: number[], range: [start: number, end: number], longestStep: number) => number[][]}
 */
function runsOf({ tops }, xs, [start, end], longestStep) {
  /** @type {number[][]} */
  const runs = [];
  let previous = NaN;
  for (let i = start; i < end; i++) {
    if (tops[i] === null) previous = NaN;
    if (tops[i] == null) continue;
    if (xs[i] - previous <= longestStep) runs[runs.length - 1].push(i);
    else runs.push([i]);
    previous = xs[i];
  }
  return runs;
}

/**
 * Metrics with different units each get a panel. So do those of unlike size, since the small ones would lie flat.
 * @type {(series: Series[], plan: Plan, isStacked: boolean) => Series[][]}
 */
function splitByScale(series, plan, isStacked) {
  /** @type {{size: number, members: Series[]}[]} */
  const panels = [];
  for (const each of series) {
    const size = Math.max(...extent(each.values).map(Math.abs));
    const home = panels.find((panel) => {
      const { metric } = panel.members[0];
      if (plan.group) return metric === each.metric;
      const isAlike = size <= panel.size * 10 && panel.size <= size * 10;
      return metric.dimension === each.metric.dimension && (isStacked || isAlike);
    });
    if (home) home.members.push(each);
    else panels.push({ size, members: [each] });
  }
  return panels.map(({ members }) => members);
}

/**
 * Where each value starts and ends. A stack grows up from zero with positive values, and down with negative ones.
 * @type {(all: Series[], isStacked: boolean) => Layer[]}
 */
function layOut(all, isStacked) {
  /** @type {number[][]} */
  const [above, below] = [[], []];
  return all.map((series) => {
    if (!isStacked) return { series, tops: series.values, bases: [] };
    const sides = series.values.map((value) => ((value ?? 0) < 0 ? below : above));
    const bases = sides.map((side, i) => side[i] ?? 0);
    return { series, bases, tops: sides.map((side, i) => (side[i] = bases[i] + (series.values[i] ?? 0))) };
  });
}

/**
 * In readings that come regularly, a pause longer than a long weekend's worth breaks the line.
 * @type {(data: ChartData) => number}
 */
function gapLimit({ xs, axis, series }) {
  const steps = Float64Array.from(xs.slice(1), (x, i) => x - xs[i]).sort();
  const [short, long] = [0.1, 0.7].map((share) => steps[Math.floor(steps.length * share)]);
  const isDense = series.every(({ values }) => values.filter((value) => value !== undefined).length > xs.length / 3);
  return axis.calendar && isDense && long < short * 1.2 ? long * 4.5 : Infinity;
}
