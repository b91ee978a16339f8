/** @import { Value } from "./readers/types.js" */
import { toTime } from "./readers/times.js";
import { toText } from "./readers/values.js";

const DAY = 86_400_000;
const ACRONYMS = /\b(?:id|url|uri|ip|api|sql|sku|uuid|http|html|json|csv|cpu|ttl|utc|usd|eur|gbp)\b/g;

/**
 * The host's locale and time zone. The browser's own apply where these are undefined.
 * @type {{locale?: string, timeZone?: string}}
 */
export const region = {};

/**
 * Making a formatter takes far longer than using one.
 * @type {Map<string, any>}
 */
const formatters = new Map();

/**
 * Sets the locale and time zone to the host's, ignoring a value that is not valid.
 * @param {string | undefined} locale
 * @param {string | undefined} timeZone
 * @returns {boolean} Whether anything changed.
 */
export function setRegion(locale, timeZone) {
  const before = JSON.stringify(region);
  region.locale = ifAccepted(locale?.replaceAll("_", "-"), (tag) => new Intl.Locale(tag));
  region.timeZone = ifAccepted(timeZone, (zone) => new Intl.DateTimeFormat("en", { timeZone: zone }));
  formatters.clear();
  return JSON.stringify(region) !== before;
}

/** @type {(setting: string | undefined, use: (setting: string) => unknown) => string | undefined} */
function ifAccepted(setting, use) {
  try {
    return setting && use(setting) ? setting : undefined;
  } catch {
    return undefined;
  }
}

/** @type {(kind: "NumberFormat" | "DateTimeFormat", options: object, locale?: string) => {format: (value: any) => string}} */
function formatter(kind, options, locale = region.locale) {
  const key = kind + locale + JSON.stringify(options);
  if (!formatters.has(key))
    formatters.set(
      key,
      kind === "NumberFormat" ? new Intl.NumberFormat(locale, options) : new Intl.DateTimeFormat(locale, options),
    );
  return formatters.get(key);
}

/**
 * Without options, it keeps four decimals, or four digits of a small number. Numerals in text keep all their digits.
 * @param {number | bigint | string} value
 * @param {Intl.NumberFormatOptions} [options]
 */
export function formatNumber(value, options) {
  const digits = Math.abs(Number(value)) < 1 ? { maximumSignificantDigits: 4 } : { maximumFractionDigits: 4 };
  return formatter("NumberFormat", options ?? digits).format(value);
}

/**
 * With no currency, an amount has two decimals and no symbol.
 * @param {number | bigint | string} value
 * @param {string} [currency]
 */
export function formatMoney(value, currency = "") {
  const isKnown = /^[a-z]{3}$/i.test(currency);
  const plain = { minimumFractionDigits: 2, maximumFractionDigits: 2 };
  return formatNumber(value, isKnown ? { style: "currency", currency } : plain);
}

/** @param {number | bigint | string} fraction */
export const formatPercent = (fraction) => formatNumber(fraction, { style: "percent", maximumFractionDigits: 2 });

/**
 * @param {number} time Milliseconds since 1970.
 * @param {Intl.DateTimeFormatOptions} options In the host's time zone, unless these name another.
 */
export const formatTime = (time, options) =>
  formatter("DateTimeFormat", { timeZone: region.timeZone, ...options }).format(time);

/**
 * Whether this is a day rather than a moment. Drivers send days as midnight in UTC.
 * @param {Value | undefined} value
 */
export const isDay = (value) => (toTime(value) ?? 1) % DAY === 0;

/**
 * A moment in UTC moves to the host's time zone. A day, and a time with no zone or with a local offset, stay as written.
 * @param {Value} value
 * @param {boolean} withTime
 */
function clockFor(value, withTime) {
  const text = toText(value);
  const [, sign, hours, minutes = "00"] = /:\d\d[\d.]* ?(?:GMT|UTC)?([-+])(\d\d):?(\d\d)?/.exec(text) ?? [];
  const offset = sign ? Number(sign + 1) * (Number(hours) * 60 + Number(minutes)) * 60_000 : 0;
  const isUtc = !offset && Boolean(sign || typeof value === "number" || /Z$|UTC|GMT/.test(text));
  return {
    time: (toTime(value) ?? NaN) + offset,
    timeZone: isUtc && (withTime || !isDay(value)) ? region.timeZone : "UTC",
    suffix: offset && withTime ? ` ${sign}${hours}:${minutes}` : "",
  };
}

/**
 * What is not a date stays as it is.
 * @param {Value} value
 * @param {boolean} [withTime]
 */
export function formatDate(value, withTime = !isDay(value)) {
  const { time, timeZone, suffix } = clockFor(value, withTime);
  if (Number.isNaN(time)) return toText(value);
  if (/^(?:\d{4}.\d\d|[a-z]+.\d{4})$/i.test(toText(value)))
    return formatTime(time, { year: "numeric", month: "short", timeZone });
  const timeStyle = withTime ? (time % 60_000 ? "medium" : "short") : undefined;
  return formatTime(time, { dateStyle: "medium", timeStyle, timeZone }) + suffix;
}

/**
 * The day that `formatDate` shows, as its midnight in UTC, or NaN.
 * @param {Value} value
 * @param {boolean} withTime
 */
export function shownDay(value, withTime) {
  const { time, timeZone } = clockFor(value, withTime);
  if (Number.isNaN(time)) return NaN;
  const [month, day, year] = formatter("DateTimeFormat", { timeZone }, "en-US").format(time).split("/").map(Number);
  return Date.UTC(year, month - 1, day);
}

/**
 * "created_at" and "createdAt" become "Created at". What is not such a name stays as it is.
 * @param {string} name
 */
export function humanize(name) {
  if (!/^[a-z][a-zA-Z\d]*(?:_[a-zA-Z\d]+|-[a-zA-Z]+)*(?: \(\d+\))?$/.test(name)) return name;
  const spaced = name.replace(/([a-z\d])([A-Z])/g, "$1 $2").replace(/[_-]/g, " ");
  const words = spaced.replace(/\b[A-Z][a-z]/g, (start) => start.toLowerCase());
  return words.replace(ACRONYMS, (word) => word.toUpperCase()).replace(/^./, (first) => first.toUpperCase());
}

/**
 * "1 row", "1,200 rows".
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;

/**
 * @param {string} text
 * @param {number} length
 */
export const shorten = (text, length) =>
  text.length > length ? text.slice(0, length).replace(/[\ud800-\udbff]$/, "") + "…" : text;

/**
 * Searching ignores case and accents.
 * @param {string} text
 */
export const searchable = (text) =>
  text
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
