// The x axis: how far it runs, and its labels.
import { svg } from "../../runtime/dom.js";
import { humanize, shorten } from "../../runtime/format.js";
import { extent, niceTicks, tickLabels } from "./scale.js";
import { DAY } from "./time.js";

/** @import {ChartData} from "./data.js" */
/** @import {Plan} from "./plan.js" */
/** @import {Span} from "./plot.js" */

export const CHARACTER_WIDTH = 6.5;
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
 * @param {ChartData} data
 * @param {{span: Span, step: number, toX(value: number): number, width: number, left: number, bottom: number}} frame
 */
export function drawXAxis(plan, { axis, xs }, { span: [from, to], step, toX, width, left, bottom }) {
  const room = width - left;
  const y = bottom + 18;
  /** @type {(ticks: {value: number, label: string}[]) => SVGElement[]} */
  const upright = (ticks) =>
    ticks.map(({ value, label }) => {
      const x = Math.min(toX(value), width - (label.length * CHARACTER_WIDTH) / 2);
      return svg("text", { x, y }, label);
    });
  const { calendar } = axis;
  if (calendar && plan.kind === "bar" && axis.finest === DAY && step > 2 * DAY) {
    // Weeks that start on Sunday, or the ends of months: a round date under such a bar would misname it.
    const every = Math.ceil(64 / (toX(from + step) - left));
    const days = xs.filter((x, i) => x >= from && x <= to && i % every === 0);
    const ticks = days.map((value) => ({ value, label: calendar.format(value, { month: "short", day: "numeric" }) }));
    return { labels: upright(ticks), height: 24 };
  }
  if (calendar) return { labels: upright(calendar.ticks(from, to, room / 64, axis.finest)), height: 24 };
  if (!axis.names) {
    const values = niceTicks(from, to, room / 80, xs.every(Number.isInteger));
    const ticks = tickLabels(values, plan.x).map((label, i) => ({ value: values[i], label }));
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
    const limit = Math.min(MAX_LABEL, Math.floor(toX(value) / (CHARACTER_WIDTH * 0.8)));
    // Names often differ only in how they end.
    const text = label.length > limit ? shorten(label, Math.max(limit - 5, 1)) + [...label].slice(-4).join("") : label;
    return svg("text", { class: "chart-end", transform: `translate(${toX(value) + 3} ${y - 5})rotate(-45)` }, text);
  });
  return { labels, height: 20 + Math.min(longest, MAX_LABEL) * CHARACTER_WIDTH * 0.7 };
}
