// Judges which layout suits a record, and what each of its members is to the whole.

/** @import { Entry, Fields, Value } from "../readers/types.js" */
import { standInFor } from "../fields/groups.js";
import { nameOf } from "../fields/names.js";
import { TYPE_NAME } from "../readers/cells.js";
import { readText } from "../readers/text.js";
import { entriesOf, isRecord, isRows, isScalar, keysOf, toRecord, toText } from "../readers/values.js";
import { isRichText, toMarkdown } from "../richtext/index.js";
import { successKeyOf } from "./outcomes.js";

const PAYLOAD = /^(?:rows|data|items|results?|records|values|hits|matches|documents|entries|edges)$/i;
const OUTCOME = /^(?:success|ok|total.*|.*count)$/i;
const CHILDREN = /^(?:children|nodes|subtasks|replies|entries)$/;
const MAX_SECTIONS = 12;
const MAX_FACTS = 8;
const MAX_BRIEF_ITEMS = 5;
const MAX_NESTED_ROW = 80;
export const MAX_SHORT_TEXT = 400;

/**
 * Whether a value can be written out in full on a line or two.
 * @param {Value} value
 */
export const isBrief = (value) =>
  isScalar(value) ||
  isRichLine(value) ||
  (Object.values(value ?? {}).every(isScalar) && toText(value).length < (Array.isArray(value) ? 120 : 3));

/**
 * Whether rich text is one short line that loses nothing as plain words: it has no link, and no mail's headers.
 * @param {Value} value
 */
export function isRichLine(value) {
  const markdown = toMarkdown(value);
  return markdown !== null && markdown.length <= 200 && !/\n|\]\(/.test(markdown) && !Object(value).headers;
}

/**
 * The key and the list under which a folder, task or comment holds more of its kind.
 * @param {Value} item
 */
export const childListOf = (item) =>
  isRecord(item) ? entriesOf(item).find(([key, value]) => CHILDREN.test(key) && Array.isArray(value)) : undefined;

/**
 * Whether these are named things that hold more of their kind, as folders do.
 * @param {Value} items
 */
export const isHierarchy = (items) =>
  isRows(items) && items.every(nameOf) && items.some((item) => isRows(childListOf(item)?.[1]));

/**
 * What a text inside data holds, if it is more than words: a file's contents, a command's output or an image.
 * @param {Value} value
 */
export function partsIn(value) {
  const parts = typeof value === "string" && /\n.|^data:|^<svg|^[\w+/]{80}/.test(value) ? readText(value) : [];
  return parts.some(({ kind }) => kind !== "text") ? parts : null;
}

/**
 * The rows that a record files under their names or dates, if it does.
 * @param {Fields} fields
 */
export function keyedRows(fields) {
  const entries = entriesOf(fields);
  const shapes = new Set(entries.map(([, row]) => isRecord(row) && keysOf(row).join()));
  const [[, first]] = entries;
  if (entries.length < 3 || shapes.size > 1 || !isRecord(first) || !keysOf(first).length) return null;
  const fitsInCells = () => entries.every(([, row]) => toText(row).length <= MAX_NESTED_ROW);
  if (!Object.values(first).some(isScalar) && !fitsInCells()) return null;
  const records = entries.map(([, row]) => /** @type {Fields} */ (row));
  const rows = records.map((record, index) => toRecord([["key", entries[index][0]], ...entriesOf(record)]));
  return standInFor(rows, records);
}

/**
 * Whether the keys name things, such as tables or their columns, and so must stay as they are spelt.
 * @param {Fields} fields
 */
export function hasNamesForKeys(fields) {
  const values = Object.values(fields);
  const areTypes = values.every((value) => typeof value === "string" && TYPE_NAME.test(value));
  return values.length > 1 && (areTypes || (values.every(isRecord) && keysOf(fields).some((key) => /[_-]/.test(key))));
}

/**
 * Separates a record's brief fields from the keys of those that need a section. An envelope is a record whose brief
 * fields are only about the answer. Its payload is the key of the answer itself, such as "rows", which needs no heading.
 * @param {Fields} fields
 * @param {boolean} isRow A row is a thing, not an envelope, whatever lists of words it has.
 * @returns {{brief: Fields, sections: string[], isEnvelope: boolean, payload?: string} | null} Null if a tree suits better.
 */
export function layoutOf(fields, isRow) {
  const entries = entriesOf(fields);
  const emptyAnswer = emptyAnswerIn(entries);
  const sections = entries.filter(([key, value]) => key === emptyAnswer || needsSection(value));
  if (isHierarchy([fields]) || sections.length > MAX_SECTIONS || isDeep(fields)) return null;
  const brief = toRecord(entries.filter((entry) => !sections.includes(entry)));
  const lists = sections.filter(([, value]) => (isRow ? isRows(value) : Array.isArray(value)));
  const [answer, other] = lists.length || isRow ? lists : sections;
  const hasPayload = Boolean(answer && !other && PAYLOAD.test(answer[0]));
  const isEnvelope =
    (lists.length > 0 || hasPayload) && keysOf(brief).length <= MAX_FACTS && toText(brief).length < MAX_SHORT_TEXT;
  const payload = isEnvelope && hasPayload ? answer[0] : undefined;
  return { brief, sections: sections.map(([key]) => key).filter((key) => key !== payload), isEnvelope, payload };
}

/**
 * The facts of an envelope that its rows show already: that the call went well, and how many they are.
 * @type {(facts: Fields, rows: Value) => string[]}
 */
export function formalitiesOf(facts, rows) {
  const success = successKeyOf(facts) ?? (facts.done === true && "done");
  if (!Array.isArray(rows) || !rows.length || !success) return [];
  return keysOf(facts).filter((key) => key === success || (OUTCOME.test(key) && facts[key] === rows.length));
}

/**
 * An envelope inside another as one, so that their facts share a line.
 * @param {Fields} fields
 */
export function joinEnvelopes(fields) {
  const { brief = {}, sections = [], payload } = layoutOf(fields, false) ?? {};
  const inner = payload && fields[payload];
  if (!isRecord(inner) || sections.length || keysOf(brief).some((key) => Object.hasOwn(inner, key))) return fields;
  const joined = toRecord([...entriesOf(inner), ...entriesOf(brief)]);
  return layoutOf(joined, false)?.payload === undefined ? fields : standInFor([joined], [inner])[0];
}

/** @param {Value} value */
function needsSection(value) {
  if (isRichText(value)) return !isRichLine(value);
  if (!isBrief(value) || partsIn(value)) return true;
  return toText(value).length > MAX_SHORT_TEXT || (Array.isArray(value) && value.length > MAX_BRIEF_ITEMS);
}

/** @type {(entry: Entry) => boolean} */
const isEmptyList = ([, value]) => Array.isArray(value) && !value.length;

/**
 * The key of an envelope's only list, if that is empty. The columns of its rows do not count as a list.
 * @param {Entry[]} entries
 */
function emptyAnswerIn(entries) {
  const hasRows = entries.some(([key]) => key === "rows");
  const [list, other] = entries.filter(([key, value]) => Array.isArray(value) && !(hasRows && key === "columns"));
  if (!list || other || !isEmptyList(list)) return undefined;
  const [key] = list;
  const isAnswer = PAYLOAD.test(key) || (entries.some(([name]) => OUTCOME.test(name)) && !/error|warning/i.test(key));
  return isAnswer ? key : undefined;
}

/**
 * Records within records within a record read better as a tree, unless they only wrap a table or a document.
 * @param {Fields} fields
 */
function isDeep(fields) {
  const inner = Object.values(fields)
    .filter(isRecord)
    .filter((value) => !isRichText(value))
    .flatMap(entriesOf);
  /** @type {(entry: Entry) => unknown} */
  const isWrapped = (entry) => isRows(entry[1]) || partsIn(entry[1]) || (isEmptyList(entry) && PAYLOAD.test(entry[0]));
  return (
    keysOf(fields).length > 1 &&
    inner.some(([, value]) => isRecord(value) && !isBrief(value) && !isRichText(value)) &&
    ![...entriesOf(fields), ...inner].some(isWrapped)
  );
}
