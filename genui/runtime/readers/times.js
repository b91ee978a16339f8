/** @import { Value } from "./types.js" */

// In English, German, French, Spanish, Italian, Portuguese and Dutch. No name means two different months.
const MONTHS = new Map(
  [
    "jan january januar jänner janv janvier ene enero gennaio janeiro januari",
    "feb february februar févr février febrero febbraio fev fevereiro februari",
    "mar march mär märz mrz mars marzo março maart mrt",
    "apr april avr avril abr abril aprile",
    "may mai mayo maggio maio mei",
    "jun june juni juin junio giugno junho",
    "jul july juli juil juillet julio luglio julho",
    "aug august août agosto augustus",
    "sep sept september septembre septiembre settembre setembro",
    "oct october okt oktober octobre octubre ottobre outubro",
    "nov november novembre noviembre novembro",
    "dec december dez dezember déc décembre dic diciembre dicembre dezembro",
  ].flatMap((names, index) => names.split(" ").map((name) => [name, index + 1])),
);
// Only abbreviations that mean one zone. CST, IST and BST each mean several.
const ZONES = new Map(
  "PST-08 PDT-07 MST-07 MDT-06 CDT-05 EST-05 EDT-04 CET+01 CEST+02 JST+09 AEST+10 AEDT+11"
    .split(" ")
    .map((zone) => [zone.slice(0, -3), zone.slice(-3)]),
);
const WEEKDAY = /^(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\.?,? /i;
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th|er|\.)?`;
const NAME = String.raw`(?<name>[a-zà-û]{3,10})\.?`;
const YEAR = String.raw`(?<year>\d{4})`;
const DATES = [
  String.raw`${YEAR}([-/])(?<month>\d\d?)\2(?<day>\d\d?)`,
  String.raw`${YEAR}\.(?<month>\d\d)\.(?<day>\d\d)`,
  String.raw`${YEAR}[-/](?<month>\d\d)$`,
  String.raw`${YEAR} ?[年년] ?(?<month>\d\d?) ?[月월](?: ?(?<day>\d\d?) ?[日일])?`,
  String.raw`${YEAR}[-/ ]${NAME}[-/ ]${DAY}`,
  String.raw`(?:${DAY}(?: of | de |[-/ ])?)?${NAME}(?: de |,? |[-/]|(?<=\d[a-z]{3}))${YEAR}`,
  String.raw`${NAME}[-/ ]${DAY}(?:,? |[-/,])${YEAR}`,
].map((date) => new RegExp(`^${date}(?<rest>(?:\\D.*)?)$`, "i"));
const CLOCK =
  /^(?:T|,? (?:at |um |à )?|:)(\d\d?)(?::(\d\d)(?::(\d\d(?:[.,]\d{1,9})?))?)?(?: ?([ap])\.?m\.?)?(?: ?(Z|UTC|GMT))?(?: ?([-+])(\d\d?):?(\d\d)?)?(?: UTC| \([\w ]+\))?$/i;
const ISO = /^(\d{4})-(\d\d)(?:-(\d\d)(?:T(\d\d):(\d\d)(?::(\d\d(?:\.\d{1,9})?))?(?:Z|([-+])(\d\d):(\d\d))?)?)?$/;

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
  const match = typeof value === "string" && ISO.exec(inIsoForm(value) ?? "");
  if (!match) return null;
  const [year, month, day, hour, minute, second, , zoneHours, zoneMinutes] = match.slice(1).map((part) => +part || 0);
  const date = new Date(Date.UTC(year, month - 1, match[3] ? day : 1));
  if (year < 1000 || date.getUTCMonth() !== month - 1 || hour > 24 || minute > 59 || second >= 61) return null;
  const offset = (match[7] === "-" ? -1 : 1) * (zoneHours * 60 + zoneMinutes);
  return date.getTime() + Math.round(((hour * 60 + minute - offset) * 60 + second) * 1000);
}

/**
 * A date in ISO 8601, with the precision and the zone that it was written with: "March 2nd, 2026 at 3:04 PM" becomes
 * "2026-03-02T15:04". Whether the calendar has such a day is for `toTime` to say.
 * @param {string} text
 * @returns {string | undefined}
 */
export function inIsoForm(text) {
  if (text.length > 80 || !/\d{4}/.test(text)) return undefined;
  if (ISO.test(text)) return text;
  const written = text
    .trim()
    .replace(/\s+/g, " ")
    .replace(WEEKDAY, "")
    .replace(/ ([A-Z]{3,4})$/, (all, zone) => (ZONES.has(zone) ? ` ${ZONES.get(zone)}:00` : all))
    .replace(/^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)/, "$1-$2-$3T$4:$5:$6")
    // `date` and git put the year after the clock.
    .replace(/^([a-z]{3} \d\d?) (\d\d:[\d:]+(?: UTC| GMT| [-+]\d{4})?) (\d{4})/i, "$1 $3 $2");
  const { year, month, name, day, rest } = DATES.find((date) => date.test(written))?.exec(written)?.groups ?? {};
  const number = name ? MONTHS.get(name.toLowerCase()) : month;
  const clock = rest ? day && clockInIsoForm(rest) : "";
  return number && clock !== undefined ? `${year}-${padded(number)}${day ? `-${padded(day)}` : ""}${clock}` : undefined;
}

/** @param {string | number} number */
const padded = (number) => String(number).padStart(2, "0");

/** @param {string} text What follows a date. */
function clockInIsoForm(text) {
  const [, hour, minute, second, half, utc, sign, zoneHours, zoneMinutes = "00"] = CLOCK.exec(text) ?? [];
  if (half ? Number(hour) > 12 : !minute) return undefined;
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : hour;
  const zone = sign ? `${sign}${padded(zoneHours)}:${zoneMinutes}` : utc ? "Z" : "";
  return `T${padded(hours)}:${minute ?? "00"}${second ? `:${second.replace(",", ".")}` : ""}${zone}`;
}

/**
 * Whether each value is a year and the next one, as in "2010-11", which by itself could be a month.
 * @param {Value[]} values
 */
export const areSeasons = (values) =>
  values.every((value) => {
    const [, year, next] = /^(\d{4})[-/–](\d\d)$/.exec(String(value)) ?? [];
    return (Number(year) + 1) % 100 === Number(next);
  });
