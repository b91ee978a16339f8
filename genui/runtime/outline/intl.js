// As much of Intl as the formats need, in English and UTC. The embedded engine has none, and knows no user's region.

import { currencyDigits } from "../fields/numbers.js";

const MONTHS = "January February March April May June July August September October November December".split(" ");
/** @type {Record<string, string>} */
const SYMBOLS = { USD: "$", EUR: "€", GBP: "£", JPY: "¥", INR: "₹" };

/** @type {(value: number | bigint | string, options: Intl.NumberFormatOptions) => string} */
function writeNumber(value, options) {
  const code = options.currency?.toUpperCase() ?? "";
  const cents = code ? currencyDigits(code) : undefined;
  const least = options.minimumFractionDigits ?? cents ?? 0;
  const [sign, digits, wholeLength] = digitsOf(value);
  const point = wholeLength + (options.style === "percent" ? 2 : 0);
  const significant = options.maximumSignificantDigits;
  const most = significant ? Math.max(significant - point, 0) : (options.maximumFractionDigits ?? cents ?? 3);
  const kept = point + most < 0 ? "0" : "0" + digits.padEnd(point + most + 1, "0").slice(0, point + most + 1);
  const rounded = String((BigInt(kept) + 5n) / 10n).padStart(most + 1, "0");
  const whole = rounded.slice(0, rounded.length - most).replace(/\B(?=(?:\d{3})+$)/g, ",");
  const fraction = rounded
    .slice(rounded.length - most)
    .replace(/0+$/, "")
    .padEnd(least, "0");
  const symbol = code && (SYMBOLS[code] ?? `${code}\u00a0`);
  return sign + symbol + whole + (fraction && `.${fraction}`) + (options.style === "percent" ? "%" : "");
}

/**
 * The sign, the digits from the first that is not zero, and how many of those stand before the point.
 * @type {(value: number | bigint | string) => [string, string, number]}
 */
function digitsOf(value) {
  const [, sign, whole, fraction = "", exponent = "0"] = /^(-?)(\d+)(?:\.(\d+))?(?:e(.+))?$/i.exec(String(value)) ?? [];
  const digits = (whole + fraction).replace(/^0+/, "");
  return [sign, digits, digits ? digits.length - fraction.length + Number(exponent) : 0];
}

/** @type {(time: number, options: Intl.DateTimeFormatOptions) => string} */
function writeTime(time, { dateStyle, timeStyle, month, fractionalSecondDigits }) {
  const date = new Date(time);
  const [name, year] = [MONTHS[date.getUTCMonth()], date.getUTCFullYear()];
  if (!dateStyle && timeStyle) return date.toISOString().slice(-13, -5);
  if (!dateStyle && !fractionalSecondDigits)
    return (month ? `${month === "long" ? name : name.slice(0, 3)} ` : "") + year;
  const clock = date.toISOString().slice(-13, fractionalSecondDigits ? -1 : timeStyle === "short" ? -8 : -5);
  return (
    `${name.slice(0, 3)} ${date.getUTCDate()}, ${year}` + (timeStyle || fractionalSecondDigits ? `, ${clock}` : "")
  );
}

/** @param {string} text */
const sortKey = (text) =>
  text
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/\d+/g, (digits) => digits.padStart(24, "0"));

/** @param {(value: any, options: any) => string} write */
const formatOf = (write) =>
  /** @type {(locale: unknown, options?: object) => object} */
  function (_, options = {}) {
    return { format: (/** @type {unknown} */ value) => write(value, options) };
  };

export const plainIntl = {
  NumberFormat: formatOf(writeNumber),
  DateTimeFormat: formatOf(writeTime),
  Collator: function () {
    /** @type {(a: string, b: string) => number} */
    const compare = (a, b) => Number(sortKey(a) > sortKey(b)) - Number(sortKey(a) < sortKey(b));
    return { compare };
  },
};
