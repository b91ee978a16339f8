// Decides whether a field holds dates, and whether those are days or moments, and formats them.

/** @import { Value } from "../readers/types.js" */
/** @import { Clock, Evidence, Meaning } from "./types.js" */
import { formatTime, region } from "../format.js";
import { areSeasons, inIsoForm, toTime } from "../readers/times.js";
import { isRecord, toNumber, toText } from "../readers/values.js";
import * as WORDS from "./vocabulary.js";

export const DAY = 86_400_000;
const EARLIEST_IN_MILLISECONDS = 3e11;
const NUMERIC_DATE = /^(\d\d?)([./-])(\d\d?)\2(\d{4})\b,?/;
const HAS_CLOCK = /\d:\d\d/;

/**
 * @param {Evidence} evidence
 * @param {boolean} [isAsked] The spec says that these are dates.
 * @returns {Meaning | undefined}
 */
export function meaningOfDates({ key, name, note, values, group }, isAsked = false) {
  const subject = name.replace(WORDS.TIME_SUFFIX, "");
  const mayBeUnixTime =
    isAsked || (WORDS.UNIX_TIME.test(subject) && !WORDS.NOT_A_TIME.test(name)) || WORDS.SAYS.unixTime.test(note);
  const earliest = WORDS.IN_MILLISECONDS.test(name) ? EARLIEST_IN_MILLISECONDS : 0;
  const reorder =
    NUMERIC_DATE.test(toText(values[0])) && dayOrderOf(group.records.map((record) => toText(record[key])));
  /** @param {Value} given */
  function toDate(given) {
    const value = dateIn(given) ?? given;
    const number = toNumber(value);
    // Microseconds and nanoseconds.
    const [, milliseconds] = (isAsked && /^"?(\d{13})(?:\d{3}){1,2}"?$/.exec(toText(value))) || [];
    if (milliseconds) return Number(milliseconds);
    // Digits in text are more often an id, such as that of a message, than a time.
    if (number !== null) return mayBeUnixTime && number >= earliest && (isAsked || number === value) ? number : null;
    return typeof value === "string" ? (inIsoForm(reorder ? reorder(value) : value) ?? null) : null;
  }
  if (!isAsked && (!values.every((value) => toTime(toDate(value)) !== null) || onlyLookLikeMonths(name, values)))
    return undefined;

  const dates = values.map(toDate);
  const areMidnights = dates.every((date) => (toTime(date) ?? 0) % DAY === 0);
  const isNamedDay = WORDS.NAMES_A_DAY.test(name) || WORDS.SAYS.day.test(note);
  const isNamedMoment = WORDS.NAMES_A_MOMENT.test(name) || WORDS.SAYS.moment.test(note);
  // Drivers send a day as its midnight in UTC. Three moments are unlikely to fall on midnight by chance.
  const isDay = areMidnights && (isNamedDay || (!isNamedMoment && new Set(dates).size > 2));
  return {
    kind: "date",
    toDate,
    unitInName: / (?:ms|millis)$/,
    clock: isDay ? "day" : areMidnights && !isNamedMoment ? "unsure" : "moment",
  };
}

/**
 * The date that a record wraps, as calendars write a start: `{"dateTime": ..., "timeZone": ...}` or `{"date": ...}`.
 * @param {Value} value
 */
export function dateIn(value) {
  if (!isRecord(value) || !Object.keys(value).every((key) => WORDS.PART_OF_A_DATE.test(key) || value[key] === null))
    return undefined;
  const date = value.dateTime ?? value.datetime ?? value.date ?? value.start ?? value.utc;
  if (typeof date !== "string" || !/^\d{4}-\d\d-\d\d/.test(date)) return undefined;
  return value.timeZone === "UTC" && /T[\d:.]+$/.test(date) ? `${date}Z` : date;
}

/**
 * Rewrites dates such as 28/01/2026 with the year first, if some of them show whether the day or the month leads.
 * @param {string[]} texts
 */
function dayOrderOf(texts) {
  const parts = texts.map((text) => NUMERIC_DATE.exec(text) ?? []);
  const [isDayFirst, isMonthFirst] = [1, 3].map((index) => parts.some((each) => Number(each[index]) > 12));
  if (isDayFirst === isMonthFirst) return undefined;
  /** @param {string} text */
  return (text) =>
    text.replace(NUMERIC_DATE, (_, first, __, second, year) =>
      [year, ...(isDayFirst ? [second, first] : [first, second])].map((part) => part.padStart(2, "0")).join("-"),
    );
}

/**
 * Whether texts such as "2010-11" are seasons, which run into the next year, or else weeks, quarters or references.
 * @type {(name: string, values: Value[]) => boolean}
 */
function onlyLookLikeMonths(name, values) {
  if (WORDS.NOT_A_MONTH.test(name) && values.every((value) => /^\d{4}[-/]\d\d$/.test(toText(value)))) return true;
  return areSeasons(values) && !/\bmonth\b/.test(name);
}

/**
 * A moment in UTC moves to the host's time zone. A day, and a time with no zone or with a local offset, stay as written.
 * @param {Value} value
 * @param {Meaning} meaning
 * @param {string} [format] The spec's "date" or "datetime".
 * @returns {Clock | undefined}
 */
export function clockOf(value, { toDate, clock }, format) {
  const date = toDate ? toDate(value) : null;
  const [time, text] = [toTime(date), toText(date)];
  if (time === null) return undefined;
  const [, sign, hours, minutes = "00"] = /:\d\d[\d.]* ?(?:GMT|UTC)?([-+])(\d\d):?(\d\d)?/.exec(text) ?? [];
  const offset = sign ? Number(sign + 1) * (Number(hours) * 60 + Number(minutes)) * 60_000 : 0;
  const isZoned = Boolean(sign || typeof date === "number" || /Z$|UTC|GMT/.test(text));
  const isMoment = (typeof date === "number" || HAS_CLOCK.test(text)) && (clock !== "day" || time % DAY !== 0);
  const hasTime = format ? format === "datetime" && (isMoment || isZoned) : isMoment && (isZoned || clock !== "unsure");
  const isInstant = isZoned && (format === "datetime" || (isMoment && clock !== "unsure"));
  const zoneAsWritten = offset ? ` ${sign}${hours}:${minutes}` : isZoned && !isInstant ? " UTC" : "";
  return {
    time,
    offset,
    timeZone: isInstant && !offset ? region.timeZone : "UTC",
    hasTime,
    isInstant,
    suffix: hasTime ? zoneAsWritten : "",
  };
}

/**
 * @param {Clock} clock
 * @param {boolean} withMilliseconds
 */
export function formatClock({ time, offset, timeZone, hasTime, suffix }, withMilliseconds) {
  /** @type {Intl.DateTimeFormatOptions} */
  const usual = { dateStyle: "medium", timeStyle: hasTime ? (time % 60_000 ? "medium" : "short") : undefined };
  return formatTime(time + offset, { ...(hasTime && withMilliseconds ? WITH_MILLISECONDS : usual), timeZone }) + suffix;
}

/** @type {Intl.DateTimeFormatOptions} */
export const WITH_MILLISECONDS = {
  year: "numeric",
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
  second: "2-digit",
  fractionalSecondDigits: 3,
};

/**
 * Formats a column's dates as finely as it takes to tell them apart.
 * @param {Value[]} values
 * @param {(value: Value) => Clock | undefined} clockFor
 * @returns {(value: Value) => string}
 */
export function dateWriter(values, clockFor) {
  const fine = values.filter((value) => typeof value === "number" || /:\d\d\.\d/.test(toText(value)));
  const times = fine.length ? values.flatMap((value) => clockFor(value)?.time ?? []) : [];
  const [seconds, milliseconds] = [1000, 1].map((step) => new Set(times.map((time) => Math.floor(time / step))).size);
  const finer = new Set(fine.filter((value) => /:\d\d\.\d{4}/.test(toText(value))));
  const needsAllDigits = new Set([...finer].map((value) => clockFor(value)?.time)).size < finer.size;
  return (value) => {
    const clock = clockFor(value);
    if (!clock || (needsAllDigits && clock.hasTime)) return toText(value);
    if (typeof value === "string" && inIsoForm(value)?.length === "2026-03".length)
      return formatTime(clock.time, { year: "numeric", month: "short", timeZone: "UTC" });
    return formatClock(clock, seconds < milliseconds);
  };
}

/**
 * The day that a date is shown on, as its midnight in UTC.
 * @param {Clock} clock
 */
export function shownDay({ time, offset, timeZone }) {
  if (timeZone === "UTC") return Math.floor((time + offset) / DAY) * DAY;
  const [month, day, year] = formatTime(time + offset, { timeZone }, "en-US")
    .split("/")
    .map(Number);
  return Date.UTC(year, month - 1, day);
}
