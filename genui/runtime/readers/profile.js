/** @import { Fields, Value } from "./types.js" */
import { toTime } from "./times.js";
import { isScalar, keysOf, toJson, toNumber } from "./values.js";

/**
 * What a column holds. Numbers may be numerals in text and dates may be Unix times: use `toNumber` and `toTime`.
 * @typedef {"number" | "money" | "percent" | "date" | "year" | "status" | "link" | "id" | "latitude" | "longitude"
 *   | "boolean" | "text" | "nested" | "empty"} ColumnKind
 */

/**
 * @typedef {object} Column
 * @property {string} key
 * @property {ColumnKind} kind A percent is a fraction: 0.25 is 25%.
 * @property {number} distinct How many different values it has, in the rows that were looked at.
 * @property {string} [currency] For money, the ISO code, where the column's name gives one.
 * @property {string} [currencyKey] For money, the column that holds each row's ISO code.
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

// These match a name as `wordsOf` writes it.
const ID =
  /(?:^| )(?:[cpu]?id|uuid|guid|pk|key|ref|sku|code|zip|postcode|phone|port|hash|sha|version)$|^(?:number|no|index|rank)?$/;
const LABELLING_NUMBER = /^(?:status|(?:start |end )?line(?: ?no| number)?)$/;
const TIME = /(?:^| )(?:time|timestamp|ts|date|datetime|dt|at|created|updated|modified|epoch)(?: ms| utc)?$/;
const MONEY = /\b(?:price|cost|revenue|amount|salary|spend|spent|profit|fee|balance|budget|income|sales|total)s?\b/;
const NOT_MONEY = /\b(?:count|num|qty|quantity|units|cents|pct|percent|rate|ratio|share|growth|ms|bytes)\b/;
const FRACTION = /\b(?:conversion|retention|ctr|churn|probability)(?: rate)?$/;
const STATUS = /(?:^| )(?:status|state|level|severity|priority|phase|stage|health|conclusion|tier)$/;
const LABEL = /\b(?:name|title|label|merchant|place|address|city)\b/;
const MEASURES = ["money", "number", "percent"];

/**
 * Judges what each column holds, and what the rows can be drawn as.
 * @param {Fields[]} rows
 * @returns {Profile}
 */
export function profileRows(rows) {
  const samples = [...sampleColumns(rows)];
  const [currencyKey] =
    samples.find(([key, values]) => /\bcurrency\b/.test(wordsOf(key)) && holdsOnly(values, /^[A-Za-z]{3}$/)) ?? [];
  const columns = samples.map(([key, values]) => profileColumn(key, values, currencyKey));
  const points = findPoints(columns);
  const series = points ? null : findSeries(rows.slice(0, MAX_ROWS_LOOKED_AT), columns);
  const comparison = points || series ? null : findComparison(rows, columns);
  return { columns, series, comparison, points };
}

/**
 * Each column's values from rows spread over the whole table. A column that is seldom filled gives its first few too.
 * @param {Fields[]} rows
 */
function sampleColumns(rows) {
  const stride = Math.ceil(rows.length / MAX_ROWS_LOOKED_AT);
  /** @type {Map<string, Value[]>} */
  const samples = new Map();
  rows.forEach((row, index) => {
    for (const key of keysOf(row)) {
      let values = samples.get(key);
      if (!values) samples.set(key, (values = []));
      if ((index % stride === 0 || values.length < 20) && isFilled(row[key])) values.push(row[key]);
    }
  });
  return samples;
}

/**
 * "createdAt", "CREATED_AT" and "created at (2)" all become "created at".
 * @param {string} key
 */
function wordsOf(key) {
  const name = key.slice(-100).replace(/ \(\d+\)$/, "");
  return name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[^\p{L}\d]+/gu, " ")
    .toLowerCase()
    .trim();
}

/** @param {Value} value */
const isFilled = (value) => value != null && value !== "";

/** @type {(values: Value[], pattern: RegExp) => boolean} */
const holdsOnly = (values, pattern) =>
  values.length > 0 && values.every((value) => typeof value === "string" && pattern.test(value));

/** @type {(columns: Column[], ...kinds: string[]) => Column[]} */
const ofKind = (columns, ...kinds) => kinds.flatMap((kind) => columns.filter((column) => column.kind === kind));

/**
 * @param {string} key
 * @param {Value[]} values
 * @param {string} [currencyKey]
 * @returns {Column}
 */
function profileColumn(key, values, currencyKey) {
  const name = wordsOf(key);
  const distinct = new Set(values).size;
  const kind = kindOf(name, values, distinct);
  if (kind !== "number" || NOT_MONEY.test(name)) return { key, kind, distinct };
  const currency = /\b(?:usd|eur|gbp|jpy|chf|cad|aud|inr|cny)$/.exec(name)?.[0].toUpperCase();
  if (currency) return { key, kind: "money", distinct, currency };
  // Whole amounts may be cents or counts, and finer ones would lose digits, so neither is shown as money.
  const cents = values.map((value) => Number(value) * 100);
  const isMoney =
    MONEY.test(name) &&
    cents.some((cent) => cent % 100) &&
    cents.every((cent) => Math.abs(cent - Math.round(cent)) < 1e-4);
  return isMoney ? { key, kind: "money", distinct, ...(currencyKey && { currencyKey }) } : { key, kind, distinct };
}

/**
 * @param {string} name
 * @param {Value[]} values
 * @param {number} distinct
 * @returns {ColumnKind}
 */
function kindOf(name, values, distinct) {
  if (!values.length) return "empty";
  if (!values.every(isScalar)) return "nested";
  if (values.every((value) => typeof value === "boolean")) return "boolean";
  const mayBeUnixTime = TIME.test(name);
  if (values.every((value) => (mayBeUnixTime || typeof value === "string") && toTime(value) !== null)) return "date";
  if (holdsOnly(values, /^https?:\/\/\S+$/)) return "link";
  // Grouping often leaves each group's name under "id".
  if (name === "id" && holdsOnly(values, /^[\p{L} ]{2,24}$/u)) return "text";
  if (ID.test(name)) return "id";
  if (values.every((value) => toNumber(value) !== null)) return kindOfNumbers(name, values.map(Number));
  return STATUS.test(name) && distinct <= MAX_GROUPS && holdsOnly(values, /^.{1,24}$/) ? "status" : "text";
}

/**
 * @param {string} name
 * @param {number[]} numbers
 * @returns {ColumnKind}
 */
function kindOfNumbers(name, numbers) {
  /** @type {(low: number, high: number) => boolean} */
  const within = (low, high) => numbers.every((number) => number >= low && number <= high);
  const areWhole = numbers.every(Number.isInteger);
  if (/(?:^| )(?:lat|latitude)(?: deg)?$/.test(name) && within(-90, 90)) return "latitude";
  if (/(?:^| )(?:lon|lng|long|longitude)(?: deg)?$/.test(name) && within(-180, 180)) return "longitude";
  if (areWhole && /(?:^| )(?:year|yr)$/.test(name) && within(1000, 2999)) return "year";
  if (areWhole && (LABELLING_NUMBER.test(name) || !numbers.every(Number.isSafeInteger))) return "id";
  return !areWhole && FRACTION.test(name) && within(0, 1) ? "percent" : "number";
}

/** @param {Column[]} columns */
function findPoints(columns) {
  const [[latitude], [longitude]] = [ofKind(columns, "latitude"), ofKind(columns, "longitude")];
  if (!latitude || !longitude) return null;
  const names = ofKind(columns, "text", "id");
  const label = names.find(({ key }) => LABEL.test(wordsOf(key))) ?? names[0];
  return { latitude: latitude.key, longitude: longitude.key, ...(label && { label: label.key }) };
}

/**
 * Rows are a series when each time comes once (in each group), and they are readings, not things that have a date.
 * @param {Fields[]} rows
 * @param {Column[]} columns
 */
function findSeries(rows, columns) {
  const y = ofKind(columns, ...MEASURES).map(({ key }) => key);
  if (!y.length) return null;
  const labels = ofKind(columns, "status", "text", "id").filter(({ distinct }) => distinct > 1);
  for (const { key: x, kind } of ofKind(columns, "date", "year").slice(0, 3)) {
    const times = rows
      .map((row) => row[x])
      .filter(isFilled)
      .map((value) => (kind === "year" ? Number(value) : (toTime(value) ?? 0)));
    const steps = [...new Set(times)].sort((a, b) => a - b);
    if (steps.length < 3 || (labels.length > 1 && !isRegular(steps))) continue;
    if (steps.length === times.length) {
      if (isRegular(steps) || labels.every(({ distinct }) => distinct < steps.length)) return { x, y };
    } else {
      const group = labels
        .slice(0, 5)
        .find(
          ({ key, distinct }) =>
            distinct <= MAX_GROUPS && new Set(rows.map((row) => toJson([row[x], row[key]]))).size === rows.length,
        );
      if (group) return { x, y, group: group.key };
      if (!labels.length) return { x, y };
    }
  }
  return null;
}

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
  const y = ofKind(columns, ...MEASURES).filter(({ distinct }) => distinct > 1);
  const [x, ...others] = columns.filter(({ kind }) => !MEASURES.includes(kind));
  const namesEachRow = x && ["text", "status"].includes(x.kind) && x.distinct === rows.length;
  if (!y.length || !namesEachRow || others.length || rows.length > MAX_CATEGORIES) return null;
  return { x: x.key, y: y.map(({ key }) => key) };
}
