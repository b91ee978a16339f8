// Reads quantities that arrive as text, such as "$1,200.00", "900 MB" or "2d4h", so that they sort and filter by size.
// They are still shown as they arrived.

import { NO_VALUE, SIZE } from "./vocabulary.js";

/** @typedef {(text: string) => number | null} QuantityParser */

const SHARE_OF_QUANTITIES = 0.7;
const NUMBER = String.raw`\d[\d.,'’\u00a0\u202f]*(?: \d{3}[\d.,]*)*|\.\d+`;
const CURRENCY = String.raw`[A-Z]{0,2}\p{Sc}|[A-Z]{3}|kr\.?|zł|R[ps]\.?`;
const AMOUNT = new RegExp(`^[<>~]?([-+−(]?) ?(${CURRENCY})?\\s?([-−]?)(${NUMBER})\\s?(\\D{0,12}?)(-|\\))?$`, "u");
const IS_CURRENCY = new RegExp(`^(?:${CURRENCY})$`, "u");
const DECIMAL_COMMA = /,(?:\d{1,2}|\d{4,})(?![\d,])|\.\d{3}[,.]\d|(?<![\d,.])0,\d/;
const DURATION_PART = /(\d+(?:[.,]\d+)*|\ban?(?= ))\s?([a-zµ]+),?\s*/gi;

/** @type {(names: string, step: number) => [RegExp, number][]} */
const powers = (names, step) =>
  names.split(" ").map((name, power) => [new RegExp(`^(?:${name})$`, "i"), step ** power]);

const BYTES = [...powers("|b|bytes? kb? mb? gb? tb? pb?", 1000), ...powers("b kib? mib? gib? tib? pib?", 1024)];
const COUNTS = powers("|each k|thousand m|mm|million b|bn|billion t|trillion", 1000);
const MASSES = powers("mg g kg t", 1000);
/** @type {[RegExp, number][]} */
const LENGTHS = [...powers("mm m km", 1000), [/^cm$/, 10]];
/** @type {[RegExp, number][]} */
const SECONDS = [
  [/^ns$/, 1e-9],
  [/^[uµ]s$/, 1e-6],
  [/^(?:ms|milliseconds?)$/, 1e-3],
  [/^(?:s|secs?|seconds?)$/, 1],
  [/^(?:m|mins?|minutes?)$/, 60],
  [/^(?:h|hrs?|hours?)$/, 3600],
  [/^(?:d|days?)$/, 86_400],
  [/^(?:w|wks?|weeks?)$/, 604_800],
  [/^(?:mo|months?)$/, 2_629_800],
  [/^(?:y|yrs?|years?)$/, 31_557_600],
];

/** @type {(table: [RegExp, number][], unit: string) => number | undefined} */
const factorIn = (table, unit) => table.find(([pattern]) => pattern.test(unit))?.[1];

/**
 * @param {(unit: string) => number | undefined} factorOf
 * @param {boolean} hasDecimalComma
 * @returns {QuantityParser}
 */
const amountParser = (factorOf, hasDecimalComma) => (text) => {
  const [, sign, , innerSign, digits, unit, end] = AMOUNT.exec(text.trim()) ?? [];
  const factor = digits && factorOf(unit.trim());
  if (!factor) return null;
  const plain = hasDecimalComma ? digits.replace(/[^\d,]/g, "").replace(",", ".") : digits.replace(/[^\d.]/g, "");
  const isNegative = /[-−]/.test(sign + innerSign + (end ?? "")) || (sign === "(" && end === ")");
  return Number.isNaN(Number(plain)) ? null : Number(plain) * factor * (isNegative ? -1 : 1);
};

/** @type {QuantityParser} In bytes. */
export const parseBytes = (text) => amountParser((unit) => factorIn(BYTES, unit), DECIMAL_COMMA.test(text))(text);

/** @type {QuantityParser} In seconds. A time in the future, as in "in 2 days", counts as a negative age. */
export function parseDuration(text) {
  const clock = /^(?:(\d+):)?(\d+):(\d\d(?:\.\d+)?)$/.exec(text);
  if (clock) return (Number(clock[1] ?? 0) * 60 + Number(clock[2])) * 60 + Number(clock[3]);
  const [, hour, minute, half] = /^(\d\d?):(\d\d) ?([ap])m$/i.exec(text) ?? [];
  if (half) return ((Number(hour) % 12) + (/p/i.test(half) ? 12 : 0)) * 3600 + Number(minute) * 60;
  if (/^(?:just )?now$/i.test(text)) return 0;
  const [, future, parts] = /^(in |-)?(?:(?:up )?about |up |P(?=\d+[DW]|T))?(.*?)(?: ago)?$/i.exec(text.trim()) ?? [];
  let seconds = 0;
  const rest = parts?.replace(/(?<=^|D)T(?=\d)/, "").replace(DURATION_PART, (_, amount, unit) => {
    seconds +=
      (/^a/i.test(amount) ? 1 : Number(amount.replace(/,(?=\d{3}\b)/g, "").replace(",", "."))) *
      (factorIn(SECONDS, unit.toLowerCase()) ?? NaN);
    return "";
  });
  return !parts || rest || Number.isNaN(seconds) ? null : future ? -seconds : seconds;
}

/**
 * The parser that reads a column's texts, if there is one. A few texts may be words, such as "n/a" or "Contact us".
 * @param {string} name The field's name, as words.
 * @param {string[]} sample
 * @returns {QuantityParser | undefined}
 */
export function quantityParserFor(name, sample) {
  const texts = sample.filter((text) => /\d|^an? |now$/i.test(text));
  const stated = sample.filter((text) => !NO_VALUE.test(text));
  if (!texts.length || texts.length < stated.length * SHARE_OF_QUANTITIES || texts.some((text) => text.length > 40))
    return undefined;
  // Prices do not all have three decimals, so in "1.200 €" beside "950 €" the dot groups thousands.
  const dotsGroup = texts.every((text) => /€|Rp|kr/.test(text) && !/\.(?!\d{3}(?!\d))\d|\b0\./.test(text));
  const hasDecimalComma =
    (texts.some((text) => DECIMAL_COMMA.test(text)) || (dotsGroup && !texts.some((text) => text.includes(",")))) &&
    !texts.some((text) => /,\d{3}\.\d/.test(text));
  const commonUnit = AMOUNT.exec(texts[0].trim())?.[5].trim();
  /** @param {(unit: string) => number | undefined} factorOf */
  const amounts = (factorOf) => amountParser(factorOf, hasDecimalComma);
  const [bytes, masses, lengths] = [BYTES, MASSES, LENGTHS].map((table) => amounts((unit) => factorIn(table, unit)));
  const sameUnit = amounts((unit) => (unit === commonUnit || !unit ? 1 : undefined));
  const counts = amounts((unit) => (IS_CURRENCY.test(unit) ? 1 : factorIn(COUNTS, unit.replace(/\s?\p{Sc}$/u, ""))));
  // "2B" is two bytes in a column of sizes, and two billion in any other. A small "m" is minutes before it is millions.
  const hasMillions = texts.some((text) => /\dM$/.test(text)) && !texts.some((text) => text[0] === "P");
  const parsers = [
    ...(SIZE.test(name) || texts.some((text) => /\d\s?[kmgt](?:i|i?b)$/i.test(text)) ? [bytes] : []),
    ...(hasMillions ? [] : [parseDuration]),
    ...[sameUnit, masses, lengths, counts, bytes],
  ];
  return parsers.find((parse) => texts.every((text) => parse(text) !== null));
}
