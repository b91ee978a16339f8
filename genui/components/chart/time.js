// Calendar arithmetic in a time zone. A "wall" time is what the zone's clocks show, counted as if it were UTC.
import { WITH_MILLISECONDS } from "../../runtime/fields/dates.js";
import { formatTime } from "../../runtime/format.js";

/** @typedef {"minute" | "hour" | "day" | "week" | "month" | "quarter" | "year"} Period */
/** @typedef {ReturnType<typeof createCalendar>} Calendar */

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
const MONTH = 30.4 * DAY;
const A_MONDAY = 4 * DAY;

/** @type {Record<Period, number>} */
export const PERIODS = {
  minute: MINUTE,
  hour: HOUR,
  day: DAY,
  week: 7 * DAY,
  month: MONTH,
  quarter: 3 * MONTH,
  year: 12 * MONTH,
};

const TICK_STEPS = [
  ...[1, 5, 15, 30, 60, 120, 300, 900, 1800].map((seconds) => seconds * 1000),
  ...[1, 3, 6, 12, 24, 48, 168, 336].map((hours) => hours * HOUR),
  ...[1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 6000, 24_000].map((months) => months * MONTH),
];

/**
 * The start of the step that holds this wall time, or of one that many steps later. Weeks start on Monday.
 * @type {(wall: number, step: number, later?: number) => number}
 */
function floorTo(wall, step, later = 0) {
  if (step < MONTH) return (Math.floor((wall - A_MONDAY) / step) + later) * step + A_MONDAY;
  const [date, months] = [new Date(wall), Math.round(step / MONTH)];
  const month = (Math.floor((date.getUTCFullYear() * 12 + date.getUTCMonth()) / months) + later) * months;
  return new Date(0).setUTCFullYear(0, month, 1);
}

/** @param {string | undefined} timeZone */
export function createCalendar(timeZone) {
  /** @type {(time: number, options: Intl.DateTimeFormatOptions) => string} */
  const format = (time, options) => formatTime(time, { ...options, timeZone });
  const zoneName = new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });

  /** @param {number} time */
  function lookUpOffset(time) {
    const [, sign, hours, minutes] = /GMT(.)(\d\d):(\d\d)/.exec(zoneName.format(time)) ?? [];
    return sign ? (sign === "+" ? 1 : -1) * (+hours * HOUR + +minutes * MINUTE) : 0;
  }

  // Looking up is slow, so it is done for each time only in the weeks when the clocks change.
  const weekly = new Map();
  /** @param {number} time */
  function offsetAt(time) {
    if (timeZone === "UTC") return 0;
    const week = Math.floor(time / PERIODS.week);
    for (const edge of [week, week + 1]) if (!weekly.has(edge)) weekly.set(edge, lookUpOffset(edge * PERIODS.week));
    return weekly.get(week) === weekly.get(week + 1) ? weekly.get(week) : lookUpOffset(time);
  }

  /** @param {number} wall */
  function fromWall(wall) {
    const early = wall - offsetAt(wall - DAY);
    const late = wall - offsetAt(wall + DAY);
    // A time that the clocks skip becomes the first one after it.
    return early + offsetAt(early) !== wall && late + offsetAt(late) === wall ? late : early;
  }

  return {
    format,
    fromWall,

    /** @type {(time: number, period: Period) => number} */
    startOf(time, period) {
      const wall = time + offsetAt(time);
      const start = floorTo(wall, PERIODS[period]);
      return PERIODS[period] < DAY ? time - (wall - start) : fromWall(start);
    },

    /**
     * At most about `count` round times, never closer together than `finest`.
     * @type {(from: number, to: number, count: number, finest: number) => {value: number, label: string}[]}
     */
    ticks(from, to, count, finest) {
      const least = Math.max((to - from) / count, finest * 0.9);
      const step = TICK_STEPS.find((each) => each >= least) ?? 24_000 * MONTH;
      const spansYears = new Date(from).getUTCFullYear() !== new Date(to).getUTCFullYear();
      const ticks = [];
      for (let later = 0; later <= count + 2; later++) {
        const wall = floorTo(from + offsetAt(from), step, later);
        const value = fromWall(wall);
        if (value < from || value > to || value + offsetAt(value) !== wall) continue;
        /** @type {Intl.DateTimeFormatOptions} */
        let options = { hour: "numeric", minute: "2-digit", second: step < MINUTE ? "2-digit" : undefined };
        if (step >= 11 * MONTH) options = { year: "numeric" };
        else if (step >= MONTH) options = { month: "short", year: spansYears || !ticks.length ? "numeric" : undefined };
        else if (wall % DAY === 0) options = { month: "short", day: "numeric" };
        ticks.push({ value, label: format(value, options) });
      }
      return ticks;
    },

    /**
     * A time in full, as exactly as `finest` calls for.
     * @type {(time: number, finest: number) => string}
     */
    describe(time, finest) {
      if (finest >= PERIODS.year) return format(time, { year: "numeric" });
      if (finest === PERIODS.quarter) {
        return `Q${Math.floor(new Date(time + offsetAt(time)).getUTCMonth() / 3) + 1} ${format(time, { year: "numeric" })}`;
      }
      if (finest >= MONTH) return format(time, { month: "long", year: "numeric" });
      if (finest < 1000) return format(time, WITH_MILLISECONDS);
      const timeStyle = finest >= DAY ? undefined : finest >= MINUTE ? "short" : "medium";
      return (finest === PERIODS.week ? "Week of " : "") + format(time, { dateStyle: "medium", timeStyle });
    },
  };
}
