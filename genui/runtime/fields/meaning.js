// Decides what kind of value a field holds. A guess needs evidence: without it, the value is shown as it arrived.

/** @import { Value } from "../readers/types.js" */
/** @import { Group } from "./groups.js" */
/** @import { Evidence, FieldSettings, Kind, Meaning } from "./types.js" */
import { isScalar, spellingOf, toNumber, toText } from "../readers/values.js";
import { dateIn, meaningOfDates } from "./dates.js";
import { isNamedAsQuantity, mayBeCodes, meaningOfMeasure } from "./measures.js";
import { toneOf } from "./states.js";
import * as WORDS from "./vocabulary.js";
import { wordingIn } from "./wordings.js";

const SAMPLE_SIZE = 300;
const MIN_SAMPLE = 20;
const MAX_STATUSES = 12;
const MEASURE_FORMATS = ["number", "money", "percent", "bytes", "duration"];

/**
 * Samples rows from the whole group. A field that is seldom filled gives its first few values too.
 * @type {(group: Group, key: string) => Evidence}
 */
export function evidenceFor(group, key) {
  const stride = Math.ceil(group.records.length / SAMPLE_SIZE);
  /** @type {Value[]} */
  const values = [];
  group.records.forEach((record, index) => {
    const isWanted = (index % stride === 0 || values.length < MIN_SAMPLE) && Object.hasOwn(record, key);
    if (isWanted && record[key] !== null && record[key] !== "")
      values.push(wordingIn(record, key) ?? spellingOf(record, key) ?? record[key]);
  });
  const note = Object.hasOwn(group.notes, key) ? group.notes[key] : "";
  const stated = values.filter((value) => !(typeof value === "string" && WORDS.NO_VALUE.test(value)));
  // Among numbers or dates, "n/a" stands for a blank. Among words, "none" may be one of them.
  const areFigures =
    stated.length > 0 && stated.every((value) => toNumber(value) !== null || /^\d+[-./]\d/.test(toText(value)));
  const subject = key === "value" ? metricOf(group) : undefined;
  return { key, name: WORDS.wordsOf(subject ?? key), subject, note, values: areFigures ? stated : values, group };
}

/**
 * The name of the metric that all the rows are samples of, if they carry it.
 * @param {Group} group
 */
function metricOf({ keys, records }) {
  const key = keys.find((each) => WORDS.METRIC_NAME.test(each));
  const name = key && records[0][key];
  return typeof name === "string" && records.every((record) => record[key ?? ""] === name) ? name : undefined;
}

/** @type {(evidence: Evidence, settings: FieldSettings) => Meaning} */
export function meaningOf(evidence, settings) {
  const { format = settings.currency && "money" } = settings;
  if (["date", "datetime", "relative"].includes(format ?? ""))
    return { ...meaningOfDates(evidence, true), kind: "date" };
  if (format && !MEASURE_FORMATS.includes(format)) return { kind: /** @type {Kind} */ (format) };
  if (format || settings.unit || settings.scale) return meaningOfMeasure(evidence, { ...settings, format });

  const { name, note, values } = evidence;
  if (!values.length) return { kind: "empty" };
  if (!values.every(isScalar)) return (values.some(dateIn) && meaningOfDates(evidence)) || { kind: "nested" };
  if (values.every((value) => typeof value === "boolean")) return { kind: "boolean" };
  const dates = meaningOfDates(evidence);
  if (dates) return dates;
  if (holdsOnly(values, /^https?:\/\/\S+$/)) return { kind: "link" };
  // Grouping often leaves each group's name under "id".
  if (name === "id" && holdsOnly(values, /^[\p{L} ]{2,24}$/u)) return { kind: "text" };
  if (WORDS.IDENTIFIER.test(name) && !WORDS.COUNT.test(name)) return { kind: "id" };
  if (values.every((value) => toNumber(value) !== null)) {
    const kind = WORDS.SAYS.identifier.test(note) ? "id" : kindOfNonMeasure(evidence);
    return kind ? { kind } : meaningOfMeasure(evidence, {});
  }
  if (/^(?:number|no|index|rank)?$/.test(name)) return { kind: "id" };
  const isStatus =
    (WORDS.STATUS.test(name) || isAnOutcome(name, values)) &&
    !(name === "state" && holdsOnly(values, WORDS.PROVINCE_CODE)) &&
    new Set(values).size <= MAX_STATUSES &&
    holdsOnly(values, /^.{1,24}$/);
  return { kind: isStatus ? "status" : "text" };
}

/**
 * A "result" may hold anything, so it is a state only if it holds single words, and one says how something went.
 * @type {(name: string, values: Value[]) => boolean}
 */
const isAnOutcome = (name, values) =>
  /^(?:result|outcome)$/.test(name) &&
  holdsOnly(values, /^\w+$/) &&
  values.some((value) => ["danger", "success"].includes(toneOf(`${value}`)));

/** @type {(values: Value[], pattern: RegExp) => boolean} */
const holdsOnly = (values, pattern) => values.every((value) => typeof value === "string" && pattern.test(value));

/**
 * The kind of numbers that name or place something, and so are never charted, summed or averaged.
 * @type {(evidence: Evidence) => Kind | undefined}
 */
function kindOfNonMeasure(evidence) {
  const { name, values } = evidence;
  const numbers = values.map(Number);
  /** @type {(low: number, high: number) => boolean} */
  const within = (low, high) => numbers.every((number) => number >= low && number <= high);
  if (WORDS.LATITUDE.test(name) && within(-90, 90)) return "latitude";
  if (WORDS.LONGITUDE.test(name) && within(-180, 180)) return "longitude";
  const areWhole = values.every((value) => !toText(value).includes("."));
  const isFigure = [WORDS.ADDS_UP, WORDS.PLURAL, WORDS.MONEY, /\bper\b/].some((words) => words.test(name));
  if (areWhole && WORDS.YEAR.test(name) && !isFigure && within(1000, 2999)) return "year";
  if (areWhole && WORDS.NUMBERED_THING.test(name)) return "id";
  if (areWhole && WORDS.CALENDAR_PART.test(name)) return "number";
  if (isNamedAsQuantity(evidence)) return undefined;
  const areReleases = () =>
    mayBeCodes(values) && values.every((value) => /^\d{1,3}\.(?:\d|[12]\d|30)$/.test(toText(value)));
  return (areWhole ? !numbers.every(Number.isSafeInteger) : areReleases()) ? "id" : undefined;
}
