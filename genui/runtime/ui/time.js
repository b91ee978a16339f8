// Times in few words, such as "3 hours ago" or "Jan 8". The exact one is in the tooltip.

/** @import { Clock, Field } from "../fields/types.js" */
/** @import { Value } from "../readers/types.js" */
import { h } from "../dom.js";
import { DAY } from "../fields/dates.js";
import { formatDistance, formatTime } from "../format.js";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const MAX_DAYS = 7;

/** @type {WeakMap<Element, Clock>} */
const clocks = new WeakMap();
/** @type {ReturnType<typeof setInterval> | undefined} */
let ticker;

/**
 * Only an instant has a distance from now. A day, or a time with no zone, is written as a date.
 * @param {Clock} clock
 */
function inFewWords(clock) {
  const { time, hasTime, isInstant } = clock;
  const distance = time - Date.now();
  const size = Math.abs(distance);
  if (isInstant && size < MAX_DAYS * DAY) {
    if (size < MINUTE) return formatDistance(0, "second");
    if (size < HOUR) return formatDistance(Math.trunc(distance / MINUTE), "minute");
    return size < DAY
      ? formatDistance(Math.trunc(distance / HOUR), "hour")
      : formatDistance(Math.trunc(distance / DAY), "day");
  }
  return asDate(clock, hasTime && size < MAX_DAYS * DAY);
}

/** @type {(clock: Clock, withHour: boolean) => string} */
function asDate({ time, offset, timeZone, suffix }, withHour) {
  const isThisYear =
    formatTime(time + offset, { year: "numeric", timeZone }) === formatTime(Date.now(), { year: "numeric" });
  /** @type {Intl.DateTimeFormatOptions} */
  const hour = withHour ? { hour: "numeric", minute: "2-digit" } : {};
  const date = formatTime(time + offset, {
    year: isThisYear ? undefined : "numeric",
    month: "short",
    day: "numeric",
    ...hour,
    timeZone,
  });
  return withHour ? date + suffix : date;
}

/**
 * A date to the minute, without the year if that is this one.
 * @type {(field: Field, row: Value) => HTMLElement | string}
 */
export function shortTime(field, row) {
  const clock = field.clock(row);
  return clock && hasDay(field, row)
    ? h("time", { title: field.text(row) }, asDate(clock, clock.hasTime))
    : field.text(row);
}

/** @type {(field: Field, row: Value) => boolean} */
const hasDay = ({ exact }, row) => !/^\d{4}[-/]\d\d$/.test(exact(row));

/** @type {(field: Field, row: Value) => HTMLElement | string} */
export function relativeTime(field, row) {
  const clock = field.clock(row);
  if (!clock || !hasDay(field, row)) return field.text(row);
  const element = h("time", { title: field.text(row) }, inFewWords(clock));
  clocks.set(element, clock);
  // A chat stays open for hours.
  ticker ??= setInterval(() => {
    for (const each of document.querySelectorAll("time")) {
      const known = clocks.get(each);
      if (known) each.textContent = inFewWords(known);
    }
  }, MINUTE);
  return element;
}
