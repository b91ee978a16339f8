// Turns rows into series that share one ascending list of x positions.
import { region } from "../../runtime/format.js";
import { toTime } from "../../runtime/readers/times.js";
import { toNumber, toText } from "../../runtime/readers/values.js";
import { COUNT, isMeasure, isTime } from "./plan.js";
import { extent } from "./scale.js";
import { createCalendar, DAY, PERIODS } from "./time.js";

/** @import {Column} from "../../runtime/readers/profile.js" */
/** @import {Fields, Value} from "../../runtime/readers/types.js" */
/** @import {Aggregate, Plan} from "./plan.js" */
/** @import {Calendar, Period} from "./time.js" */

/**
 * @typedef {object} Series
 * @property {Column} metric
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
const HAS_ZONE = /:\d\d(?:\.\d+)? ?(?:Z|UTC|GMT|[-+]\d\d)/;

/** @type {Record<Aggregate, (numbers: number[]) => number>} */
const REDUCERS = {
  // Rounding hides the noise of binary fractions.
  sum: (numbers) => Number(numbers.reduce((total, number) => total + number).toPrecision(15)),
  average: (numbers) => REDUCERS.sum(numbers) / numbers.length,
  min: (numbers) => extent(numbers)[0],
  max: (numbers) => extent(numbers)[1],
  count: (numbers) => numbers.length,
};

/** @type {(plan: Plan, metric: Column) => Aggregate} */
export const aggregateOf = (plan, metric) => plan.aggregate ?? (metric.kind === "percent" ? "average" : "sum");
/** @type {(value: Value | undefined) => string} */
const nameOf = (value) => toText(value) || "(none)";
/** @type {(row: Fields, metric: Column) => number | null} */
const measure = (row, metric) => (metric === COUNT ? 1 : toNumber(row[metric.key]));

/**
 * @param {Fields[]} rows
 * @param {Plan} plan
 * @returns {ChartData}
 */
export function buildData(rows, plan) {
  let axis = isTime(plan.x)
    ? timeAxis(rows, plan)
    : { positions: rows.map((row) => toNumber(row[plan.x.key])), finest: 0 };
  if (plan.kind === "donut" || !(isTime(plan.x) || isMeasure(plan.x))) axis = categoryAxis(rows, plan, axis);
  const { positions } = axis;
  const order = [...rows.keys()]
    .filter((i) => positions[i] !== null)
    .sort((a, b) => Number(positions[a]) - Number(positions[b]));
  const { group } = plan;
  const grouping =
    group &&
    rank(
      rows,
      rows.map((row) => nameOf(row[group.key])),
      plan,
      COLORS,
    );
  const keepsRows = plan.kind === "scatter" && !plan.aggregate && !plan.bucket;

  /** @type {number[]} */
  const xs = [];
  /** @type {Fields[]} */
  const rowsAt = [];
  /** @type {Fields[][][]} By group, then by x. */
  const cells = (grouping?.names ?? [""]).map(() => []);
  let isMerged = false;
  for (const i of order) {
    if (keepsRows || xs.at(-1) !== positions[i]) {
      xs.push(Number(positions[i]));
      rowsAt.push(rows[i]);
    }
    if ((cells[grouping?.positions[i] ?? 0][xs.length - 1] ??= []).push(rows[i]) > 1) isMerged = true;
  }

  const series = plan.y.flatMap((metric) =>
    cells.map((column, position) => ({
      metric,
      group: grouping?.names[position],
      color: grouping ? position : plan.metrics.indexOf(metric),
      values: xs.map((_, i) => column[i] && summarize(column[i], plan, metric)),
    })),
  );
  return { axis, xs, rowsAt, series, isMerged, skipped: rows.length - order.length };
}

/** @type {(rows: Fields[], plan: Plan, metric: Column) => number | null} */
function summarize(rows, plan, metric) {
  if (rows.length === 1) return measure(rows[0], metric);
  const numbers = rows.map((row) => measure(row, metric)).filter((number) => number !== null);
  return numbers.length ? REDUCERS[aggregateOf(plan, metric)](numbers) : null;
}

/** @type {(rows: Fields[], plan: Plan) => Axis} */
function timeAxis(rows, { x, bucket }) {
  const values = rows.map((row) => row[x.key]);
  const times = values.map((value) => toTime(x.kind === "year" ? `${value}-01` : value));
  const isZoned = values.map((value) => typeof value === "number" || HAS_ZONE.test(toText(value)));
  /** @type {(period: number) => boolean} */
  const areAllOn = (period) => times.every((time) => !((time ?? 0) % period));
  // Drivers send a date as midnight UTC. Neither that nor a time without a zone is an instant to be moved to another.
  const areInstants = isZoned.includes(true) && !areAllOn(DAY);
  const calendar = createCalendar(areInstants ? region.timeZone : "UTC");
  const positions = times.map((time, i) => {
    if (time === null) return null;
    const instant = isZoned[i] ? time : calendar.fromWall(time);
    return bucket ? calendar.startOf(instant, bucket) : instant;
  });
  // A single date that happens to be the first of a month does not stand for that month.
  /** @type {Period[]} */
  const periods = new Set(positions).size > 1 ? ["year", "month", "day", "minute"] : ["day", "minute"];
  const period =
    bucket ?? periods.find((each) => positions.every((at) => at === null || calendar.startOf(at, each) === at));
  return { positions, calendar, finest: period ? PERIODS[period] : 1000 };
}

/** @type {(rows: Fields[], plan: Plan, axis: Axis) => Axis} */
function categoryAxis(rows, plan, { positions, calendar, finest }) {
  const names = rows.map((row, i) => {
    const time = positions[i];
    return calendar && time !== null ? calendar.describe(time, finest) : nameOf(row[plan.x.key]);
  });
  const isDonut = plan.kind === "donut";
  return { ...rank(rows, names, plan, isDonut ? COLORS : Infinity, isDonut ? "desc" : plan.sort), finest: 0 };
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
