// How the fields of rows are labelled and shown: by the spec where it says, and otherwise by what they hold.

/** @import { Child } from "./dom.js" */
/** @import { Host } from "./hosts/types.js" */
/** @import { Profile } from "./readers/profile.js" */
/** @import { Fields, Value } from "./readers/types.js" */
import { requireFields } from "./component.js";
import { h } from "./dom.js";
import { counted, formatDate, formatMoney, formatNumber, formatPercent, humanize, isDay, shorten } from "./format.js";
import { profileRows } from "./readers/profile.js";
import { toTime } from "./readers/times.js";
import { entriesOf, fieldOf, isRecord, isScalar, toNumber, toText } from "./readers/values.js";
import { badge } from "./ui/badge.js";
import { link } from "./ui/link.js";

/** @typedef {{field: string, label?: string, format?: string, currency?: string}} ColumnSpec */

/**
 * @typedef {object} Column
 * @property {string} field
 * @property {string} label
 * @property {string} format One of the spec's formats, or another kind of the profile.
 * @property {(row: Value) => string} text The row's value, formatted.
 */

const SAMPLE_SIZE = 200;
const MAX_DECIMALS = 6;
const MAX_PREVIEW = 240;

/** @type {WeakMap<Fields[], Profile>} */
const profiles = new WeakMap();

/** @param {Fields[]} rows */
export function profileOf(rows) {
  const profile = profiles.get(rows) ?? profileRows(rows);
  profiles.set(rows, profile);
  return profile;
}

/** @param {string | ColumnSpec} column */
export const asColumnSpec = (column) => (typeof column === "string" ? { field: column } : column);

/**
 * Throws a Misfit if the rows have none of these columns.
 * @type {(rows: Value[], columns?: (string | ColumnSpec)[]) => void}
 */
export function requireSomeField(rows, columns = []) {
  const named = columns.map((column) => asColumnSpec(column).field);
  if (named.every((field) => rows.every((row) => fieldOf(row, field) === undefined))) requireFields(rows, ...named);
}

/** @param {Column} column */
export const isNumeric = ({ format }) => ["number", "money", "percent", "latitude", "longitude"].includes(format);

/** @param {Column} column */
export const isTime = ({ format }) => format.startsWith("date");

/**
 * @param {Fields[]} rows
 * @param {(string | ColumnSpec)[]} [chosen] Every field, if left out.
 * @returns {Column[]}
 */
export function describeColumns(rows, chosen) {
  const known = new Map(profileOf(rows).columns.map((column) => [column.key, column]));
  const stride = Math.ceil(rows.length / SAMPLE_SIZE);
  const sample = rows.filter((_, index) => index % stride === 0);
  return (chosen ?? [...known.keys()]).map(asColumnSpec).map(({ field, label, format, currency }) => {
    const values = sample.map((row) => fieldOf(row, field) ?? null).filter((value) => value !== null);
    const name = field[0] === "/" && !known.has(field) ? field.slice(field.lastIndexOf("/") + 1) : field;
    const profile = known.get(field) ?? profileRows(values.map((value) => ({ [name]: value }))).columns[0];
    const isMoment = profile?.kind === "date" && !values.every(isDay);
    const kind = format ?? (currency ? "money" : isMoment ? "datetime" : (profile?.kind ?? "text"));
    const digits = kind === "number" ? digitsFor(values) : undefined;

    /** @param {Value} row */
    function text(row) {
      const value = fieldOf(row, field) ?? null;
      if (kind.startsWith("date")) return formatDate(value, kind === "datetime");
      if (toNumber(value) === null) return preview(value);
      const numeral = /** @type {number} */ (value);
      const code = currency ?? profile?.currency ?? toText(fieldOf(row, profile?.currencyKey ?? "currency"));
      if (kind === "money") return formatMoney(numeral, code);
      if (kind === "percent") return formatPercent(numeral);
      return kind === "number" ? formatNumber(numeral, digits) : toText(value);
    }
    return { field, label: label ?? humanize(name), format: kind, text };
  });
}

/**
 * As many decimals as the values need, so that they line up. Floating-point noise does not count.
 * @param {Value[]} values
 */
function digitsFor(values) {
  const needed = values.map((value) => {
    const rounded = String(Number((toNumber(value) ?? 0).toPrecision(14)));
    return rounded.includes("e-") ? Infinity : (/\.(\d+)$/.exec(rounded)?.[1].length ?? 0);
  });
  const decimals = Math.max(0, ...needed);
  if (values.length === 1 && decimals) return { maximumSignificantDigits: 14 };
  // A value outside the sample may need more.
  return decimals > MAX_DECIMALS ? undefined : { minimumFractionDigits: decimals, maximumFractionDigits: MAX_DECIMALS };
}

/**
 * A value on one line. A record goes by its name if it has one.
 * @param {Value} value
 * @returns {string}
 */
export function preview(value) {
  if (isScalar(value)) return toText(value);
  if (isRecord(value)) {
    const name = nameOf(value);
    const members = () =>
      entriesOf(value)
        .slice(0, 8)
        .map(([key, member]) => `${key}: ${preview(member)}`);
    return shorten(name ?? members().join(", "), MAX_PREVIEW);
  }
  const items = /** @type {Value[]} */ (value);
  const start = items.slice(0, 40);
  const isWordy = items.length > 2 && start.some((item) => !isScalar(item) && !nameOf(item));
  return isWordy
    ? counted(items.length, "item")
    : shorten(start.map(preview).join(", ") + (items[40] === undefined ? "" : "…"), MAX_PREVIEW);
}

/** @param {Value} value */
export function nameOf(value) {
  const names = ["name", "title", "label", "displayName", "login"].map((key) => fieldOf(value, key));
  return /** @type {string | undefined} */ (names.find((name) => name && typeof name === "string"));
}

/**
 * @param {Column} column
 * @param {Value} row
 * @param {Host} host
 * @param {number} [maxLength]
 * @returns {Child}
 */
export function renderField(column, row, host, maxLength = MAX_PREVIEW) {
  const value = fieldOf(row, column.field);
  if (value == null) return h("span", { class: "muted", title: "No value" }, "–");
  const text = column.text(row);
  if (text && column.format === "status") return badge(shorten(text, maxLength));
  return column.format === "link" ? link(text, shorten(text, maxLength), host) : shorten(text, maxLength);
}

/**
 * What a row is ordered and filtered by: a number or time where the column holds those.
 * @param {Column} column
 * @param {Value} row
 */
export function rankOf(column, row) {
  const value = fieldOf(row, column.field);
  if (value == null || value === "") return null;
  if (isTime(column)) return toTime(value) ?? toText(value);
  return typeof value === "bigint" ? value : ((column.format === "id" ? null : toNumber(value)) ?? preview(value));
}

/**
 * A sorted copy, in which rows with no value come last.
 * @param {Fields[]} rows
 * @param {Column} column
 * @param {string} [order]
 */
export function sortRows(rows, column, order) {
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const direction = order === "desc" ? -1 : 1;
  const ranked = rows.map((row) => ({ row, rank: rankOf(column, row) }));
  ranked.sort(({ rank: a }, { rank: b }) => {
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    const areText = typeof a === "string" || typeof b === "string";
    return direction * (areText ? compare(String(a), String(b)) : Number(a > b) - Number(a < b));
  });
  return ranked.map(({ row }) => row);
}

/**
 * The rows in the order that a spec's "sort" gives, if it has one.
 * @type {(rows: Fields[], sort?: {field: string, order?: string}) => Fields[]}
 */
export const sortedBy = (rows, sort) =>
  sort ? sortRows(rows, describeColumns(rows, [sort.field])[0], sort.order) : rows;
