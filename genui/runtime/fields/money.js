// Decides whether a measure is money, in which currency, and whether it is counted in minor units such as cents.

/** @import { Fields, Value } from "../readers/types.js" */
/** @import { Group } from "./groups.js" */
/** @import { Evidence, FieldSettings, Meaning } from "./types.js" */
import { isRecord, toText } from "../readers/values.js";
import { holderOf, keysLike } from "./groups.js";
import { currencyDigits, decimalsOf } from "./numbers.js";
import * as WORDS from "./vocabulary.js";

const ROWS_LOOKED_AT = 20;
const OWN_CODE = /^(?:asset|coin|code)$/;

/**
 * What a field means if it is money. `isSure` says whether the evidence shows that it is.
 * @type {(evidence: Evidence, settings: FieldSettings) => Meaning & {isSure: boolean}}
 */
export function asMoney(evidence, { format, currency, scale }) {
  const { key, name, note, values, group } = evidence;
  const found = findCurrency(evidence);
  const isMixed = found && new Set(group.records.map(found.of).filter(Boolean)).size > 1;
  // A spec's currency cannot make one of amounts that each state their own.
  const currencyOf = currency && !isMixed ? () => currency : found?.of;
  const subject = name.replace(WORDS.CURRENCY_CODE, "").trim().replace(/ +/g, " ");
  const isPayment = WORDS.PAYMENT_AMOUNT.test(name) && usesMinorUnits(group);
  // A service may write the amount out beside it, which shows its scale.
  const isWrittenOut = group.records
    .slice(0, ROWS_LOOKED_AT)
    .every(
      (record) =>
        toText(record[`formatted_${key}`]).replace(/^\D+|,|\.00$/g, "") === toText(record[key]) && record[key],
    );
  const isAmount =
    isPayment ||
    isWrittenOut ||
    (/^balances?$/.test(group.key) && /^(?:available|current|limit)$/.test(name)) ||
    [subject, subject.replace(WORDS.TRAILING_QUALIFIERS, "")].some((words) => WORDS.MONEY.test(words)) ||
    (key === "value" && group.keys.length === 2) ||
    WORDS.SAYS.minorUnits.test(note) ||
    Boolean(found?.isOwn);
  const isOther =
    WORDS.NOT_MONEY.test(name.replace(/ (?:per .*|minor units)$/, "")) || WORDS.SAYS.otherScale.test(note);
  const areWhole = values.every((value) => !decimalsOf(toText(value)));
  const areCents = values.every((value) => Math.abs(Number(value) - Number(Number(value).toFixed(2))) < 1e-6);
  const isMicros = areWhole && WORDS.MICROS.test(name);
  const isStated = WORDS.MINOR_UNITS.test(name) || WORDS.SAYS.minorUnits.test(note);
  const isMajor = !areWhole || isWrittenOut || WORDS.SAYS.majorUnits.test(note) || Boolean(found && !found.isPerRow);
  const isByConvention = !isMajor && isPayment;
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
    currencyOf: (isOther || !(isAmount || found?.isPerRow)) && format !== "money" ? undefined : currencyOf,
    divisorOf,
    needsScale: found && !hasScale ? ["money"] : [],
    unitInName: isMinor || isMicros ? / (?:in )?(?:cents|pence|minor(?: units)?|micros)$/i : undefined,
  };
}

/** @param {Value | undefined} value */
function asCode(value) {
  const code = isRecord(value) ? (value.code ?? value.value) : value;
  return typeof code === "string" && /^(?:[a-z]{3}|[A-Z]{3,5}|\p{Sc})$/u.test(code) ? code.toUpperCase() : "";
}

/**
 * The keys that hold currency codes, each with the words that say which amount it is for: "settled" in "settled_currency".
 * @param {Group} group
 */
function currencyKeysOf(group) {
  return keysLike(group, WORDS.CURRENCY_KEY).flatMap(({ key, name }) => {
    if (!group.records.some((record) => asCode(record[key]))) return [];
    return {
      key,
      qualifiers: name.split(" ").filter((word) => !WORDS.CURRENCY_KEY.test(word) && !/^(?:code|iso|ref)$/.test(word)),
    };
  });
}

/**
 * @param {Evidence} evidence
 * @returns {{of: (record: Fields) => string, isOwn: boolean, isPerRow: boolean} | undefined} `isOwn` says that the
 *   currency is stated for this very field, which shows that the field is money.
 */
function findCurrency({ name, note, group }) {
  const [code, otherCode] = name.match(WORDS.CURRENCY_CODE) ?? [];
  // Two codes, as in "eur_usd" or "usd_try", name an exchange rate.
  if (
    otherCode ||
    (code && /^(?!fee|tax|net|tip|avg|sum|min|max)\w{3} (?!fee|tax|net|tip|avg|sum|min|max)\w{3}$/.test(name))
  )
    return undefined;
  const stated = code ?? WORDS.SAYS.currency.exec(note)?.[1].toLowerCase().match(WORDS.CURRENCY_CODE)?.[0];
  if (stated)
    return { of: () => stated.toUpperCase(), isOwn: !code || WORDS.PLAINLY_A_CURRENCY.test(name), isPerRow: false };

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
  const hasOwnCodes = keysLike(group, OWN_CODE).some(({ key }) => /^[A-Z]{3}$/.test(toText(group.records[0][key])));
  const outer =
    !candidates.length &&
    !hasOwnCodes &&
    group.key !== "metadata" &&
    group.parent &&
    currencyKeysOf(group.parent).find((each) => !each.qualifiers.length);
  return outer ? { of: (record) => asCode(holderOf(record)?.[outer.key]), isOwn: false, isPerRow: true } : undefined;
}

/**
 * Whether these records follow a convention of payment APIs that counts in minor units: a lower-case currency code within
 * a record that has an `object` tag or a `livemode` flag, or a record under a key that ends in "money".
 * @param {Group} group
 */
function usesMinorUnits(group) {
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
