// Decides a spec's "when" and "where".

/** @import { Value } from "../readers/types.js" */
import { describeField } from "../fields/describe.js";
import { markAsSelection } from "../fields/pages.js";
import { fieldOf, isRecord, onlyRowOf, toNumber, toText } from "../readers/values.js";
import { asReference, stateOf } from "./current.js";

/** @typedef {{field?: string, state?: string, is?: unknown, isNot?: unknown, above?: unknown, below?: unknown}} Condition */
/** @typedef {Condition | Condition[] | undefined} Conditions */

/** @type {(value: Value, other: Value) => boolean} */
function isSame(value, other) {
  if (typeof value === "number" && toNumber(other) !== null) return value === toNumber(other);
  return toText(value).toLowerCase() === toText(other).toLowerCase();
}

/** No value and an empty list are both "". @type {(value: Value | undefined) => Value[]} */
const itemsOf = (value) => (Array.isArray(value) ? (value.length ? value : [""]) : [value ?? ""]);

/** @type {(value: Value, choices: Value) => boolean} */
const isAmong = (value, choices) => itemsOf(value).some((item) => itemsOf(choices).some((each) => isSame(item, each)));

/**
 * By how much a value is more than a bound, or NaN. Numbers are compared as they arrived, and text by its date or size.
 * @type {(value: Value, bound: Value, holder: Value, field: string) => number}
 */
function excessOver(value, bound, holder, field) {
  const [number, limit] = [toNumber(value), toNumber(bound)];
  if (number !== null && limit !== null) return number - limit;
  const record = isRecord(holder) ? holder : { [field]: value };
  const described = describeField([record], field);
  const key = described.sortKey(record);
  const asDate = { date: bound };
  const other =
    described.kind === "date"
      ? describeField([asDate], "date").sortKey(asDate)
      : (limit ?? described.parseQuantity(toText(bound)));
  return typeof key === "number" && typeof other === "number" ? key - other : NaN;
}

/** @type {(condition: Condition, row: Value, passesUnset: boolean) => boolean} */
function passes({ field, state = "", ...tests }, row, passesUnset) {
  // As for an action, an item of a plain list is the field "value".
  const record = typeof row === "object" && row !== null ? row : { value: row };
  const value = (field === undefined ? stateOf(state) : fieldOf(record, field)) ?? null;
  return Object.entries(tests).every(([test, given]) => {
    const { field: otherField, $state } = asReference(given) ?? {};
    const other = $state ? stateOf($state) : otherField ? (fieldOf(record, otherField) ?? null) : given;
    if ($state && other === null && passesUnset) return true;
    if (test === "is" || test === "isNot") return isAmong(value, /** @type {Value} */ (other)) === (test === "is");
    const excess = excessOver(value, /** @type {Value} */ (other), field ? record : null, field ?? state);
    return test === "above" ? excess > 0 : excess < 0;
  });
}

/**
 * Whether a "when" holds.
 * @type {(conditions: Conditions, data: Value) => boolean}
 */
export const holds = (conditions = [], data) =>
  [conditions].flat().every((condition) => passes(condition, onlyRowOf(data), false));

/**
 * The rows that a "where" keeps. A filter whose state is not set keeps them all.
 * @type {(conditions: Conditions, data: Value) => Value}
 */
export function rowsWhere(conditions = [], data) {
  /** @param {Value} row */
  const isKept = (row) => [conditions].flat().every((condition) => passes(condition, row, true));
  if (!Array.isArray(data)) return isKept(data) ? data : [];
  const kept = data.filter(isKept);
  return kept.length === data.length ? data : markAsSelection(kept, data);
}
