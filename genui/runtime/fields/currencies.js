// Finds the currency of an amount, and whether a result counts money in minor units such as cents.

/** @import { Fields, Value } from "../readers/types.js" */
/** @import { Group } from "./groups.js" */
/** @import { Evidence } from "./types.js" */
import { holderOf } from "./groups.js";
import * as WORDS from "./vocabulary.js";

const ROWS_LOOKED_AT = 20;

/** @param {string} code */
export const currencyDigits = (code) =>
  Number(Object.entries(WORDS.CURRENCY_DIGITS).find(([, codes]) => codes.test(code))?.[0] ?? 2);

/** @param {Value | undefined} value */
const asCode = (value) => (typeof value === "string" && /^[a-z]{3}$/i.test(value) ? value.toUpperCase() : "");

/**
 * The keys that hold currency codes, each with the words that say which amount it is for: "settled" in "settled_currency".
 * @param {Group} group
 */
function currencyKeysOf({ keys, records }) {
  return keys.flatMap((key) => {
    const name = WORDS.wordsOf(key);
    if (!WORDS.CURRENCY_KEY.test(name) || !records.some((record) => asCode(record[key]))) return [];
    return { key, qualifiers: name.split(" ").filter((word) => !/^(?:currency|ccy|code|iso)$/.test(word)) };
  });
}

/**
 * @param {Evidence} evidence
 * @returns {{of: (record: Fields) => string, isOwn: boolean, isPerRow: boolean} | undefined} `isOwn` says that the
 *   currency is stated for this very field, which shows that the field is money.
 */
export function findCurrency({ name, note, group }) {
  const [code, otherCode] = name.match(WORDS.CURRENCY_CODE) ?? [];
  // Two codes, as in "eur_usd", name an exchange rate.
  if (otherCode) return undefined;
  const stated = code ?? WORDS.SAYS.currency.exec(note)?.[1].toLowerCase().match(WORDS.CURRENCY_CODE)?.[0];
  if (stated) return { of: () => stated.toUpperCase(), isOwn: true, isPerRow: false };

  const candidates = currencyKeysOf(group).sort((a, b) => b.qualifiers.length - a.qualifiers.length);
  /** @type {(words: string, qualifiers: string[]) => boolean} */
  const isFor = (words, qualifiers) => qualifiers.every((word) => words.split(" ").includes(word));
  const own = candidates.find(({ qualifiers }) => qualifiers.length && isFor(name, qualifiers));
  if (own) return { of: (record) => asCode(record[own.key]), isOwn: own.qualifiers.join(" ") === name, isPerRow: true };
  if (WORDS.OTHER_CURRENCY.test(name)) return undefined;

  /** @param {{key: string, qualifiers: string[]}} currency */
  const isUnclaimed = ({ key, qualifiers }) =>
    !WORDS.OTHER_CURRENCY.test(qualifiers.join(" ")) &&
    group.keys.every((other) => other === key || !isFor(WORDS.wordsOf(other), qualifiers));
  const shared =
    candidates.find(({ qualifiers }) => !qualifiers.length) ??
    (candidates.length === 1 && candidates.find(isUnclaimed));
  if (shared) return { of: (record) => asCode(record[shared.key]), isOwn: false, isPerRow: true };

  // An invoice states its currency once, for all of its lines.
  const outer =
    !candidates.length && group.parent && currencyKeysOf(group.parent).find((each) => !each.qualifiers.length);
  return outer ? { of: (record) => asCode(holderOf(record)?.[outer.key]), isOwn: false, isPerRow: true } : undefined;
}

/**
 * Whether these records follow a convention of payment APIs that counts in minor units: a lower-case currency code within
 * a record that has an `object` tag or a `livemode` flag, or a record under a key that ends in "money".
 * @param {Group} group
 */
export function usesMinorUnits(group) {
  if (/. money$/.test(WORDS.wordsOf(group.key)) && group.keys.join() === "amount,currency") return true;
  /** @type {Fields[]} */
  const records = [];
  for (let /** @type {Group | undefined} */ each = group; each; each = each.parent)
    records.push(...each.records.slice(0, ROWS_LOOKED_AT));
  return (
    records.some(({ currency }) => typeof currency === "string" && /^[a-z]{3}$/.test(currency)) &&
    records.some(
      ({ object, livemode }) =>
        typeof livemode === "boolean" || /^[a-z_.]+$/.test(typeof object === "string" ? object : ""),
    )
  );
}
