// Remembers where each record of a result stands, so that a field is described once however it is reached: the rows of a
// table, one of those rows in a card, and a chart of them all share a group.

/** @import { Fields, Value } from "../readers/types.js" */
/** @import { FieldSettings } from "./types.js" */
import { columnsOf, isRecord } from "../readers/values.js";
import { HOLDER, wordsOf } from "./vocabulary.js";

/**
 * What a tool's definition says about its results. `genui/field_notes.py` describes the members, but for
 * `expression`, which is what the call asked for.
 * @typedef {{objects?: Record<string, string>[], toolName?: string, isQuery?: boolean, expression?: string}} Notes
 */

/**
 * The records at one path of a result, with list positions left out of the path.
 * @typedef {object} Group
 * @property {Fields[]} records
 * @property {string[]} keys
 * @property {string} key The key under which its parent holds these records. The outermost go by their tool's name.
 * @property {Group} [parent]
 * @property {Record<string, string>} notes
 * @property {string} [expression] The query that these records answer.
 * @property {boolean} [isFromText] A server wrote these records as text for people, one block for each.
 * @property {boolean} [isQuery] The caller chose these columns, so none of them is plumbing.
 * @property {Map<string, FieldSettings>} settings What components of the view say about these records' fields.
 */

/** @type {WeakMap<Fields, {group: Group, holder?: Fields}>} */
const places = new WeakMap();

/**
 * Sorts the records in some data into groups.
 * @type {(data: Value, notes?: Notes) => void}
 */
export const groupRecords = (data, notes) => addGroup([[data]], notes?.toolName ?? "", undefined, notes ?? {});

/** @type {(values: [value: Value, holder?: Fields][], key: string, parent: Group | undefined, notes: Notes) => void} */
function addGroup(values, key, parent, notes) {
  /** @type {Group} */
  const group = {
    records: [],
    keys: [],
    key,
    parent,
    notes: {},
    isQuery: notes.isQuery,
    expression: notes.expression,
    settings: new Map(),
  };
  /** @type {Map<string, [Value, Fields][]>} */
  const nested = new Map();
  /** @type {(value: Value, holder?: Fields) => void} */
  function add(value, holder) {
    if (Array.isArray(value)) for (const item of value) add(item, holder);
    if (!isRecord(value)) return;
    group.records.push(value);
    places.set(value, { group, holder });
    for (const [name, member] of Object.entries(value)) {
      if (typeof member !== "object" || member === null) continue;
      if (!nested.has(name)) nested.set(name, []);
      nested.get(name)?.push([member, value]);
    }
  }
  for (const [value, holder] of values) add(value, holder);
  group.keys = columnsOf(group.records);
  group.notes = notesFor(group.keys, notes.objects ?? []);
  for (const [name, members] of nested) addGroup(members, name, group, notes);
}

/**
 * The readers reshape a result, so an object's schema is found by its keys rather than by its path.
 * @type {(keys: string[], notes: Record<string, string>[]) => Record<string, string>}
 */
function notesFor(keys, notes) {
  const scored = notes.map((each) => {
    const shared = keys.filter((key) => Object.hasOwn(each, key)).length;
    return { each, score: shared * 2 > keys.length ? shared - Object.keys(each).length / 1000 : 0 };
  });
  const best = Math.max(...scored.map(({ score }) => score));
  const [first, ...rivals] = scored.filter(({ score }) => score > 0 && score === best).map(({ each }) => each);
  const agreed = Object.entries(first ?? {}).filter(([key, note]) => rivals.every((rival) => rival[key] === note));
  return Object.fromEntries(agreed);
}

/**
 * Records that were made for display, and so are not in the result, form a group of their own.
 * @param {Fields[]} records
 * @returns {Group}
 */
export function groupOf(records) {
  if (!places.has(records[0])) groupRecords(records);
  return places.get(records[0])?.group ?? { records, keys: [], key: "", notes: {}, settings: new Map() };
}

/**
 * Puts a copy of a record, with other keys, where the original stands, so that it keeps what is known around it.
 * @type {(copies: Fields[], originals: Fields[], key?: string) => Fields[]}
 */
export function standInFor(copies, originals, key = groupOf(originals).key) {
  const group = { ...groupOf(originals), key, records: copies, keys: columnsOf(copies) };
  copies.forEach((copy, index) => places.set(copy, { group, holder: holderOf(originals[index]) }));
  return copies;
}

/** @type {WeakMap<Group, Map<RegExp, {key: string, name: string}[]>>} */
const matches = new WeakMap();

/**
 * A group's keys whose words match. Every field asks about its siblings, so the answer is kept.
 * @type {(group: Group, pattern: RegExp) => {key: string, name: string}[]}
 */
export function keysLike(group, pattern) {
  const known = matches.get(group) ?? new Map();
  matches.set(group, known);
  if (!known.has(pattern)) {
    const named = group.keys.map((key) => ({ key, name: wordsOf(key) }));
    known.set(
      pattern,
      named.filter(({ name }) => pattern.test(name)),
    );
  }
  return known.get(pattern);
}

/**
 * The words for what a group's records are, from the nearest key that says more than "data" or "items".
 * @type {(group: Group) => string}
 */
export function subjectOf({ key, parent }) {
  const words = wordsOf(key);
  return parent && HOLDER.test(words) ? subjectOf(parent) : words;
}

/**
 * The noun among those words, as "orders" in "list orders by customer", or "" if there is none.
 * @param {Group} group
 */
export function nounOf(group) {
  const [word] = /\w*$/.exec(subjectOf(group).replace(/ (?:(?:by|for|in|of) .*|(?:details|info|list)$)/, "")) ?? [""];
  return HOLDER.test(word) ? "" : word;
}

/**
 * The record that holds this one, directly or in a list.
 * @param {Fields} record
 */
export const holderOf = (record) => places.get(record)?.holder;
