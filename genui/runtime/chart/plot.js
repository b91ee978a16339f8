// Lines, areas, bars and dots over an x axis.
import { svg } from "../dom.js";
import { humanize, shorten } from "../format.js";
import { aggregateOf } from "./data.js";
import { areaPath, barPath, dotPath, linePath, thin } from "./marks.js";
import { bisect, extent, linear, niceTicks, tickLabels } from "./scale.js";

/** @import {ChartData, Series} from "./data.js" */
/** @import {Point} from "./marks.js" */
/** @import {Plan} from "./plan.js" */

/** @typedef {[from: number, to: number]} Span */

/**
 * @typedef {object} Drawing
 * @property {SVGElement} element
 * @property {(x: number, y: number) => number} indexAt The x position nearest to a pixel.
 * @property {(index: number) => number} highlight Marks an x position, or none for -1, and gives its pixel.
 * @property {(x: number) => number} [valueAt] For a drawing that can zoom.
 */

const CHARACTER_WIDTH = 6.5;
const MAX_LABEL = 18;

/**
 * The whole x axis, and the room that one position has on it.
 * @type {(plan: Plan, data: ChartData) => {whole: Span, band: number}}
 */
export function measureAxis({ kind }, { xs, axis }) {
  const [closest] = extent(xs.map((x, i) => x - xs[i - 1] || null));
  const band = Number.isFinite(closest) ? closest : axis.finest || 1;
  const [first, last] = [xs[0], xs[xs.length - 1]];
  const margin =
    kind === "bar" || axis.names || first === last ? band / 2 : kind === "scatter" ? (last - first) / 30 : 0;
  return { whole: [first - margin, last + margin], band };
}

/**
 * @param {Plan} plan
 * @param {ChartData} data With the series to show.
 * @param {{width: number, span: Span, band: number}} view
 * @returns {Drawing}
 */
export function drawPlot(plan, data, { width, span, band }) {
  const { xs } = data;
  const [from, to] = span;
  const [start, end] = [bisect(xs, from), xs.findLastIndex((x) => x <= to) + 1];
  const isStacked =
    ["bar", "area"].includes(plan.kind) &&
    (plan.stacked ?? (!!plan.group && plan.y.every((metric) => /sum|count/.test(aggregateOf(plan, metric)))));
  const groups = splitByScale(data.series, plan, isStacked);
  const panelHeight = groups.length > 1 ? 124 : 216;
  const panels = groups.map((series, position) => {
    const layers = layOut(series, isStacked);
    const values = layers.flatMap(({ tops }) =>
      tops.slice(Math.max(start - +(start === end), 0), end + +(start === end)),
    );
    const [low, high] = extent(values);
    // A line may leave zero out, but a bar's length has to be its value.
    const withZero = ["bar", "area"].includes(plan.kind) || (low >= 0 && low < high / 3);
    const areWhole = values.every((value) => !((value ?? 0) % 1));
    const ticks = niceTicks(
      withZero ? Math.min(low, 0) : low,
      withZero ? Math.max(high, 0) : high,
      panelHeight / 48,
      areWhole,
    );
    const labels = tickLabels(ticks, styleOf(series[0].metric));
    const top = position * panelHeight + (groups.length > 1 ? 30 : 10);
    const toY = linear(ticks[0], ticks[ticks.length - 1], (position + 1) * panelHeight, top);
    return { layers, ticks, labels, top, toY, bottom: (position + 1) * panelHeight };
  });

  const left =
    10 + CHARACTER_WIDTH * Math.max(2, ...panels.flatMap(({ labels }) => labels.map(({ length }) => length)));
  const right = width - 6;
  const bottom = Math.max(panels.length, 1) * panelHeight;
  const toX = linear(from, to, left, right);
  const bandWidth = toX(from + band) - left;
  const xAxis = drawXAxis(plan, data, { span, toX, width, left, bottom });
  const longestStep = isStacked || plan.kind === "scatter" ? Infinity : gapLimit(data);

  const parts = panels.flatMap(({ layers, ticks, labels, top, toY, bottom }) => {
    const marks = layers.flatMap(({ series, tops, bases }, position) => {
      /** @type {Point[][]} */
      const runs = [];
      let previous = -Infinity;
      // One position beyond each end carries a line to the edge.
      for (let i = Math.max(start - 1, 0); i < Math.min(end + 1, xs.length); i++) {
        const value = tops[i];
        if (value === null) previous = -Infinity;
        if (value == null) continue;
        if (previous === -Infinity || xs[i] - previous > longestStep) runs.push([]);
        runs[runs.length - 1].push({ x: toX((previous = xs[i])), y: toY(value), base: toY(bases[i] ?? 0) });
      }
      /** @type {(style: string, d: string) => SVGElement} */
      const path = (style, d) => svg("path", { class: `chart-${style} chart-color-${series.color}`, d });
      if (plan.kind === "scatter") return path(xs.length > 500 ? "dots chart-dense" : "dots", dotPath(runs.flat()));
      if (plan.kind === "bar") {
        const abreast = isStacked ? 1 : layers.length;
        const barWidth = Math.max(Math.min((bandWidth * 0.76) / abreast, 56), 1);
        const offset = ((isStacked ? 0 : position) - abreast / 2) * barWidth;
        return path(barWidth > 5 ? "bars chart-parted" : "bars", barPath(thin(runs.flat()), offset, barWidth));
      }
      const thinned = runs.map(thin);
      const alone = thinned.filter((run) => run.length === 1).flat();
      const area = plan.kind === "area" ? [path(isStacked ? "area chart-stacked" : "area", areaPath(thinned))] : [];
      return [
        ...area,
        path(end - start > width / 2 ? "line chart-dense" : "line", linePath(thinned)),
        path("dots", dotPath(alone)),
      ];
    });
    const names = [...new Set(layers.map(({ series }) => humanize(series.metric.key)))].join(", ");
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
      const near = bisect(xs, valueAt(x));
      const reach = plan.kind === "scatter" ? 200 : 1;
      let [best, least] = [-1, Infinity];
      for (let i = Math.max(near - reach, start); i < Math.min(near + reach, end); i++) {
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

/** @type {(column: Series["metric"]) => Intl.NumberFormatOptions} */
const styleOf = ({ kind, currency }) =>
  kind === "percent" ? { style: kind } : currency ? { style: "currency", currency } : {};

/**
 * Metrics of unlike size each get a panel, since on one axis the small ones would lie flat.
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
      const isAlike =
        (metric.kind === "percent") === (each.metric.kind === "percent") && metric.currency === each.metric.currency;
      return isStacked || (isAlike && size <= panel.size * 10 && panel.size <= size * 10);
    });
    if (home) home.members.push(each);
    else panels.push({ size, members: [each] });
  }
  return panels.map(({ members }) => members);
}

/**
 * Where each value starts and ends. A stack grows up from zero with positive values, and down with negative ones.
 * @type {(all: Series[], isStacked: boolean) => {series: Series, tops: Series["values"], bases: number[]}[]}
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

/**
 * @param {Plan} plan
 * @param {ChartData} data
 * @param {{span: Span, toX(value: number): number, width: number, left: number, bottom: number}} frame
 */
function drawXAxis(plan, { axis, xs }, { span: [from, to], toX, width, left, bottom }) {
  const room = width - left;
  const y = bottom + 18;
  /** @type {(ticks: {value: number, label: string}[]) => SVGElement[]} */
  const upright = (ticks) =>
    ticks.map(({ value, label }) => {
      const x = Math.min(toX(value), width - (label.length * CHARACTER_WIDTH) / 2);
      return svg("text", { x, y }, label);
    });
  if (axis.calendar) return { labels: upright(axis.calendar.ticks(from, to, room / 64, axis.finest)), height: 24 };
  if (!axis.names) {
    const values = niceTicks(from, to, room / 80, xs.every(Number.isInteger));
    const ticks = tickLabels(values, styleOf(plan.x)).map((label, i) => ({ value: values[i], label }));
    const name = svg("text", { x: left + room / 2, y: y + 18 }, humanize(plan.x.key));
    return { labels: [...upright(ticks.filter(({ value }) => value >= from && value <= to)), name], height: 42 };
  }

  const band = room / (to - from);
  const every = Math.ceil(18 / band);
  const ticks = axis.names.flatMap((name, value) =>
    value >= from && value <= to && value % every === 0 ? { value, label: name } : [],
  );
  const longest = Math.max(0, ...ticks.map(({ label }) => label.length));
  if (longest * CHARACTER_WIDTH < band * every) return { labels: upright(ticks), height: 24 };
  const labels = ticks.map(({ value, label }) => {
    // Slanted labels reach to the left, where the first ones have less room.
    const limit = Math.min(MAX_LABEL, Math.floor(toX(value) / (CHARACTER_WIDTH * 0.7)));
    const text = shorten(label, limit - 1);
    return svg("text", { class: "chart-end", transform: `translate(${toX(value) + 3} ${y - 5})rotate(-45)` }, text);
  });
  return { labels, height: 20 + Math.min(longest, MAX_LABEL) * CHARACTER_WIDTH * 0.7 };
}
