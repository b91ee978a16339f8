// Judges what rows can be drawn as: a series over time, a comparison of a few things, or places.

/** @import { Fields } from "../readers/types.js" */
/** @import { ColumnSpec, Field } from "./types.js" */
import { toJson } from "../readers/values.js";
import { describeFields } from "./describe.js";
import { byUnit, withoutTotalRows } from "./totals.js";
import { PLACE_NAME, ROLE_NAMES } from "./vocabulary.js";

/**
 * A field, with how many different values it has in the rows that were looked at.
 * @typedef {Field & {distinct: number}} Column
 */

/**
 * @typedef {object} Profile
 * @property {Column[]} columns
 * @property {{x: string, y: string[], group?: string} | null} series Measures over time, the most telling first.
 * @property {{x: string, y: string[]} | null} comparison Measures of a few named things.
 * @property {{latitude: string, longitude: string, label?: string} | null} points Places on a map.
 */

const MAX_ROWS_LOOKED_AT = 300;
const MAX_GROUPS = 12;
const MAX_CATEGORIES = 24;

/**
 * @param {Fields[]} given
 * @param {(string | ColumnSpec)[]} [chosen] Every field, if left out.
 * @returns {Profile}
 */
export function profileOf(given, chosen) {
  const rows = withoutTotalRows(given);
  const stride = Math.ceil(rows.length / MAX_ROWS_LOOKED_AT);
  const sample = rows.filter((_, index) => index % stride === 0);
  const columns = describeFields(given, chosen).map((field) => {
    const values = sample.map(field.value).filter((value) => value !== null && value !== "");
    return { ...field, distinct: new Set(values).size };
  });
  const points = findPoints(columns);
  const series = points ? null : findSeries(rows.slice(0, MAX_ROWS_LOOKED_AT), columns);
  const comparison = points || series ? null : findComparison(rows, columns);
  return { columns, series, comparison, points };
}

/** @type {(columns: Column[], ...kinds: string[]) => Column[]} */
const ofKind = (columns, ...kinds) => kinds.flatMap((kind) => columns.filter((column) => column.kind === kind));

/**
 * The columns that are surely measures, with money first and percents last.
 * @param {Column[]} columns
 */
export function measuresIn(columns) {
  /** @param {Column} column */
  const rank = ({ kind }) => (kind === "money" ? 0 : kind === "percent" ? 2 : 1);
  return columns
    .filter(({ meaning }) => meaning.combines && !meaning.mayBeIdentifier)
    .sort((a, b) => rank(a) - rank(b));
}

/**
 * Amounts in several currencies need an axis each, so they are drawn only if a spec asks.
 * @type {(rows: Fields[], column: Column) => boolean}
 */
const hasOneUnit = (rows, column) => byUnit(rows, column).size <= 1;

/** @param {Column[]} columns */
function findPoints(columns) {
  const [[latitude], [longitude]] = [ofKind(columns, "latitude"), ofKind(columns, "longitude")];
  if (!latitude || !longitude) return null;
  const names = ofKind(columns, "text", "id");
  const label = names.find(({ name }) => PLACE_NAME.test(name)) ?? names[0];
  return { latitude: latitude.field, longitude: longitude.field, ...(label && { label: label.field }) };
}

/**
 * Rows are a series when each time comes once (in each group), and they are readings, not things that have a date.
 * @param {Fields[]} rows
 * @param {Column[]} columns
 */
function findSeries(rows, columns) {
  // Beside nothing but a date, even numbers that look like identifiers are readings.
  const measures = columns.length === 2 ? columns.filter(({ meaning }) => meaning.combines) : measuresIn(columns);
  const telling = measures.filter((column) => hasOneUnit(rows, column) && !isAMoment(rows, column));
  // Of a day's prices, the closing one is the day's.
  if (telling.some(({ name }) => name === "open"))
    telling.sort((a, b) => Number(b.name === "close") - Number(a.name === "close"));
  const y = [...telling.filter(({ distinct }) => distinct > 1), ...telling.filter(({ distinct }) => distinct < 2)].map(
    ({ field }) => field,
  );
  // Rows that each have a title of their own are things that have a date.
  const hasTitles = columns.some(
    ({ name, kind, distinct }) =>
      kind === "text" && distinct === rows.length && ROLE_NAMES.title.some((names) => names.test(name)),
  );
  if (!y.length || hasTitles) return null;
  const labels = ofKind(columns, "status", "text", "id").filter(({ distinct }) => distinct > 1);
  for (const { field: x, sortKey } of ofKind(columns, "date", "year").slice(0, 3)) {
    const times = rows.map(sortKey).filter((time) => typeof time === "number");
    const steps = [...new Set(times)].sort((a, b) => a - b);
    if (steps.length < 3 || (labels.length > 1 && !isRegular(steps))) continue;
    if (steps.length === times.length) {
      if (isRegular(steps) || labels.every(({ distinct }) => distinct < steps.length)) return { x, y };
    } else {
      const group = labels
        .slice(0, 5)
        .find(
          ({ value, distinct }) =>
            distinct <= MAX_GROUPS &&
            new Set(rows.map((row) => toJson([sortKey(row), value(row)]))).size === rows.length,
        );
      if (group) return { x, y, group: group.field };
      if (!labels.length) return { x, y };
    }
  }
  return null;
}

/**
 * A time that is as large as a Unix time is no reading, even where it is not sure enough to be shown as a date.
 * @type {(rows: Fields[], column: Column) => boolean}
 */
const isAMoment = ([row], { name, number }) => /\btime\b/.test(name) && Number(number(row)) > 1e9;

/**
 * Whether most gaps are alike, which allows for weekends and the lengths of months.
 * @param {number[]} times In order.
 */
function isRegular(times) {
  const gaps = times.slice(1).map((time, index) => time - times[index]);
  const usual = gaps.toSorted((a, b) => a - b)[gaps.length >> 1];
  return gaps.filter((gap) => Math.abs(gap - usual) <= usual * 0.11).length >= gaps.length * 0.7;
}

/**
 * @param {Fields[]} rows
 * @param {Column[]} columns
 */
function findComparison(rows, columns) {
  const measures = measuresIn(columns);
  const y = measures.filter((column) => column.distinct > 1 && hasOneUnit(rows, column));
  const [x, ...others] = columns.filter((column) => !measures.includes(column));
  const namesEachRow = x && ["text", "status"].includes(x.kind) && x.distinct === rows.length;
  if (!y.length || !namesEachRow || others.length || rows.length > MAX_CATEGORIES) return null;
  return { x: x.field, y: y.map(({ field }) => field) };
}
