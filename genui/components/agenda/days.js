// Puts events in order, and words their days and hours.

/** @import { Clock } from "../../runtime/fields/types.js" */
/** @import { Fields } from "../../runtime/readers/types.js" */
/** @import { Roles } from "../../runtime/roles/index.js" */
import { Misfit } from "../../runtime/component.js";
import { DAY, shownDay } from "../../runtime/fields/dates.js";
import { formatTime } from "../../runtime/format.js";
import { isRecord } from "../../runtime/readers/values.js";

/** @param {Clock} clock */
const hourOf = ({ time, offset, timeZone }) => formatTime(time + offset, { timeStyle: "short", timeZone });

/** @param {Fields} row */
const isAllDay = (row) => Object.keys(row).some((key) => /all_?day/i.test(key) && row[key] === true);

/** @param {number} day */
const shortDay = (day) => formatTime(day, { month: "short", day: "numeric", timeZone: "UTC" });

/** @type {(roles: Roles, rows: Fields[]) => ReturnType<typeof calendarFor>} */
export function calendarOf(roles, rows) {
  const [start = roles.time[0] ?? roles.due[0]] = roles.start;
  if (!start || !rows.some(start.clock)) throw new Misfit("It has no start times.");
  return calendarFor(start, roles.end[0], rows);
}

/**
 * @param {Roles["start"][number]} start
 * @param {Roles["end"][number] | undefined} end
 * @param {Fields[]} rows
 */
function calendarFor(start, end, rows) {
  /** @type {(field: typeof end, row: Fields) => Clock | undefined} */
  function clockOf(field, row) {
    const clock = field?.clock(row);
    return clock && isAllDay(row) ? { ...clock, hasTime: false, timeZone: "UTC" } : clock;
  }
  const zones = new Set(rows.flatMap((row) => (clockOf(start, row)?.hasTime ? zoneOf(start, row) : [])));
  return {
    start,
    /** The zone that all the hours are in, if that is not the person's own. */
    zone: zones.size === 1 ? [...zones][0] : "",

    /** By day, with whole days first, and events with no start last. @param {Fields[]} some */
    arrange(some) {
      const keyed = some.map((row) => {
        const clock = clockOf(start, row);
        return { row, day: clock ? shownDay(clock) : Infinity, time: clock?.hasTime ? clock.time : -Infinity };
      });
      return keyed.sort((a, b) => a.day - b.day || a.time - b.time || 0).map(({ row }) => row);
    },

    /** @param {Fields} row */
    dayOf(row) {
      const clock = clockOf(start, row);
      return clock ? formatTime(shownDay(clock), { dateStyle: "full", timeZone: "UTC" }) : "No date";
    },

    /** The start, the end and perhaps the zone, each in few words. @param {Fields} row */
    hoursOf(row) {
      const [from, to] = [clockOf(start, row), clockOf(end, row)];
      if (!from) return [];
      // Calendars end a whole day at the start of the next one.
      const endsBefore = to && !to.hasTime && (isRecord(end?.value(row)) || end?.clock(row)?.hasTime);
      const lastDay = to ? shownDay(to) - (endsBefore ? DAY : 0) : 0;
      const until = lastDay > shownDay(from) ? `to ${shortDay(lastDay)}` : "";
      if (!from.hasTime) return ["All day", until];
      return [hourOf(from), until || (to?.hasTime ? hourOf(to) : ""), zones.size > 1 ? zoneOf(start, row) : ""];
    },
  };
}

/** @type {(start: Roles["start"][number], row: Fields) => string} */
function zoneOf({ clock, value }, row) {
  const [given, { suffix = "", isInstant } = {}] = [value(row), clock(row)];
  if (suffix) return `UTC${suffix.replace(/ (?:UTC)?/, "")}`;
  return !isInstant && isRecord(given) && typeof given.timeZone === "string" ? given.timeZone : "";
}
