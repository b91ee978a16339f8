/** @import { Value } from "./types.js" */

const MONTHS = "janfebmaraprmayjunjulaugsepoctnovdec";
const CLOCK = String.raw`(?:[T ](\d\d):(\d\d)(?::(\d\d(?:\.\d{1,9})?))?(?: ?(?:Z|UTC|GMT))?(?: ?([-+])(\d\d):?(\d\d)?)?)?`;
const YEAR_FIRST = new RegExp(String.raw`^(\d{4})[-/](\d\d)(?:[-/](\d\d)${CLOCK})?$`);
const NAMED_MONTH = /^(?:[a-z]{3},? )?(?:(\d\d?)[ -])?([a-z]{3})[a-z]{0,6}[ -](?:(\d\d?),? )?(\d{4})\b/i;

/**
 * Milliseconds since 1970, for a date that can be read in one way only (so never 01/02/2026), or for a Unix time in
 * seconds or milliseconds. A time without a zone is taken as UTC.
 * @param {Value | undefined} value
 * @returns {number | null}
 */
export function toTime(value) {
  if (typeof value === "number") {
    const time = value < 1e11 ? value * 1000 : value;
    return time >= 3e11 && time < 5e12 ? time : null;
  }
  if (typeof value !== "string" || value.length > 80) return null;
  const match = YEAR_FIRST.exec(withNumericMonth(value));
  if (!match) return null;
  const [year, month, day, hour, minute, second, , zoneHours, zoneMinutes] = match.slice(1).map((part) => +part || 0);
  const date = new Date(Date.UTC(year, month - 1, match[3] ? day : 1));
  if (year < 1000 || date.getUTCMonth() !== month - 1 || hour > 24 || minute > 59 || second >= 61) return null;
  const offset = (match[7] === "-" ? -1 : 1) * (zoneHours * 60 + zoneMinutes);
  return date.getTime() + Math.round(((hour * 60 + minute - offset) * 60 + second) * 1000);
}

/**
 * "Fri Dec 25 2026 05:11:59 GMT+0000 (UTC)" becomes "2026-12-25 05:11:59 GMT+0000".
 * @param {string} text
 */
function withNumericMonth(text) {
  const rewritten = text.replace(NAMED_MONTH, (whole, dayBefore, name, dayAfter, year) => {
    const month = MONTHS.indexOf(name.toLowerCase()) / 3 + 1;
    if (!Number.isInteger(month)) return whole;
    const parts = [year, month, dayBefore ?? dayAfter].filter((part) => part !== undefined);
    return parts.map((part) => String(part).padStart(2, "0")).join("-");
  });
  return rewritten === text ? text : rewritten.replace(/ \([\w ]+\)$/, "");
}
