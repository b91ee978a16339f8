// Decides whether a measure is money, in which currency, and whether it is counted in minor units such as cents.

/** @import { Fields, Value } from "../readers/types.js" */
/** @import { Group } from "./groups.js" */
/** @import { Evidence, FieldSettings, Meaning } from "./types.js" */
import { toTime } from "../readers/times.js";
import { isRecord, spellingOf, toText } from "../readers/values.js";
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
  const shownDivisor = divisorShownFor(key, group);
  const isAmount =
    isPayment ||
    Boolean(shownDivisor) ||
    (/^balances?$/.test(group.key) && /^(?:available|current|limit)$/.test(name)) ||
    [subject, subject.replace(WORDS.TRAILING_QUALIFIERS, "")].some((words) => WORDS.MONEY.test(words)) ||
    (key === "value" && (group.keys.length === 2 || WORDS.MONEY.test(WORDS.wordsOf(group.key)))) ||
    name === "currency value" ||
    WORDS.SAYS.minorUnits.test(note) ||
    Boolean(found?.isOwn);
  const isOther =
    WORDS.NOT_MONEY.test(name.replace(/ (?:per .*|minor units)$/, "")) || WORDS.SAYS.otherScale.test(note);
  const areWhole = values.every((value) => !decimalsOf(toText(value)));
  const areCents = values.every((value) => Math.abs(Number(value) - Number(Number(value).toFixed(2))) < 1e-6);
  const isMicros = areWhole && WORDS.MICROS.test(name);
  const isStated = WORDS.MINOR_UNITS.test(name) || WORDS.SAYS.minorUnits.test(note);
  const isMajor =
    !areWhole ||
    Boolean(shownDivisor) ||
    WORDS.SAYS.majorUnits.test(note) ||
    Boolean(
      found &&
      (!found.isPerRow || (!isPayment && showsMajorUnits(found.isInherited ? (group.parent ?? group) : group))),
    );
  const isByConvention = !isMajor && isPayment;
  const isMinor = scale ? scale === "minor" : isStated || isByConvention;

  /** @param {Fields} record */
  function divisorOf(record) {
    if (!scale && isMicros) return 1e6;
    if (!scale && shownDivisor) return shownDivisor;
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

/**
 * By what to divide an amount, if every record shows the same: it states that, or it also writes the amount out.
 * @type {(key: string, group: Group) => number | undefined}
 */
function divisorShownFor(key, group) {
  const [[divisor], [places]] = [WORDS.DIVISOR, WORDS.DECIMAL_PLACES].map((names) => keysLike(group, names));
  const isAmountOfRecord = /^(?:amount|value)$/.test(key) && keysLike(group, WORDS.CURRENCY_KEY).length > 0;
  /** @param {Fields} record */
  function divisorIn(record) {
    if (isAmountOfRecord && (divisor || places))
      return divisor ? Number(record[divisor.key]) : 10 ** Number(record[places.key]);
    const written = toText(record[`formatted_${key}`] ?? record[`${key}_formatted`] ?? null);
    const [, numeral = ""] = /^-?[A-Z]{0,3} ?\p{Sc}([\d,]+(?:\.\d\d)?)(?: |$)/u.exec(written) ?? [];
    return Math.round(Math.abs(Number(record[key])) / Number(numeral.replaceAll(",", "")));
  }
  const some = group.records.slice(0, ROWS_LOOKED_AT).filter((record) => Number(record[key]));
  const [found, other] = new Set(some.map(divisorIn));
  return other === undefined && /^10*$/.test(String(found)) ? found : undefined;
}

/**
 * Beside nothing but an amount, a "code" is that of a currency.
 * @type {(key: string, siblings: string[]) => boolean}
 */
export const isCurrencyKey = (key, siblings) =>
  WORDS.CURRENCY_KEY.test(WORDS.wordsOf(key)) || (key === "code" && siblings.join() === "amount,code");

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
  const hasBareCode = isCurrencyKey("code", group.keys);
  return keysLike(group, hasBareCode ? OWN_CODE : WORDS.CURRENCY_KEY).flatMap(({ key, name }) => {
    if (!group.records.some((record) => asCode(record[key]))) return [];
    return {
      key,
      qualifiers: name
        .split(" ")
        .filter(
          (word) => !WORDS.CURRENCY_KEY.test(word) && !/^(?:code|iso|ref|symbol|monetary|price|unit)$/.test(word),
        ),
    };
  });
}

/**
 * @param {Evidence} evidence
 * @returns {{of: (record: Fields) => string, isOwn: boolean, isPerRow: boolean, isInherited?: boolean} | undefined} `isOwn` says that the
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
    group.keys.every(
      (other) =>
        other === key ||
        !isFor(WORDS.wordsOf(other), qualifiers) ||
        /\p{L}/u.test(toText(group.records[0][other] ?? null)),
    );
  const shared =
    candidates.find(({ qualifiers }) => !qualifiers.length) ??
    (haveOneCurrency(group.records, candidates) && candidates.find(isUnclaimed));
  if (shared) return { of: (record) => asCode(record[shared.key]), isOwn: false, isPerRow: true };

  // An invoice states its currency once, for all of its lines.
  const hasOwnCodes = keysLike(group, OWN_CODE).some(({ key }) => /^[A-Z]{3}$/.test(toText(group.records[0][key])));
  const outer =
    !candidates.length &&
    !hasOwnCodes &&
    group.key !== "metadata" &&
    group.parent &&
    currencyKeysOf(group.parent).find((each) => !each.qualifiers.length);
  return outer
    ? { of: (record) => asCode(holderOf(record)?.[outer.key]), isOwn: false, isPerRow: true, isInherited: true }
    : undefined;
}

/**
 * Whether each record has one currency, however many keys state it.
 * @type {(records: Fields[], currencies: {key: string}[]) => boolean}
 */
const haveOneCurrency = (records, currencies) =>
  records.every((record) => new Set(currencies.map(({ key }) => asCode(record[key]))).size === 1);

/**
 * Whether the records are deals or bills, give a symbol to write before their amounts, or have a total or price with
 * decimals.
 * @param {Group} group
 */
const showsMajorUnits = (group) =>
  keysLike(group, WORDS.SIGN_OF_A_DEAL_OR_BILL).some(({ key }) => typeof group.records[0][key] === "string") ||
  group.records
    .slice(0, ROWS_LOOKED_AT)
    .some(
      (record) =>
        keysLike(group, WORDS.CURRENCY_KEY).some(({ key, name }) => name.endsWith(" symbol") && asCode(record[key])) ||
        keysLike(group, WORDS.WHOLE_PRICE).some(({ key }) =>
          /^\d+\.\d\d?$/.test(spellingOf(record, key) ?? toText(record[key])),
        ),
    );

/**
 * Whether these records follow a convention of payment APIs that counts in minor units: an `object` or `entity` tag or a
 * `livemode` flag, with a lower-case currency code or with Unix times; or a record under a key that ends in "money".
 * @param {Group} group
 */
function usesMinorUnits(group) {
  if (/. money$/.test(WORDS.wordsOf(group.key)) && group.keys.join() === "amount,currency") return true;
  /** @type {Fields[]} */
  const records = [];
  for (let /** @type {Group | undefined} */ each = group; each; each = each.parent)
    records.push(...each.records.slice(0, ROWS_LOOKED_AT));
  return (
    records.some(
      ({ currency, created_at: created, date = created }) =>
        (typeof currency === "string" && /^[a-z]{3}$/.test(currency)) || (Number.isInteger(date) && toTime(date)),
    ) &&
    records.some(
      ({ entity, object = entity, livemode }) =>
        typeof livemode === "boolean" || /^[a-z_.]+$/.test(typeof object === "string" ? object : ""),
    )
  );
}
