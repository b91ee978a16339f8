// The x axis: how far it runs, and its labels.
import { svg } from "../../runtime/dom.js";
import { extent, niceTicks, tickLabels } from "./scale.js";
import { DAY } from "./time.js";

/** @import {ChartData} from "./data.js" */
/** @import {Plan} from "./plan.js" */
/** @import {Span} from "./plot.js" */

const MAX_LABEL = 18;
const FONT_SIZE = 11;
/** How far a label that is slanted by 45 degrees reaches sideways, and down, for its length. */
const SLANT = Math.SQRT1_2;

/** @type {CanvasRenderingContext2D | null | undefined} */
let ruler;

/**
 * The width of a label in the host's font. It is measured, since a clipped "800M" would read as "300M".
 * @param {string} label
 */
export function widthOf(label) {
  ruler ??= document.createElement("canvas").getContext("2d");
  if (!ruler) return label.length * FONT_SIZE;
  ruler.font = `${FONT_SIZE}px ${getComputedStyle(document.body).fontFamily}`;
  // Tabular figures are as wide as a zero.
  return Math.ceil(ruler.measureText(label.replace(/\d/g, "0")).width) + 1;
}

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
      const half = widthOf(label) / 2;
      const x = Math.max(half, Math.min(toX(value), width - half));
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
    const ticks = tickLabels(values, plan.x, unitOfX(plan)).map((label, i) => ({ value: values[i], label }));
    const name = svg("text", { x: left + room / 2, y: y + 18 }, plan.x.label);
    return { labels: [...upright(ticks.filter(({ value }) => value >= from && value <= to)), name], height: 42 };
  }

  const band = room / (to - from);
  const every = Math.ceil(18 / band);
  const ticks = axis.names.flatMap((name, value) =>
    value >= from && value <= to && value % every === 0 ? { value, label: name } : [],
  );
  const longest = Math.max(0, ...ticks.map(({ label }) => widthOf(label)));
  if (longest + 4 < band * every) return { labels: upright(ticks), height: 24 };
  // Slanted labels reach to the left, where the first ones have less room.
  const slanted = ticks.map(({ value, label }) => ({
    x: toX(value) + 3,
    text: fitted(label, toX(value) / SLANT - FONT_SIZE),
  }));
  const labels = slanted.map(({ x, text }) =>
    svg("text", { class: "chart-end", transform: `translate(${x} ${y - 5})rotate(-45)` }, text),
  );
  return { labels, height: 20 + Math.max(...slanted.map(({ text }) => widthOf(text))) * SLANT };
}

/**
 * A label with its middle left out as far as it must be, since names often differ only in how they end.
 * @type {(label: string, room: number) => string}
 */
function fitted(label, room) {
  if (label.length <= MAX_LABEL && widthOf(label) <= room) return label;
  const characters = [...label];
  for (let kept = Math.min(MAX_LABEL, characters.length) - 1; ; kept--) {
    const end = Math.min(4, kept >> 1);
    const text = `${characters.slice(0, kept - end).join("")}…${characters.slice(characters.length - end).join("")}`;
    if (kept <= 1 || widthOf(text) <= room) return text;
  }
}

/**
 * The unit of a numeric x axis, if all rows have the same.
 * @param {Plan} plan
 */
function unitOfX({ rows, x }) {
  const [unit = "", other] = new Set(rows.map(x.unit));
  return other === undefined ? unit : "";
}
