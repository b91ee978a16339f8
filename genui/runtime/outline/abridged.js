// Only the start of a large result reaches the engine. This module knows which data is short of something, so that no
// count, total or order is made of a part of the rows, and no button sends a part of a value.

/** @import { SpecNode } from "../component.js" */
/** @import { Value } from "../readers/types.js" */
import { entriesOf, isRecord, onlyRowOf, resolvePointer, stepsOf, toRecord } from "../readers/values.js";

/**
 * `Cuts` in `genui/dialects/abridging.py` describes the members.
 * @typedef {object} Cuts
 * @property {{read: number, total: number}[]} lists
 * @property {number[]} cellLengths
 * @property {string[]} cutKeys
 * @property {string[]} wholeKeys
 * @property {boolean} hasCutText
 */

/** @type {Cuts | null} */
let cuts = null;
/** What is known of the data that is being outlined. */
let current = { isPartial: false, isFiltered: false };

const losesRows = () => Boolean(cuts && (cuts.lists.length > 0 || cuts.hasCutText));

/** Says what the result that is outlined next lacks. @param {Cuts | null} given */
export function setCuts(given) {
  cuts = given;
  current = { isPartial: losesRows(), isFiltered: false };
}

/** Whether the data that is being outlined may lack rows. */
export const isPartial = () => current.isPartial;

/** @param {string} field A key or a JSON pointer. */
const keysIn = (field) => (field[0] === "/" ? stepsOf(field) : [field]);

/** @param {string} field */
const isKnownWhole = (field) => keysIn(field).some((key) => cuts?.wholeKeys.includes(key));

/** @type {(value: Value | undefined) => boolean} */
function holdsShortenedCell(value) {
  if (!cuts?.cellLengths.length || !(Array.isArray(value) || isRecord(value))) return false;
  const members = Object.values(value);
  return cuts.cellLengths.includes(members.length) || members.some(holdsShortenedCell);
}

/**
 * Whether something may be cut from a field's value. The value is looked at too, since a grid's cells came without keys.
 * @type {(field: string, value: Value | undefined) => boolean}
 */
export const isCut = (field, value) =>
  cuts?.cutKeys.includes(keysIn(field).at(-1) ?? "") || (!isKnownWhole(field) && holdsShortenedCell(value));

/** @type {typeof isCut} */
const mayBeShort = (field, value) => isCut(field, value) || (current.isPartial && !isKnownWhole(field));

/** @type {<T>(known: typeof current, draw: () => T) => T} */
function knowing(known, draw) {
  const outer = current;
  current = known;
  try {
    return draw();
  } finally {
    current = outer;
  }
}

/**
 * Outlines a component, whose "from" may lead from the data around it to data that is whole, or that is not.
 * @type {<T>(node: SpecNode, around: Value, draw: () => T) => T}
 */
export const withinNode = ({ from, where }, around, draw) =>
  knowing(
    {
      isPartial: from ? losesRows() && mayBeShort(from, resolvePointer(around, from)) : current.isPartial,
      isFiltered: current.isFiltered || Boolean(where),
    },
    draw,
  );

/**
 * Outlines rows, which are whole unless a text was cut inside one of them.
 * @type {<T>(includesLast: boolean, draw: () => T) => T}
 */
export const withinRows = (includesLast, draw) =>
  knowing({ isPartial: current.isPartial && includesLast && Boolean(cuts?.hasCutText), isFiltered: false }, draw);

/**
 * How many items a list had before it was shortened, if that is certain.
 * @param {unknown[]} items
 */
export function totalOf(items) {
  if (!current.isPartial) return items.length;
  const [list, another] = cuts?.lists.filter(({ read }) => read === items.length) ?? [];
  return list && !another && !current.isFiltered ? list.total : undefined;
}

/**
 * A row without the fields that may be short of something. What needs such a field then has no button.
 * @type {(row: Value) => Value}
 */
export function sendable(row) {
  if (!cuts) return row;
  const record = onlyRowOf(row);
  if (!isRecord(record)) return current.isPartial ? null : row;
  const entries = entriesOf(record);
  const whole = entries.filter(
    ([key, value]) => !mayBeShort(key, value) && !(typeof value === "string" && value.endsWith("…")),
  );
  return whole.length === entries.length ? row : toRecord(whole);
}
