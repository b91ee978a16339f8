// Decides the unit, currency and scale of a measure, and how it combines. The evidence is the output schema, the fields
// beside it, its values and last its name.

/** @import { Value } from "../readers/types.js" */
/** @import { Evidence, FieldSettings, Meaning } from "./types.js" */
import { toText } from "../readers/values.js";
import { keysLike } from "./groups.js";
import { asMoney } from "./money.js";
import { findPartition, findUnit, mayBeMoney } from "./units.js";
import * as WORDS from "./vocabulary.js";

const QUANTITY_WORDS = [
  ...[
    WORDS.ADDS_UP,
    WORDS.NEVER_ADDS_UP,
    WORDS.ONLY_AVERAGES,
    WORDS.PLURAL,
    WORDS.QUANTITY,
    WORDS.MONEY,
    WORDS.UNIT_IN_NAME,
  ],
  ...Object.values(WORDS.DURATION_WORDS),
];
/** From 2001 to 2096, in seconds since 1970. No duration is that long. */
const UNIX_TIMES = [1e9, 4e9];

/** @type {(evidence: Evidence) => boolean} */
export const isNamedAsQuantity = ({ name }) => QUANTITY_WORDS.some((words) => words.test(name));

/** @type {(evidence: Evidence, settings: FieldSettings) => Meaning} */
export function meaningOfMeasure(evidence, settings) {
  const { name, values, group } = evidence;
  const { format, scale } = settings;
  const unitOf = settings.unit ? () => settings.unit ?? "" : findUnit(evidence);
  const [unit = "", ...otherUnits] = unitOf ? new Set(group.records.map(unitOf).filter(Boolean)) : [];
  const onlyUnit = otherUnits.length ? "" : unit;
  const [money, percent] = [asMoney(evidence, settings), asPercent(evidence, scale, onlyUnit)];
  const duration = asDuration(evidence, onlyUnit);
  const isFileSize =
    name === "size" &&
    !group.isQuery &&
    keysLike(group, WORDS.SIGN_OF_A_FILE).length > 0 &&
    values.every((value) => /^\d+$/.test(toText(value)));
  const isBytes =
    /^(?:B|bytes?)$/.test(onlyUnit) || (!unit && ((WORDS.BYTES.test(name) && !WORDS.RATE.test(name)) || isFileSize));
  /** @type {Meaning} */
  const number = { kind: "number", unitOf, currencyOf: unit || !mayBeMoney(name) ? undefined : money.currencyOf };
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
    WORDS.NEVER_ADDS_UP.test(name) ||
    [unit, ...otherUnits].some((each) => WORDS.UNIT_THAT_ONLY_AVERAGES.test(each)) ||
    (WORDS.ONLY_AVERAGES.test(name) && !WORDS.ENDS_AS_A_SUM.test(name)) ||
    (meaning.kind === "duration" && WORDS.TIME_TAKEN.test(name) && !WORDS.ADDS_UP.test(name));
  const isNumbered = WORDS.MAY_BE_NUMBERED.test(name) && values.every((value) => Number.isInteger(Number(value)));
  const isUnexplained = meaning === number && !format && !unit && !isNamedAsQuantity(evidence);
  return {
    ...meaning,
    combines: onlyAverages ? "average" : "sum",
    partitionOf: meaning.kind === "percent" ? undefined : findPartition(evidence),
    mayBeIdentifier: (isNumbered && !format) || (isUnexplained && (haveOneLength(values) || mayBeCodes(values))),
    needsScale: [...(money.needsScale ?? []), ...(percent.needsScale ?? [])],
  };
}

/**
 * A driver writes decimals all to one length, or without trailing zeros. So "345.10" beside "401.9" may be a code.
 * @param {Value[]} values
 */
export function mayBeCodes(values) {
  const fractions = values.flatMap((value) => toText(value).split(".")[1] ?? []);
  return fractions.some((digits) => /.0$/.test(digits)) && new Set(fractions.map(({ length }) => length)).size > 1;
}

/**
 * Identifiers and years all have about as many digits, which quantities seldom do.
 * @param {Value[]} values
 */
function haveOneLength(values) {
  const numerals = values.map(toText);
  return numerals.every((numeral) => /^\d{4,}$/.test(numeral) && numeral.length === numerals[0].length);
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
  // Values that are mostly below 1 may be fractions, whatever the field is called.
  const areMostlyLarge = !areSmall && numbers.filter((n) => n && Math.abs(n) <= 1).length * 2 <= numbers.length;
  const isSure = unit === "%" || (isInPoints ? areMostlyLarge || WORDS.SAYS.points.test(note) : isFraction);
  const needsScale = isSure || (areSmall && !isInPoints) ? [] : ["percent"];
  return { kind: "percent", isSure, divisorOf: () => (isInPoints ? 100 : 1), needsScale };
}

/** @type {(evidence: Evidence, unit: string) => Meaning | undefined} */
function asDuration({ name, values }, unit) {
  if (Object.hasOwn(WORDS.SECONDS_IN, unit)) return { kind: "duration", unitOf: () => unit };
  const [named] = Object.entries(WORDS.DURATION_WORDS).find(([, words]) => words.test(name)) ?? [];
  if (unit || !named || WORDS.NOT_A_DURATION.test(name)) return undefined;
  const seconds = values.map((value) => Number(value) * WORDS.SECONDS_IN[named]);
  if (seconds.every((each) => each > UNIX_TIMES[0] && each < UNIX_TIMES[1])) return undefined;
  return { kind: "duration", unitOf: () => named, unitInName: /(?: in)? \S+$/ };
}
