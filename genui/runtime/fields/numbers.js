// Formats the numbers of one column. Two that differ within 14 significant digits never look alike, and one that is not
// zero never looks like zero.

/** @import { Kind } from "./types.js" */
import { formatNumber } from "../format.js";
import { CURRENCY_DIGITS, SECONDS_IN } from "./vocabulary.js";

/** @typedef {number | bigint | string} Numeral Text keeps its own digits. */
/** @typedef {(numeral: Numeral, unit: string) => string} NumberWriter */

const SIGNIFICANT_DIGITS = 14;
const DIGITS_BELOW_ONE = 4;
const MAX_DECIMALS = 20;
const BYTE_UNITS = ["B", "kB", "MB", "GB", "TB", "PB", "EB"];

/** A column with at most `exact` decimals shows them all. Otherwise it is rounded to `rounded`, or as little as needed. */
const DECIMALS = {
  number: { exact: 6, rounded: 4 },
  money: { exact: 4, rounded: 2 },
  percent: { exact: 2, rounded: 2 },
};

/** @param {string} code */
export const currencyDigits = (code) =>
  Number(Object.entries(CURRENCY_DIGITS).find(([, codes]) => codes.test(code))?.[0] ?? 2);

/**
 * Drops the noise of binary fractions, such as the last digit of 0.30000000000000004.
 * @param {number} number
 */
export const withoutNoise = (number) =>
  Math.abs(number) >= 10 ** SIGNIFICANT_DIGITS ? Math.round(number) : Number(number.toPrecision(SIGNIFICANT_DIGITS));

/** @param {Numeral} numeral */
export function decimalsOf(numeral) {
  const [, fraction = "", exponent = 0] = /(?:\.(\d+))?(?:e(.+))?$/i.exec(String(numeral)) ?? [];
  return Math.max(0, fraction.length - Number(exponent));
}

/**
 * Rounds to some decimals, or for a number below 1 to some significant digits.
 * @type {(number: number, decimals: number, digitsBelowOne?: number) => number}
 */
export const roundTo = (number, decimals, digitsBelowOne = DIGITS_BELOW_ONE) =>
  Number(Math.abs(number) < 1 ? number.toPrecision(digitsBelowOne) : number.toFixed(decimals));

/**
 * @param {number[]} numbers Without noise.
 * @param {{exact: number, rounded: number}} decimals
 * @returns {{round: (number: number) => number, decimals?: number}} `decimals` is how many all fit in, if that is few.
 */
function roundingFor(numbers, { exact, rounded }) {
  const distinct = [...new Set(numbers)];
  const decimals = distinct.reduce((most, number) => Math.max(most, decimalsOf(number)), 0);
  if (decimals <= exact) return { round: (number) => number, decimals };
  for (let extra = 0; extra < SIGNIFICANT_DIGITS; extra++) {
    /** @param {number} number */
    const round = (number) => withoutNoise(roundTo(number, rounded + extra, DIGITS_BELOW_ONE + extra));
    if (new Set(distinct.map(round)).size === distinct.length) return { round };
  }
  return { round: (number) => number };
}

/** @type {(numeral: Numeral, leastDecimals?: number, options?: Intl.NumberFormatOptions) => string} */
function write(numeral, leastDecimals = 0, options = {}) {
  const decimals = Math.max(decimalsOf(numeral), leastDecimals);
  if (decimals > MAX_DECIMALS) return [numeral, options.currency].join(" ").trim();
  return formatNumber(numeral || 0, { ...options, minimumFractionDigits: decimals, maximumFractionDigits: decimals });
}

/** @type {(text: string, unit: string) => string} */
export const withUnit = (text, unit) => (!unit ? text : /^(?:%|°)$/.test(unit) ? text + unit : `${text}\u00a0${unit}`);

/**
 * @param {Kind} kind
 * @param {number[]} numbers All of the column's, as `Field.number` gives them.
 * @param {boolean} linesUp Whether to give each number as many decimals, which would falsify a code or a release.
 * @returns {NumberWriter}
 */
export function numberWriter(kind, numbers, linesUp) {
  if (kind === "bytes") return bytesWriter(numbers);
  const factor = kind === "percent" ? 100 : 1;
  const limits = kind === "money" || kind === "percent" ? DECIMALS[kind] : DECIMALS.number;
  const column = numbers.map((number) => withoutNoise(number * factor));
  // A plain number by itself has nothing to line up with, and so no reason to be rounded.
  const isAlone = kind === "number" && column.length === 1;
  const { round, decimals } = roundingFor(column, isAlone ? { ...limits, exact: Infinity } : limits);

  /** @param {Numeral} numeral */
  function rounded(numeral) {
    const isExact = typeof numeral !== "number" && !/e/i.test(String(numeral)) && decimalsOf(numeral) <= limits.exact;
    return isExact && factor === 1 ? numeral : round(withoutNoise(Number(numeral) * factor));
  }
  return (numeral, unit) => {
    const shown = rounded(numeral);
    if (kind === "percent") return writePercent(Number(shown));
    if (kind === "duration") return writeDuration(Number(shown), unit);
    if (kind !== "money") return withUnit(write(shown, linesUp ? decimals : 0), unit);
    const amount = typeof shown === "string" ? shown.replace(/\.0+$|(?<=\.\d*[1-9])0+$/, "") : shown;
    if (/^\p{Sc}$/u.test(unit)) return write(amount, 2).replace(/(?=\d)/, () => unit);
    if (!/^[A-Z]{3}$/.test(unit)) return withUnit(write(amount, 2), unit);
    return write(amount, currencyDigits(unit), { style: "currency", currency: unit });
  };
}

/** @param {number} points */
function writePercent(points) {
  const decimals = decimalsOf(points);
  if (decimals > MAX_DECIMALS) return `${points}%`;
  // Given as text, the fraction is not rounded again on its way back to points.
  const [digits, exponent] = points.toExponential().split("e");
  const options = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return formatNumber(`${digits}e${Number(exponent) - 2}`, { style: "percent", ...options });
}

/**
 * A size in the largest decimal unit that it fills.
 * @type {(bytes: number, digits?: number) => string}
 */
export function writeBytes(bytes, digits = 3) {
  const size = Number(bytes.toPrecision(digits));
  const power = BYTE_UNITS.findLastIndex((_, index) => Math.abs(size) >= 1000 ** index);
  return power > 0
    ? withUnit(write(withoutNoise(size / 1000 ** power)), BYTE_UNITS[power])
    : withUnit(write(size), "B");
}

/**
 * If two sizes would look alike in larger units, the whole column is in bytes.
 * @type {(numbers: number[]) => NumberWriter}
 */
function bytesWriter(numbers) {
  const areApart = new Set(numbers.map((bytes) => bytes.toPrecision(3))).size === new Set(numbers).size;
  const inBytes = numberWriter("number", numbers, false);
  return (numeral) => (areApart ? writeBytes(Number(numeral)) : inBytes(numeral, "B"));
}

/**
 * "250 ms", "1.25 s" or "1 h 2 min 3.5 s". No digit is lost.
 * @type {(number: number, unit: string) => string}
 */
function writeDuration(number, unit) {
  const size = SECONDS_IN[unit];
  const seconds = withoutNoise(Math.abs(number) * size);
  if (size > 1 || seconds < 1) return withUnit(write(number), unit === "us" ? "µs" : unit);
  const whole = Math.floor(seconds);
  const parts = {
    d: Math.floor(whole / SECONDS_IN.d),
    h: Math.floor(whole / SECONDS_IN.h) % 24,
    min: Math.floor(whole / SECONDS_IN.min) % 60,
    s: Number((seconds % 60).toFixed(decimalsOf(seconds))),
  };
  const written = Object.entries(parts).flatMap(([name, amount]) => (amount ? withUnit(write(amount), name) : []));
  return (number < 0 ? "-" : "") + written.join(" ");
}
