// Lists the fields of some rows, nested ones included. It sees through envelopes, wrappers and lists of pairs.

/** @import { Fields, Value } from "../readers/types.js" */
import { dateIn } from "../fields/dates.js";
import { isCurrencyKey } from "../fields/money.js";
import { wordingIn } from "../fields/wordings.js";
import { addressOf, nameOf } from "../fields/names.js";
import { humanize, pluralOf, singularOf } from "../format.js";
import { columnsOf, isRecord, isRows, pairOf, pointerTo } from "../readers/values.js";
import { isRichText } from "../richtext/index.js";
import * as WORDS from "../fields/vocabulary.js";

/**
 * @typedef {object} Leaf
 * @property {string} field A key of the row, or a JSON pointer into it.
 * @property {string} key The last key on the way that says what the field is.
 * @property {string} name That key as words.
 * @property {string} [type] Another name for it, as from a wrapper that states its type.
 * @property {string} label
 * @property {Value[]} values Those of the rows that have one.
 * @property {number} depth How many records lie between the row and the field. An envelope does not count.
 * @property {boolean} [isContainer] Its members are fields too, so it says nothing of its own.
 * @property {boolean} [isSideState] A state that is worth showing only for the rows in which it is trouble.
 * @property {boolean} isPrivate The field, or a record around it, has a name that marks it as plumbing.
 */

/** @typedef {{pointer: string, depth: number, label: string, isPrivate: boolean}} Place */

const MAX_DEPTH = 2;
const MAX_STEPS = 6;
const VALUES_LOOKED_AT = 24;
const MAX_LEAVES = 300;
/** A list of labels or annotations is further from the thing than its own fields are. */
const HALF_ENVELOPE = /^(?:labels|annotations|spec|profile|meta|settings|custom fields)$/;

/** What a key no longer needs once its code is worded, as in "author_id", "statecode" and "_ownerid_value". */
const MARKS_OF_A_CODE = /^_|^mime_?|_?(?:ids?|code)(?:_value)?$/gi;
/** What says only that a field is a custom one, or refers to another record. */
const MARKS_OF_A_SORT_OF_KEY = /__[cr]$|(?<=Customer|Vendor|Item|Account)Ref$/;

/** The types of a wrapper that stand for a name. @type {Map<string | undefined, string>} */
const TELLING_TYPES = new Map(
  Object.entries({ title: "title", status: "status", people: "owners", multi_select: "keywords", match: "snippet" }),
);

/** @param {Value | undefined} value */
export const isBlank = (value) =>
  value == null || value === "" || (typeof value === "object" && !Object.keys(value).length);

/** What a program prints in place of a value that it does not have. @param {Value} value */
export const isWordForNothing = (value) =>
  typeof value === "string" && value.length < 15 && WORDS.WORD_FOR_NOTHING.test(value);

/** @type {(leaf: Leaf, outer: Leaf) => boolean} */
export const isWithin = (leaf, { field }) => leaf.field.startsWith(`${field.replace(/^\/?/, "/")}/`);

/** Whether a record only says of what sort a row is, and where an API has it. @param {Value | undefined} value */
export const isOrigin = (value) => isRecord(value) && Object.keys(value).join() === "type,url";

/**
 * @param {Fields[]} rows
 * @param {string} noun What the rows are called, if that is known. A field with their own name names them.
 * @returns {Leaf[]}
 */
export function leavesOf(rows, noun) {
  /** @type {Leaf[]} */
  const leaves = [];
  const subject = subjectKeyOf(rows, noun);

  /** @type {(records: Fields[], place: Place) => void} */
  function addMembers(records, place) {
    for (const key of columnsOf(records)) {
      if (leaves.length >= MAX_LEAVES) return;
      const wordings = records.map((record) => wordingIn(record, key));
      const values = records.map((record, n) => wordings[n] ?? (Object.hasOwn(record, key) ? record[key] : null));
      add(key, values, place, wordings.some(Boolean));
    }
  }

  /** @type {(key: string, all: Value[], around: Place, isWorded?: boolean) => void} */
  function add(key, all, around, isWorded) {
    const given = all.filter((value) => !isBlank(value) && !isWordForNothing(value));
    const ownKey = isWorded ? key.replace(MARKS_OF_A_CODE, "") : key.replace(MARKS_OF_A_SORT_OF_KEY, "");
    const name = WORDS.wordsOf(ownKey.replace(WORDS.NAMESPACE, ""));
    const { steps, values, type } = (WORDS.MATCHES.test(name) && firstMatches(given)) || unwrap(given);
    const pointer = around.pointer + pointerTo(key) + steps;
    // A small record named "source" says where a thing came from.
    const isSource = key === "source" && nameOf(values[0]) && Object.keys(values[0] ?? {}).length <= 3;
    const isEnvelope = (WORDS.ENVELOPE.test(name) && !isSource) || (key === subject && !around.pointer);
    const isPrivate =
      around.isPrivate || isOrigin(values[0]) || (!isEnvelope && isPrivateName(ownKey, name, around.pointer));
    const field = around.pointer || steps ? pointer : key;
    /** @type {Leaf} */
    const leaf = {
      field,
      key,
      name,
      type: TELLING_TYPES.get(type) ?? (around.depth < 1 ? plainNameOf(name, noun, values[0]) : undefined),
      label: labelOf(ownKey, around.label),
      values,
      depth: around.depth,
      isPrivate,
    };
    const count = leaves.push(leaf);

    const depth = around.depth + (!isEnvelope ? 1 : HALF_ENVELOPE.test(name) ? 0.4 : 0);
    if (!values.length || depth > MAX_DEPTH || pointer.split("/").length > MAX_STEPS) return;
    const isReport = WORDS.ROLE_NAMES.state[0].test(name);
    const inside = { pointer, depth, isPrivate, label: isEnvelope || isReport ? around.label : labelOf(key, "") };
    const some = values.slice(0, VALUES_LOOKED_AT);
    if (values.every(isRecord)) {
      if (isEnvelope || !some.some(standsAlone)) addMembers(values, inside);
      // A signature is a person with a date, as the author of a commit is.
      else if (values.every((person) => person.date && nameOf(person)))
        add(
          "date",
          values.map(({ date }) => date),
          inside,
        );
    } else if (values.every((list) => isRows(list) && list.every((item) => isPairIn(name, item)))) {
      addMembers(
        values.map((list) => Object.fromEntries([list].flat().map((item) => pairOf(item) ?? []))),
        inside,
      );
    } else if (values.every((list) => isRows(list) && list.length === 1)) {
      const records = /** @type {Fields[]} */ (values.flat());
      // The report on a thing's only part is a report on the thing. Under a singular name, a list of one is a record.
      if (/\/status\/\w+Statuses$/.test(pointer)) addMembers(records, { ...around, pointer: `${pointer}/0` });
      else if (!/(?<!stat)s$/.test(name) && !standsAlone(records[0]))
        addMembers(records, { ...inside, pointer: `${pointer}/0` });
    }
    leaf.isContainer = leaves.length > count && (isEnvelope || !some.some(nameOf));
  }

  addMembers(rows, { pointer: "", depth: 0, label: "", isPrivate: false });
  return leaves;
}

/**
 * Only under a name that says so is a record with more than a name and a value a pair.
 * @type {(name: string, item: Fields) => unknown}
 */
const isPairIn = (name, item) =>
  (WORDS.CUSTOM_FIELDS.test(name) || (Object.keys(item).length === 2 && !("id" in item))) && pairOf(item);

/**
 * What a field would be called without the rows' own name: among orders, "order status" is "status", and "order" is
 * "name". But the "state" among "states" is a reading, and the "message" among "messages" a body.
 * @type {(name: string, noun: string, value: Value) => string | undefined}
 */
function plainNameOf(name, noun, value) {
  const prefix = `${singularOf(noun)} `;
  if (noun && name.startsWith(prefix)) return name.slice(prefix.length);
  const isName = typeof value === "string" && !WORDS.TAKES_ROW_UNIT.test(name) && !WORDS.MESSAGE.test(name);
  return isName && [name, pluralOf(name)].includes(noun) ? "name" : undefined;
}

/** @type {(key: string, name: string, pointer: string) => boolean} */
function isPrivateName(key, name, pointer) {
  if (pointer.endsWith("/headers")) return !WORDS.MAIL_HEADER.test(name);
  return (
    /^(?![@_](?:timestamp|time|message|raw)$)[_@$]|@\w+\.|(?=[a-zA-Z]*\d)[a-zA-Z\d]{24}/.test(key) ||
    WORDS.PLUMBING.test(name) ||
    (pointer.endsWith("/payload") && /^(?:body|parts|filename)$/.test(key))
  );
}

/**
 * A member of an inner record says whose it is, as in "Shipping method", unless the record is internal, like "_embedded".
 * @type {(key: string, owner: string) => string}
 */
function labelOf(key, owner) {
  const own = humanize(
    WORDS.withSeparators(key.replace(WORDS.NAMESPACE, ""))
      .replace(/_money$/, "")
      .replace(/(?<=[a-z])Amt$/, "Amount")
      .replace(/^[A-Z][a-z]+(?:_[A-Z][a-z]+)+$/, (words) => words.toLowerCase())
      .replace(/^[A-Z](?=[a-z]+[A-Z]\w*$)/, (first) => first.toLowerCase()),
  );
  if (!owner || owner.startsWith("_")) return own;
  if (own.toLowerCase().includes(owner.toLowerCase().replace(/.* |s$/g, ""))) return own;
  return `${owner} ${own.replace(/^.(?![A-Z])/, (first) => first.toLowerCase())}`;
}

/**
 * Whether a record is read as one value, so that its members are no fields of the row.
 * @param {Value} record
 */
const standsAlone = (record) => Boolean(nameOf(record) ?? addressOf(record) ?? dateIn(record)) || isRichText(record);

/**
 * The key of the record that small rows exist for, as a search hit does for its document.
 * @param {Fields[]} rows
 * @param {string} noun Of several records, the subject is the one that has the rows' own name.
 */
function subjectKeyOf(rows, noun) {
  const [row] = rows;
  const keys = Object.keys(row);
  const large = keys.filter(
    (key) => isRecord(row[key]) && Object.keys(row[key]).length > keys.length + (nameOf(row[key]) ? 0 : 2),
  );
  const named = large.filter((key) => large.length === 1 || WORDS.wordsOf(key).split(" ")[0] === singularOf(noun));
  const hasOwnWords = keys.some(
    (key) => typeof row[key] === "string" && !WORDS.IS_ABOUT_A_HIT.test(WORDS.wordsOf(key)),
  );
  return named.length === 1 && keys.length + rows.length > 2 && !hasOwnWords ? named[0] : undefined;
}

/**
 * Steps into wrappers: an amount with its currency, a value with its type, or a page around a list.
 * @param {Value[]} given
 * @returns {{steps: string, values: Value[], type?: string}}
 */
function unwrap(given) {
  const [first] = given;
  const typed =
    given.length > 0 && given.every((list) => isRows(list) && list.length === 1) && typedKeyOf(Object(first)[0]);
  if (typed) {
    const values = given.map((list) => Object(list)[0][typed]).filter((value) => !isBlank(value));
    return { steps: `/0${pointerTo(typed)}`, values };
  }
  if (!isRecord(first) || !given.every(isRecord)) return { steps: "", values: given };
  const keys = Object.keys(first);
  const type = typeof first.type === "string" && keys.length <= 4 && keys.includes(first.type) ? first.type : undefined;
  if (isRichText(first)) return { steps: "", values: given, type };
  const isMoney = keys.length <= 4 && keys.some((key) => isCurrencyKey(key, keys));
  /** @param {string} key */
  const isContent = (key) =>
    WORDS.WRAPPED.test(WORDS.wordsOf(key)) ||
    (Array.isArray(first[key]) &&
      keys.every((other) => other === key || other === "self" || WORDS.OF_NO_INTEREST.test(WORDS.wordsOf(other))));
  const inner =
    type ??
    (keys.length === 1 && /^[a-z]{2}-[A-Z]{2}$/.test(keys[0]) ? keys[0] : undefined) ??
    (isMoney ? keys.find((key) => /^(?:(?:cent_?)?amount(?:_?micros)?|value)$/i.test(key)) : undefined) ??
    (keys.length <= 6 && !nameOf(first) && Object.values(first).filter(Array.isArray).length <= 2
      ? wrappedKeyOf(first, keys.filter(isContent))
      : undefined);
  if (inner === undefined) return { steps: "", values: given };
  const deeper = unwrap(given.map((record) => record[inner]).filter((value) => !isBlank(value)));
  return { steps: pointerTo(inner) + deeper.steps, values: deeper.values, type: deeper.type ?? type };
}

/**
 * Of the passages that a search found in each hit, the first stands for the hit.
 * @param {Value[]} lists
 */
function firstMatches(lists) {
  const firsts = lists.map((list) => (Array.isArray(list) ? list[0] : null));
  const key = Object.keys(isRecord(firsts[0]) ? firsts[0] : {}).find((each) =>
    /^(?:context|fragment|text|snippet)$/.test(each),
  );
  /** @type {Value[]} */
  const values = firsts.map((first) => (key ? Object(first)[key] : first));
  const areTexts = values.length > 0 && values.every((value) => typeof value === "string" && value.includes(" "));
  return areTexts && { steps: key ? `/0/${key}` : "/0", values, type: "match" };
}

/**
 * The key of the value in a record that has no name, and states that value's type.
 * @param {Fields} record
 */
function typedKeyOf(record) {
  const type = Object.entries(record).find(([key]) => WORDS.TYPE_TAG.test(WORDS.wordsOf(key)))?.[1];
  if (typeof type !== "string" || nameOf(record) || "id" in record) return undefined;
  return ["value", `${type}_value`, ...(record.type ? [] : [type])].find((key) => Object.hasOwn(record, key));
}

/**
 * A page or a connection is its list. A record of a value and its wording is the wording.
 * @type {(record: Fields, keys: string[]) => string | undefined}
 */
const wrappedKeyOf = (record, keys) =>
  keys.find((key) => Array.isArray(record[key])) ??
  (Object.keys(record).length <= 3
    ? (keys.find((key) => /^(?:display|presentation)/.test(key)) ?? keys[0])
    : undefined);
