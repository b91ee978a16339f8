// Decides the unit, currency and scale of a measure, and how it combines. The evidence is the output schema, the fields
// beside it, its values and last its name.

/** @import { Fields, Value } from "../readers/types.js" */
/** @import { Evidence, FieldSettings, Meaning } from "./types.js" */
import { fieldOf, toText } from "../readers/values.js";
import { currencyDigits, findCurrency, usesMinorUnits } from "./currencies.js";
import { holderOf } from "./groups.js";
import { decimalsOf } from "./numbers.js";
import * as WORDS from "./vocabulary.js";

const MAX_UNIT_LENGTH = 12;

/** @type {(evidence: Evidence) => boolean} */
export const isNamedAsQuantity = ({ name }) =>
  [WORDS.ADDS_UP, WORDS.ONLY_AVERAGES, WORDS.QUANTITY, WORDS.MONEY, WORDS.UNIT_IN_NAME].some((words) =>
    words.test(name),
  ) || Object.values(WORDS.DURATION_WORDS).some((words) => words.test(name));

/** @type {(evidence: Evidence, settings: FieldSettings) => Meaning} */
export function meaningOfMeasure(evidence, settings) {
  const { name, values, group } = evidence;
  const { format, scale } = settings;
  const unitOf = settings.unit ? () => settings.unit ?? "" : findUnit(evidence);
  const [unit = "", ...otherUnits] = unitOf ? new Set(group.records.map(unitOf).filter(Boolean)) : [];
  const onlyUnit = otherUnits.length ? "" : unit;
  const [money, percent] = [asMoney(evidence, settings), asPercent(evidence, scale, onlyUnit)];
  const duration = asDuration(name, onlyUnit);
  const isBytes = /^(?:B|bytes?)$/.test(onlyUnit) || (!unit && WORDS.BYTES.test(name) && !WORDS.RATE.test(name));
  /** @type {Meaning} */
  const number = { kind: "number", unitOf, currencyOf: unit ? undefined : money.currencyOf };
  /** @type {Record<string, Meaning>} */
  const byFormat = {
    money,
    percent,
    number,
    bytes: { kind: "bytes", unitInName: / (?:in )?bytes$/i },
    duration: duration ?? number,
  };
  const guesses = { percent: percent.isSure, money: money.isSure && !unit, bytes: isBytes, duration };
  const byScale = { major: "money", minor: "money", fraction: "percent", points: "percent" }[scale ?? ""];
  const meaning = byFormat[format ?? byScale ?? Object.entries(guesses).find(([, isSure]) => isSure)?.[0] ?? "number"];

  const onlyAverages =
    meaning.kind === "percent" ||
    WORDS.ONLY_AVERAGES.test(name) ||
    [unit, ...otherUnits].some((each) => WORDS.UNIT_THAT_ONLY_AVERAGES.test(each)) ||
    (meaning.kind === "duration" && !WORDS.ADDS_UP.test(name));
  const isUnexplained = meaning === number && !format && !unit && !isNamedAsQuantity(evidence);
  return {
    ...meaning,
    combines: onlyAverages ? "average" : "sum",
    mayBeIdentifier: isUnexplained && haveOneLength(values),
    needsScale: [...(money.needsScale ?? []), ...(percent.needsScale ?? [])],
  };
}

/**
 * Identifiers and years all have about as many digits, which quantities seldom do.
 * @param {Value[]} values
 */
function haveOneLength(values) {
  const numerals = values.map(toText);
  return numerals.every((numeral) => /^\d{4,}$/.test(numeral) && numeral.length === numerals[0].length);
}

/** @type {(evidence: Evidence, settings: FieldSettings) => Meaning & {isSure: boolean}} */
function asMoney(evidence, { format, currency, scale }) {
  const { key, name, note, values, group } = evidence;
  const found = findCurrency(evidence);
  const isMixed = found && new Set(group.records.map(found.of).filter(Boolean)).size > 1;
  // A spec's currency cannot make one of amounts that each state their own.
  const currencyOf = currency && !isMixed ? () => currency : found?.of;
  const subject = name.replace(WORDS.CURRENCY_CODE, "").trim().replace(/ +/g, " ");
  const isAmount =
    [subject, subject.replace(WORDS.TRAILING_QUALIFIERS, "")].some((words) => WORDS.MONEY.test(words)) ||
    (key === "value" && group.keys.length === 2) ||
    WORDS.SAYS.minorUnits.test(note) ||
    Boolean(found?.isOwn);
  const isOther = WORDS.NOT_MONEY.test(name.replace(/ (?:per .*|minor units)$/, ""));
  const areWhole = values.every((value) => !decimalsOf(toText(value)));
  const areCents = values.every((value) => Math.abs(Number(value) - Number(Number(value).toFixed(2))) < 1e-6);
  const isMicros = areWhole && WORDS.MICROS.test(name);
  const isStated = WORDS.MINOR_UNITS.test(name) || WORDS.SAYS.minorUnits.test(note);
  const isMajor = !areWhole || WORDS.SAYS.majorUnits.test(note) || Boolean(found?.isOwn && !found.isPerRow);
  const isByConvention = !isMajor && usesMinorUnits(group);
  const isMinor = scale ? scale === "minor" : isStated || isByConvention;

  /** @param {Fields} record */
  function divisorOf(record) {
    if (!scale && isMicros) return 1e6;
    const code = currencyOf?.(record) ?? "";
    if (isMinor && !scale && !isStated && WORDS.DISPUTED_MINOR_UNIT.test(code)) return null;
    return isMinor ? 10 ** currencyDigits(code) : 1;
  }
  const hasScale = isMinor || isMicros || isMajor;
  const looksLikeMoney = currencyOf ? hasScale : !areWhole && !isStated && areCents;
  return {
    kind: "money",
    isSure: isAmount && !isOther && looksLikeMoney,
    currencyOf: isOther && format !== "money" ? undefined : currencyOf,
    divisorOf,
    needsScale: found && !hasScale ? ["money"] : [],
    unitInName: isMinor || isMicros ? / (?:in )?(?:cents|pence|minor(?: units)?|micros)$/i : undefined,
  };
}

/** @type {(evidence: Evidence, scale: string | undefined, unit: string) => Meaning & {isSure: boolean}} */
function asPercent({ name, note, values }, scale, unit) {
  const numbers = values.map(Number);
  const areSmall = numbers.every((number) => Math.abs(number) <= 1);
  const saysFraction = WORDS.SAYS.fraction.test(note);
  const saysPoints = !saysFraction && (unit === "%" || WORDS.SAYS.percent.test(note));
  const isNamed = WORDS.PERCENT.test(name);
  const isInPoints = scale ? scale === "points" : saysPoints || (isNamed && !saysFraction);
  const isRate = WORDS.FRACTION.test(name) && numbers.every((n) => n >= 0) && !numbers.every(Number.isInteger);
  const isFraction = areSmall && (saysFraction ? isNamed || isRate || WORDS.SAYS.percent.test(note) : isRate);
  // Values that are all below 1 may be fractions, whatever the field is called.
  const isSure = unit === "%" || (isInPoints ? !areSmall || /\b100\b/.test(note) : isFraction);
  const needsScale = isSure || (areSmall && !isInPoints) ? [] : ["percent"];
  return { kind: "percent", isSure, divisorOf: () => (isInPoints ? 100 : 1), needsScale };
}

/** @type {(name: string, unit: string) => Meaning | undefined} */
function asDuration(name, unit) {
  if (Object.hasOwn(WORDS.SECONDS_IN, unit)) return { kind: "duration", unitOf: () => unit };
  const [named] = Object.entries(WORDS.DURATION_WORDS).find(([, words]) => words.test(name)) ?? [];
  if (unit || !named || WORDS.NOT_A_DURATION.test(name)) return undefined;
  return { kind: "duration", unitOf: () => named, unitInName: /(?: in)? \S+$/ };
}

/**
 * A unit that the result or its schema states: beside the field, in a table of units, or in the field's description.
 * @type {(evidence: Evidence) => ((record: Fields) => string) | undefined}
 */
function findUnit({ key, name, note, group }) {
  /** @param {Value | undefined} text */
  const asUnit = (text) =>
    typeof text === "string" && text.length <= MAX_UNIT_LENGTH && !WORDS.NOT_A_UNIT.test(text) ? text.trim() : "";
  /** @type {(keys: string[] | undefined, test: (words: string) => boolean) => string[]} */
  const keysLike = (keys = [], test) => keys.filter((each) => test(WORDS.wordsOf(each)));
  /** @type {(owner: string) => (words: string) => boolean} */
  const namesUnitOf = (owner) => (words) => words === `${owner} unit` || words === `${owner} units`;
  const isPlainUnit = (/** @type {string} */ words) => WORDS.UNIT_KEY.test(words);
  const takesPlainUnit = WORDS.TAKES_ROW_UNIT.test(name);
  const [own, around] = [group.keys, group.parent?.keys];
  const tablesAround = [...keysLike(around, namesUnitOf(WORDS.wordsOf(group.key))), ...keysLike(around, isPlainUnit)];

  /** @type {((record: Fields) => Value | undefined)[]} */
  const lookups = [
    ...keysLike(own, namesUnitOf(name)).map((each) => (/** @type {Fields} */ record) => record[each]),
    ...keysLike(own, isPlainUnit).map((each) => (/** @type {Fields} */ record) => inTable(record[each])),
    ...tablesAround.map((each) => (/** @type {Fields} */ record) => inTable(holderOf(record)?.[each])),
  ];
  /** @param {Value | undefined} units One unit, or a record of them by field. */
  function inTable(units) {
    return typeof units === "string" ? takesPlainUnit && units : fieldOf(units, key);
  }
  const lookup = lookups.find((each) => group.records.some((record) => asUnit(each(record))));
  if (lookup) return (record) => asUnit(lookup(record));
  const stated = /\bunit: (\S+)/.exec(note)?.[1] ?? WORDS.UNIT_PHRASES.find(({ pattern }) => pattern.test(note))?.unit;
  return asUnit(stated) ? () => asUnit(stated) : undefined;
}
