// Numbers as people type them, in the notation of their locale.
import { region } from "../format.js";

export const TOO_LONG = "This number has too many digits to be sent exactly.";
const MAX_LENGTH = 400;
// Thousands, or the lakhs and crores of India.
const GROUPED = /^(?:[1-9]\d{0,2}([ ',.])\d{3}(?:\1\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})$/;
// Arabic, Persian, Devanagari and Bengali digits, which each count up from a zero.
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6];

const decimalMark = () => (new Intl.NumberFormat(region.locale).format(1.5).includes(",") ? "," : ".");

/**
 * Reads a typed number. Either decimal mark is understood where it cannot be grouping. The locale's own mark is always
 * decimal, so only the other one can be in doubt, as in "1,234" in English: that is a problem, unless `isWhole`.
 * @param {string} text
 * @param {boolean} [isWhole] Whether only a whole number is wanted.
 * @returns {{number: number} | {problem: string, exact?: bigint} | undefined} Undefined for a blank text. A problem is
 *   a sentence for the user, and `exact` is an integer that is too large for a number.
 */
export function parseTypedNumber(text, isWhole = false) {
  const typed = inAscii(text);
  if (!typed) return undefined;
  const match = typed.length <= MAX_LENGTH && /^([-+]?) ?([\d ',.]*\d[,.]?)(e[-+]?\d+)?$/i.exec(typed);
  if (!match) return { problem: "Enter a number." };
  const [, sign, digits, exponent = ""] = match;
  const [, whole, mark, fraction] = /^(.*)([,.])(\d*)$/.exec(digits) ?? [];
  const asGrouped = /^\d+$/.test(digits) || GROUPED.test(digits) ? digits.replace(/\D/g, "") : undefined;
  const isDecimal = mark && !whole.includes(mark) && (/^\d*$/.test(whole) || GROUPED.test(whole));
  const asDecimal = isDecimal ? `${whole.replace(/\D/g, "") || 0}.${fraction}` : undefined;

  let numeral = asDecimal ?? asGrouped;
  if (asDecimal && asGrouped) {
    // "1.000" where a whole number is wanted is a thousand to some, whatever their host says.
    const isOwnMark = mark === decimalMark();
    if (isOwnMark ? isWhole && !Number(fraction) : !isWhole) {
      const decimal = `${whole}${decimalMark()}${fraction}`.replace(/[,.]?0*$/, "");
      return { problem: `This can be read in two ways. Enter ${sign}${asGrouped} or ${sign}${decimal}.` };
    }
    if (!isOwnMark) numeral = asGrouped;
  }
  if (!numeral) return { problem: `Enter a number like 1234${isWhole ? "" : `${decimalMark()}5`}.` };

  const number = Number(sign + numeral + exponent);
  const integer = exponent ? undefined : /^0*(\d+)(?:\.0*)?$/.exec(numeral)?.[1];
  if (integer && integer !== String(Math.abs(number))) return { problem: TOO_LONG, exact: BigInt(sign + integer) };
  const isOutOfRange = !Number.isFinite(number) || (number === 0 && /[1-9]/.test(numeral));
  return isOutOfRange ? { problem: TOO_LONG } : { number };
}

/**
 * A number as the user would type it, which `parseTypedNumber` reads back exactly.
 * @param {number | bigint} number
 */
export const asTyped = (number) => String(number).replace(".", decimalMark());

/** @param {string} text */
function inAscii(text) {
  return text
    .normalize("NFKC")
    .replace(/[^ -~]/g, (character) => {
      const code = character.charCodeAt(0);
      const zero = ZEROS.find((each) => code >= each && code <= each + 9);
      return zero ? String(code - zero) : character;
    })
    .replace(/[−–]/g, "-")
    .replace(/[’٬]/g, "'")
    .replace("٫", decimalMark)
    .replace(/\p{Cf}/gu, "")
    .trim();
}
