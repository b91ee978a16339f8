/** @import { Entry, Value } from "./types.js" */
import { exactNumber, toNumber, toRecord } from "./values.js";

const WRAPPER =
  /^(?:Decimal\d*|Number\w+|Long|Double|UUID|ObjectId|ISODate|Date|Timestamp|\w*Path|IPv[46]\w+|\w*Url|ZoneInfo|timezone|(?:u?[iI]nt|float|datetime)\d+|str_|bool_|array|\w*[sS]et|deque|bytearray|Counter|Row)$/;

/** @type {(number: Value, digits?: number) => string} */
const pad = (number, digits = 2) => String(number).padStart(digits, "0");

/**
 * What a call in a repr stands for, such as `Decimal('1.5')` or `datetime.date(2026, 9, 1)`.
 * @param {string} callee
 * @param {Value[]} items
 * @param {Entry[]} entries Its keyword arguments.
 * @returns {Value | undefined} Nothing for an unknown call, which is then shown as it was written.
 */
export function construct(callee, items, entries) {
  const name = callee.split(/[. ]/).at(-1) ?? "";
  const named = toRecord(entries);
  const [first] = items;
  const zone = named.tzinfo ?? "";
  if (items.every(Number.isInteger) && typeof zone === "string") {
    if (name === "date" && items.length === 3) return isoDate(items);
    if (name === "time" && items.length > 1) return isoClock(items) + zoneSuffix(zone);
    if (name === "datetime" && items.length > 2) {
      return `${isoDate(items)}T${isoClock(items.slice(3))}${zoneSuffix(zone)}`;
    }
    if (name === "timedelta") return duration(named.days ?? first, named.seconds ?? items[1], named.microseconds);
  }
  if (name === "ZoneInfo" && named.key) return named.key;
  if (/dict/i.test(name) && items.length) return asRecord(items[items.length - 1]);
  if (WRAPPER.test(name) && (items.length === 1 || name === "timezone")) {
    return /Long|Int/.test(name) && toNumber(first) !== null ? exactNumber(String(first)) : first;
  }
  if (!items.length && entries.length) return named;
  return name === "set" && !items.length ? [] : undefined;
}

/** @param {Value[]} parts */
function isoDate([year, month, day]) {
  return `${pad(year, 4)}-${pad(month)}-${pad(day)}`;
}

/** @param {Value[]} parts */
function isoClock([hour = 0, minute = 0, second = 0, microsecond]) {
  return [hour, minute, second].map((part) => pad(part)).join(":") + (microsecond ? `.${pad(microsecond, 6)}` : "");
}

/**
 * As Python's `str` writes a timedelta.
 * @type {(days?: Value, seconds?: Value, microseconds?: Value) => string}
 */
function duration(days = 0, seconds = 0, microseconds = 0) {
  const total = Number(seconds);
  const clock = isoClock([Math.floor(total / 3600), Math.floor(total / 60) % 60, total % 60, microseconds]);
  return (days ? `${days} day${Math.abs(Number(days)) === 1 ? "" : "s"}, ` : "") + clock.replace(/^0/, "");
}

/**
 * An offset where the zone gives one. A named zone follows the time in words, since its rules are not known here.
 * @param {string} name
 */
function zoneSuffix(name) {
  if (!name) return "";
  if (/(?:\b|tz)utc\b(?![-+])|^TzInfo\(0\)/i.test(name)) return "Z";
  const offset = /^(-1 day, )?(\d+):(\d\d):00$/.exec(name);
  if (!offset) return ` ${name}`;
  const minutes = Math.abs(Number(offset[2]) * 60 + Number(offset[3]) - (offset[1] ? 1440 : 0));
  return `${offset[1] ? "-" : "+"}${pad(Math.floor(minutes / 60))}:${pad(minutes % 60)}`;
}

/** @param {Value} value A record, or the pairs of one. */
function asRecord(value) {
  if (!Array.isArray(value)) return value;
  const arePairs = value.every((pair) => Array.isArray(pair) && pair.length === 2 && typeof pair[0] === "string");
  return arePairs ? toRecord(/** @type {[string, Value][]} */ (value)) : undefined;
}
