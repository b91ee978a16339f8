// Tests of whether a field's values bear out the role that its name proposes.

/** @import { Field } from "../fields/types.js" */
/** @import { Fields, Value } from "../readers/types.js" */
/** @import { Leaf } from "./leaves.js" */
import { labelsIn, nameOf, peopleIn, withoutIds } from "../fields/names.js";
import * as WORDS from "../fields/vocabulary.js";
import { isRecord, toNumber, toText } from "../readers/values.js";
import { isRichText, toPlainText } from "../richtext/index.js";
import { isAddress, isOpaque } from "./plumbing.js";

const VALUES_LOOKED_AT = 16;
const MAX_TITLE_LENGTH = 250;
const MAX_NAME_LENGTH = 80;
const MAX_WORDS_AROUND = 30;
const REFERENCE = /^(?:#\d+|[A-Z][A-Z\d]*(?:-[A-Z\d]+){0,2}-\w{1,8}|[A-Z]{2,4}\d{4,8})$/;

/**
 * Whether a field has values, and nearly all of them pass a test.
 * @type {(leaf: Leaf, test: (value: Value) => unknown, share?: number) => boolean}
 */
export function holds({ values }, test, share = 0.8) {
  const some = share < 1 ? values.slice(0, VALUES_LOOKED_AT) : values;
  return some.length > 0 && some.filter(test).length >= some.length * share;
}

/** @param {Value} value */
function wordsIn(value) {
  if (typeof value === "string" || isRichText(value)) return withoutIds(toPlainText(value)).trim();
  return nameOf(value) ?? (Array.isArray(value) && typeof value[0] === "string" && value.length === 1 ? value[0] : "");
}

/** @param {Value} value */
export const isNumeral = (value) => toNumber(value) !== null;

/** A sum that is written out, as in "$1,200.00" or "49.00 EUR". @param {Value} value */
export const isSumInWords = (value) =>
  typeof value === "string" &&
  /^-?(?:(?:[A-Z]{0,2}\p{Sc}|[A-Z]{3} )[\d.,]+(?: [A-Z]{3})?|[\d.,]+ ?(?:\p{Sc}|[A-Z]{3}))$/u.test(value);

/** @param {Value} value */
export const isNumbered = (value) => typeof value === "string" && /^#\d+$/.test(value);

/** @param {Value} value */
export const isShortNumber = (value) => /^\d{1,7}$/.test(toText(value));

/** @param {Value} value */
export const isOrderNumber = (value) => /^\d{2,4}(?:-\d{4,8}){2}$/.test(toText(value));

/** @param {Value} value */
export const isPath = (value) => /^[^:]*(?:\/|\.[a-z]\w{1,4}$)/.test(`${value}`);

/** @param {Value} value */
export const isMailbox = (value) => typeof value === "string" && /^[^\s@]+@[^\s@]+$/.test(value);

/** @param {Value} value */
export const isPhrase = (value) => /\p{L} \S/u.test(wordsIn(value));

/** A name such as "spaces/A1/messages/B2". @param {Value} value */
export const isResourceName = (value) => typeof value === "string" && /^(?:[a-z]+s\/[^\s/]+(?:\/|$))+$/.test(value);

/** @param {Value} value */
export const isSentence = (value) => /\p{Ll}{2}\.$/u.test(wordsIn(value));

/** @param {Value} value */
export const isUnixTimeInText = (value) =>
  (typeof value === "string" || typeof value === "bigint") &&
  /^"?[1-3]\d{9}(?:\.\d+|(?:\d{3}){1,3})?"?$/.test(`${value}`);

/** @param {Value} value */
export const isWords = (value) =>
  typeof value === "string" ? !isOpaque(value) && !isAddress(value) : isRichText(value);

/**
 * The address that a link field holds, perhaps in a record such as `{"href": ...}`.
 * @param {Value} value
 */
export const addressIn = (value) => toText(isRecord(value) ? (value.href ?? Object.values(value)[0]) : value);

/** @param {Value} value */
export const isPageAddress = (value) => isAddress(addressIn(value)) && !WORDS.API_ADDRESS.test(addressIn(value));

/** @param {Value} value */
export function startsWithLine(value) {
  const [line] = wordsIn(value).split("\n", 1);
  return line.length > 0 && line.length <= MAX_TITLE_LENGTH && !isAddress(line);
}

/** @param {Value} value */
export const isLine = (value) => !wordsIn(value).includes("\n") && startsWithLine(value);

/** @param {Value} value */
export function isPerson(value) {
  const [name = ""] = peopleIn(value);
  return (
    name.length <= MAX_NAME_LENGTH &&
    /\p{L}|^\+\d/u.test(name) &&
    typeof value !== "boolean" &&
    isWords(name) &&
    !/\.\w+:\d+$/.test(name)
  );
}

/** @param {Value} value */
export function areLabels(value) {
  const labels = isRecord(value) ? [] : labelsIn(value);
  return (
    labels.length > 0 &&
    labels.every(({ name }) => name.length <= MAX_NAME_LENGTH && !isNumeral(name) && !isOpaque(name))
  );
}

/**
 * A name that several rows all have tells none of them apart.
 * @param {Leaf} leaf
 */
export const varies = ({ values }) =>
  values.length < 3 ||
  new Set(values.slice(0, VALUES_LOOKED_AT).map((value) => wordsIn(value) || toText(value))).size > 1;

/**
 * Whether a field only says again what another does, with at most `slack` characters around it.
 * @type {(leaf: Leaf, others: Leaf[], slack?: number) => boolean}
 */
export function repeats({ values: [value] }, others, slack = MAX_WORDS_AROUND) {
  const words = wordsIn(value);
  const said = others.map(({ values: [other] }) => wordsIn(other ?? null)).filter(Boolean);
  return said.some((text) => words.includes(text) && words.length <= text.length + slack);
}

/**
 * Whether a name was made by a program, with a long hash in it.
 * @param {Value} value
 */
export const isGenerated = (value) => /[\da-f]{12}/.test(wordsIn(value));

/**
 * Whether each row has its own value of the form "DOCK-1264", whatever the field is called.
 * @param {Leaf} leaf
 */
export const areReferences = (leaf) =>
  leaf.values.length > 1 &&
  holds(leaf, (value) => REFERENCE.test(toText(value))) &&
  new Set(leaf.values).size === leaf.values.length;

/** @type {(leaf: Leaf, title: Leaf | undefined, siblings: Leaf[]) => boolean} */
export function isReference(leaf, title, siblings) {
  /** @param {RegExp} pattern */
  const areLike = (pattern) => holds(leaf, (value) => pattern.test(toText(value)));
  if (areLike(REFERENCE)) return true;
  if (WORDS.COMMIT.test(leaf.name)) return !title && areLike(/^(?:[\da-f]{7,12}|[\da-f]{40}|[\da-f]{64})$/);
  // Help desks and trackers number their tickets by a short id. The ids of other things mean nothing to people.
  /** @param {Leaf} other */
  const isItsAddress = ({ name, values }) =>
    WORDS.ROLE_NAMES.link[0].test(name) && addressIn(values[0] ?? null).endsWith(`/${leaf.values[0]}`);
  const isTicket =
    title &&
    ((title.name === "subject" && siblings.some(({ name }) => WORDS.STATUS.test(name))) ||
      siblings.some((other) => other.name === "assigned to" || isItsAddress(other)));
  if ((leaf.type ?? leaf.name) === "id") return Boolean(isTicket) && holds(leaf, isShortNumber);
  if (leaf.name === "key") return areLike(/^[A-Z]{2,10}$/);
  if (leaf.name.endsWith(" number") && areLike(/^[A-Z\d]{1,34}$/)) return true;
  return areLike(/^(?=.*[\dA-Z])[\w#./-]{1,20}$/) && !holds(leaf, isOpaque);
}

/**
 * Whether progress is a fraction or in points. With nothing but 0 and 1, it could be either.
 * @param {Leaf} leaf
 */
export function scaleOfProgress(leaf) {
  const numbers = holds(leaf, isNumeral, 1) ? leaf.values.map(Number) : [];
  if (numbers.some((number) => number > 100 || number < 0)) return undefined;
  return numbers.some((number) => number > 1) ? "points" : numbers.every(Number.isInteger) ? undefined : "fraction";
}

/** @type {(rows: Fields[], field: Field) => boolean} */
export function isInOrder(rows, { sortKey }) {
  const times = rows.slice(0, VALUES_LOOKED_AT).map(sortKey).map(Number);
  const steps = times.slice(1).map((time, index) => Math.sign(time - times[index]));
  return steps.length > 2 && steps.some(Boolean) && !(steps.includes(1) && steps.includes(-1));
}
