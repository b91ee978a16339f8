// Turns rows into series that share one ascending list of x positions.

/** @import { Aggregate } from "../../runtime/fields/types.js" */
/** @import { Fields } from "../../runtime/readers/types.js" */
/** @import { Measure } from "./measures.js" */
/** @import { Plan } from "./plan.js" */
/** @import { Calendar, Period } from "./time.js" */
import { Misfit } from "../../runtime/component.js";
import { combine } from "../../runtime/fields/totals.js";
import { counted, region } from "../../runtime/format.js";
import { COUNT } from "./measures.js";
import { isNumber, isTime } from "./plan.js";
import { createCalendar, PERIODS } from "./time.js";

/**
 * @typedef {object} Series
 * @property {Measure} metric
 * @property {string} [group]
 * @property {number} color
 * @property {(number | null | undefined)[]} values Null where a row has no number, undefined where there is no row.
 *
 * @typedef {object} Axis
 * @property {(number | null)[]} positions One for each row.
 * @property {string[]} [names] For categories, by position.
 * @property {Calendar} [calendar] For times.
 * @property {number} finest For times, the period that each one stands for.
 *
 * @typedef {object} ChartData
 * @property {Axis} axis
 * @property {number[]} xs
 * @property {Fields[]} rowsAt The first row at each x.
 * @property {Series[]} series
 * @property {boolean} isMerged Whether any value sums up several rows.
 * @property {number} skipped How many rows have no usable x.
 */

export const COLORS = 8;
const OTHER = "All others";
const NO_NAME = "(none)";
const AGGREGATE_WORDS = { sum: "Total", average: "Average", min: "Lowest", max: "Highest", count: "" };

/** @type {(plan: Plan, metric: Measure) => Aggregate} */
export const aggregateOf = (plan, metric) => plan.aggregate ?? metric.combines;
/** @type {(plan: Plan, metric: Measure) => boolean} */
export const addsUp = (plan, metric) => /sum|count/.test(aggregateOf(plan, metric));

/**
 * A label within a sentence: "Revenue" becomes "revenue", and "CPU" stays as it is.
 * @param {string} label
 */
export const inSentence = (label) => label.replace(/^\p{Lu}(?!\p{Lu})/u, (first) => first.toLowerCase());

/**
 * A measure's label, with how its rows were combined if any were: "Average temperature".
 * @type {(metric: Measure, plan: Plan, data: ChartData) => string}
 */
export function labelOf(metric, plan, { isMerged }) {
  const word = isMerged && metric !== COUNT ? AGGREGATE_WORDS[aggregateOf(plan, metric)] : "";
  return metric.label.toLowerCase().startsWith(word.toLowerCase())
    ? metric.label
    : `${word} ${inSentence(metric.label)}`;
}

/**
 * The sentences under a chart, on what it leaves out.
 * @type {(plan: Plan, data: ChartData) => string}
 */
export function remarksOn(plan, { isMerged, skipped }) {
  const apart = plan.metrics.filter(
    (each) => !plan.y.includes(each) && plan.y.some(({ field }) => field === each.field),
  );
  const sentences = [
    ...plan.remarks,
    plan.page && (isMerged || plan.group || plan.kind === "donut") && `These figures are ${plan.page}.`,
    apart.length && `Shown apart: ${apart.map(({ label }) => label).join(", ")}.`,
    skipped && `Left out: ${counted(skipped, "row")} with no ${inSentence(plan.x.label)}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * The category or time at a position. A number on the x axis has no name.
 * @type {(data: ChartData, index: number) => string | undefined}
 */
export const nameOfPosition = ({ axis, xs }, index) =>
  axis.names?.[xs[index]] ?? axis.calendar?.describe(xs[index], axis.finest);

/**
 * Throws a Misfit if no row has a place on the x axis.
 * @type {(plan: Plan) => ChartData}
 */
export function buildData(plan) {
  const rows = plan.rows.filter((row) => plan.y.some((metric) => metric.covers(row)));
  let axis = isTime(plan.x) ? timeAxis(rows, plan) : { positions: rows.map(plan.x.number), finest: 0 };
  if (plan.kind === "donut" || !(isTime(plan.x) || isNumber(plan.x))) axis = categoryAxis(rows, plan, axis);
  const { positions } = axis;
  const order = [...rows.keys()]
    .filter((i) => positions[i] !== null)
    .sort((a, b) => Number(positions[a]) - Number(positions[b]));
  const { group } = plan;
  const grouping =
    group &&
    rank(
      rows,
      rows.map((row) => group.text(row) || NO_NAME),
      plan,
      COLORS,
    );
  if (!order.length) throw new Misfit("It has no numbers to chart.");
  const keepsRows = plan.kind === "scatter" && !plan.aggregate && !plan.bucket;

  /** @type {number[]} */
  const xs = [];
  /** @type {Fields[]} */
  const rowsAt = [];
  /** @type {Fields[][][]} By group, then by x. */
  const cells = (grouping?.names ?? [""]).map(() => []);
  for (const i of order) {
    if (keepsRows || xs.at(-1) !== positions[i]) {
      xs.push(Number(positions[i]));
      rowsAt.push(rows[i]);
    }
    (cells[grouping?.positions[i] ?? 0][xs.length - 1] ??= []).push(rows[i]);
  }

  const series = plan.y.flatMap((metric) =>
    cells.map((column, position) => ({
      metric,
      group: grouping?.names[position],
      color: grouping ? position : plan.metrics.indexOf(metric) % COLORS,
      values: xs.map((_, i) => column[i] && summarize(column[i], plan, metric)),
    })),
  );
  const isMerged = cells.flat().some((some) => some.length > 1 && plan.y.some((y) => some.filter(y.covers).length > 1));
  return { axis, xs, rowsAt, series, isMerged, skipped: rows.length - order.length };
}

/** @type {(rows: Fields[], plan: Plan, metric: Measure) => number | null | undefined} */
function summarize(rows, plan, metric) {
  const covered = rows.filter(metric.covers);
  const numbers = covered.map(metric.number).filter((number) => number !== null);
  if (!numbers.length) return covered.length ? null : undefined;
  return numbers.length === 1 ? numbers[0] : combine(numbers, aggregateOf(plan, metric));
}

/** @type {(rows: Fields[], plan: Plan) => Axis} */
function timeAxis(rows, { x, bucket }) {
  const clocks = rows.map((row) =>
    x.kind === "year" ? { time: Date.UTC(x.number(row) ?? NaN), isInstant: false } : x.clock(row),
  );
  // A day, or a time without a zone, is no instant to be moved to another zone.
  const calendar = createCalendar(clocks.some((clock) => clock?.isInstant) ? region.timeZone : "UTC");
  const positions = clocks.map((clock) => {
    if (!clock || Number.isNaN(clock.time)) return null;
    const instant = clock.isInstant ? clock.time : calendar.fromWall(clock.time);
    return bucket ? calendar.startOf(instant, bucket) : instant;
  });
  // A single date that happens to be the first of a month does not stand for that month.
  /** @type {Period[]} */
  const periods = new Set(positions).size > 1 ? ["year", "month", "day", "minute"] : ["day", "minute"];
  const period =
    bucket ?? periods.find((each) => positions.every((at) => at === null || calendar.startOf(at, each) === at));
  const seconds = new Set(positions.map((at) => at && Math.floor(at / 1000)));
  return { positions, calendar, finest: period ? PERIODS[period] : seconds.size < new Set(positions).size ? 1 : 1000 };
}

/** @type {(rows: Fields[], plan: Plan, axis: Axis) => Axis} */
function categoryAxis(rows, plan, { positions, calendar, finest }) {
  const names = rows.map((_, i) => {
    const time = positions[i];
    return calendar && time !== null ? calendar.describe(time, finest) : plan.x.text(rows[i]) || NO_NAME;
  });
  const isDonut = plan.kind === "donut";
  // The smallest slices become one only if they add up.
  const limit = isDonut && addsUp(plan, plan.y[0]) ? COLORS : Infinity;
  return { ...rank(rows, names, plan, limit, isDonut ? "desc" : plan.sort), finest: 0 };
}

/**
 * Numbers the distinct names, in order of appearance or by their first metric. Past `limit`, the smallest share one.
 * @type {(rows: Fields[], names: string[], plan: Plan, limit: number, sort?: string) => {names: string[], positions: number[]}}
 */
function rank(rows, names, plan, limit, sort) {
  /** @type {Map<string, Fields[]>} */
  const members = new Map(names.map((name) => [name, []]));
  names.forEach((name, i) => members.get(name)?.push(rows[i]));
  let distinct = [...members.keys()];
  if (sort || distinct.length > limit) {
    const sizes = [...members].map(([name, some]) => ({ name, size: summarize(some, plan, plan.y[0]) ?? 0 }));
    distinct = sizes.sort((a, b) => (sort === "asc" ? a.size - b.size : b.size - a.size)).map(({ name }) => name);
  }
  if (distinct.length > limit) distinct = [...distinct.slice(0, limit - 1), OTHER];
  const places = new Map(distinct.map((name, position) => [name, position]));
  return { names: distinct, positions: names.map((name) => places.get(name) ?? limit - 1) };
}
