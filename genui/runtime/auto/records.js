// Judges which layout suits a record, and what each of its members is to the whole.

/** @import { Fields, Value } from "../readers/types.js" */
import { isBrief } from "../components/record.js";
import { isHierarchy } from "../components/tree.js";
import { TYPE_NAME } from "../readers/cells.js";
import { readText } from "../readers/text.js";
import { entriesOf, isRecord, isRows, isScalar, keysOf, toRecord, toText } from "../readers/values.js";

/** @typedef {[string, Value]} Entry */

const PAYLOAD = /^(?:rows|data|items|results?|records|values|hits|matches|documents|entries|edges)$/i;
const OUTCOME = /^(?:success|ok|total.*|.*count)$/i;
const MAX_SECTIONS = 12;
const MAX_FACTS = 8;
const MAX_BRIEF_ITEMS = 5;
const MAX_NESTED_ROW = 80;
export const MAX_SHORT_TEXT = 400;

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
  return entries.map(([key, row]) => toRecord([["key", key], ...entriesOf(/** @type {Fields} */ (row))]));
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
 * Parts a record's brief fields from those that need a section. In an envelope the brief ones are only about the answer,
 * and a payload is the answer itself, under a name like "rows" that needs no heading.
 * @param {Fields} fields
 * @param {boolean} isRow A row is a thing, not an envelope, whatever lists of words it has.
 * @returns {{brief: Fields, sections: Entry[], isEnvelope: boolean, payload?: Value} | null} Null, for a tree.
 */
export function outlineOf(fields, isRow) {
  const entries = entriesOf(fields);
  const emptyAnswer = emptyAnswerIn(entries);
  const sections = entries.filter(([key, value]) => key === emptyAnswer || needsSection(value));
  if (isHierarchy([fields]) || sections.length > MAX_SECTIONS || isDeep(fields)) return null;
  const brief = toRecord(entries.filter((entry) => !sections.includes(entry)));
  const lists = sections.filter(([, value]) => (isRow ? isRows(value) : Array.isArray(value)));
  const [answer, other] = lists.length || isRow ? lists : sections;
  const payload = answer && !other && PAYLOAD.test(answer[0]) ? answer : undefined;
  const isEnvelope =
    Boolean(lists.length || payload) && keysOf(brief).length <= MAX_FACTS && toText(brief).length < MAX_SHORT_TEXT;
  if (!isEnvelope || !payload) return { brief, sections, isEnvelope };
  return { brief, sections: sections.filter((entry) => entry !== payload), isEnvelope, payload: payload[1] };
}

/**
 * An envelope inside another as one, so that their facts share a line.
 * @param {Fields} fields
 */
export function joinEnvelopes(fields) {
  const { brief = {}, sections = [], payload } = outlineOf(fields, false) ?? {};
  if (!isRecord(payload) || sections.length || keysOf(brief).some((key) => Object.hasOwn(payload, key))) return fields;
  const joined = toRecord([...entriesOf(payload), ...entriesOf(brief)]);
  return outlineOf(joined, false)?.payload === undefined ? fields : joined;
}

/** @param {Value} value */
function needsSection(value) {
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
  const inner = Object.values(fields).filter(isRecord).flatMap(entriesOf);
  /** @type {(entry: Entry) => unknown} */
  const isWrapped = (entry) => isRows(entry[1]) || partsIn(entry[1]) || (isEmptyList(entry) && PAYLOAD.test(entry[0]));
  return (
    keysOf(fields).length > 1 &&
    inner.some(([, value]) => isRecord(value) && !isBrief(value)) &&
    ![...entriesOf(fields), ...inner].some(isWrapped)
  );
}
