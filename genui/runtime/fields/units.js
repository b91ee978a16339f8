// Finds the unit of a measure, and what keeps its rows apart when no unit can safely be shown.

/** @import { Fields, Value } from "../readers/types.js" */
/** @import { Evidence } from "./types.js" */
import { toTime } from "../readers/times.js";
import { fieldOf, isRecord, toText } from "../readers/values.js";
import { holderOf, keysLike } from "./groups.js";
import { preview } from "./preview.js";
import * as WORDS from "./vocabulary.js";

const MAX_UNIT_LENGTH = 24;
const NAMES_A_UNIT = / units?$/;

/** @param {Value | undefined} text */
const asUnit = (text) =>
  typeof text === "string" && text.length <= MAX_UNIT_LENGTH && !WORDS.NOT_A_UNIT.test(text) ? text.trim() : "";

/**
 * A unit that the result or its schema states: beside the field, in a table of units, or in the field's description.
 * @type {(evidence: Evidence) => ((record: Fields) => string) | undefined}
 */
export function findUnit(evidence) {
  const { key, name, note, group } = evidence;
  /** @type {(keys: ReturnType<typeof keysLike>, owner: string) => ReturnType<typeof keysLike>} */
  const ownedBy = (keys, owner) => keys.filter((each) => each.name.replace(NAMES_A_UNIT, "") === owner);
  const isPriced = WORDS.MONEY.test(name) && keysLike(group, WORDS.CURRENCY_KEY).length > 0;
  // A row's plain "unit" is that of its quantity, if it has one, and never that of its price.
  const takesPlainUnit =
    WORDS.NAMES_THE_QUANTITY.test(name) ||
    (WORDS.TAKES_ROW_UNIT.test(name) && !isPriced && !keysLike(group, WORDS.NAMES_THE_QUANTITY).length);
  /** @param {Value | undefined} units One unit, or a record of them by field. */
  const inTable = (units) => (typeof units === "string" ? takesPlainUnit && units : fieldOf(units, key));
  const beside = /\b(?:price|cost)\b/.test(name) ? [] : ownedBy(keysLike(group, NAMES_A_UNIT), name);
  const around = group.parent
    ? [
        ...ownedBy(keysLike(group.parent, NAMES_A_UNIT), WORDS.wordsOf(group.key)),
        ...keysLike(group.parent, WORDS.UNIT_KEY),
      ]
    : [];

  /** @type {((record: Fields) => Value | undefined)[]} */
  const lookups = [
    ...beside.map((each) => (/** @type {Fields} */ record) => record[each.key]),
    ...keysLike(group, WORDS.UNIT_KEY).map((each) => (/** @type {Fields} */ record) => inTable(record[each.key])),
    ...keysLike(group, WORDS.ENVELOPE).map(
      (each) => (/** @type {Fields} */ record) => inTable(unitIn(record[each.key])),
    ),
    ...around.map((each) => (/** @type {Fields} */ record) => inTable(holderOf(record)?.[each.key])),
  ];
  const lookup = lookups.find((each) => group.records.some((record) => asUnit(each(record))));
  // A history may give its subject's attributes with the first reading alone.
  const [first, ...later] = group.records;
  const isStatedOnce =
    lookup && later.every((record) => Object.keys(record).length * 2 <= Object.keys(first).length && !lookup(record));
  if (lookup) return (record) => asUnit(lookup(isStatedOnce ? first : record));
  const stated = /\bunit: (\S+)/.exec(note)?.[1] ?? WORDS.UNIT_PHRASES.find(({ pattern }) => pattern.test(note))?.unit;
  const unit = asUnit(stated) || (group.isQuery ? "" : unitByConvention(evidence));
  return unit ? () => unit : undefined;
}

/**
 * A service that counts time in milliseconds since 1970 measures durations in milliseconds too. Beside a humidity, a
 * temperature is in degrees, although nothing says of which scale.
 * @param {Evidence} evidence
 */
function unitByConvention({ name, values, group }) {
  /** @type {(low: number, high: number) => boolean} */
  const within = (low, high) => values.every((value) => Number(value) >= low && Number(value) <= high);
  if (name === "duration" && values.some((value) => Number(value) >= 1000)) {
    const times = keysLike(group, WORDS.UNIX_TIME).map(({ key }) => group.records[0][key]);
    return times.some((time) => typeof time === "number" && toTime(time) === time) ? "ms" : "";
  }
  if (WORDS.TEMPERATURE.test(name)) return keysLike(group, WORDS.HUMIDITY).length && within(-90, 140) ? "°" : "";
  return WORDS.HUMIDITY.test(name) && keysLike(group, WORDS.TEMPERATURE).length && within(2, 100) ? "%" : "";
}

/**
 * The unit among a thing's attributes.
 * @param {Value | undefined} attributes
 */
const unitIn = (attributes) =>
  isRecord(attributes)
    ? Object.entries(attributes).find(([key]) => /^u/i.test(key) && WORDS.UNIT_KEY.test(WORDS.wordsOf(key)))?.[1]
    : undefined;

/**
 * Whether a name leaves it open that the field is an amount of money. A count, such as "orders", is none.
 * @param {string} name
 */
export const mayBeMoney = (name) =>
  !WORDS.NOT_MONEY.test(name.replace("margin", "")) && (!WORDS.PLURAL.test(name) || WORDS.MONEY_WORD.test(name));

/**
 * Rows that differ in a field such as "currency" or "asset" are never added up, even where that field does not show for
 * sure what this one is in.
 * @type {(evidence: Evidence) => ((record: Fields) => string) | undefined}
 */
export function findPartition({ key, name, group }) {
  if (!mayBeMoney(name)) return undefined;
  /** @param {Value} value */
  const nameOf = (value) => (isRecord(value) && value.code ? toText(value.code) : preview(value ?? null));
  const varying = [...keysLike(group, WORDS.CURRENCY_KEY), ...keysLike(group, WORDS.ASSET_KEY)].filter(
    (each) =>
      each.key !== key &&
      !WORDS.NOT_MONEY.test(each.name.replace(/\b(?:to|number)\b/, "")) &&
      new Set(group.records.map((record) => nameOf(record[each.key]))).size > 1,
  );
  return varying.length ? (record) => varying.map((each) => nameOf(record[each.key])).join(", ") : undefined;
}
