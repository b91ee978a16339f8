// Only the start of a large result reaches the engine. This module knows which data is short of something, so that no
// count, total or order is made of a part of the rows, and no button sends a part of a value.

/** @import { SpecNode } from "../component.js" */
/** @import { Value } from "../readers/types.js" */
import { entriesOf, isRecord, onlyRowOf, stepsOf, toRecord } from "../readers/values.js";

/**
 * `Cuts` in `genui/dialects/abridging.py` describes the members.
 * @typedef {{lists: {read: number, total: number}[], cutKeys: string[], wholeKeys: string[], hasCutText: boolean}} Cuts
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

/** Whether something was cut from a field's value, in any record. @param {string} field */
export const isCut = (field) => Boolean(cuts?.cutKeys.includes(keysIn(field).at(-1) ?? ""));

/** @param {string} field */
const mayBeShort = (field) =>
  isCut(field) || (current.isPartial && !keysIn(field).some((key) => cuts?.wholeKeys.includes(key)));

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

/** Outlines a component, whose "from" may lead to data that is whole. @type {<T>(node: SpecNode, draw: () => T) => T} */
export const withinNode = ({ from, where }, draw) =>
  knowing(
    {
      isPartial: from ? losesRows() && mayBeShort(from) : current.isPartial,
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
    ([key, value]) => !mayBeShort(key) && !(typeof value === "string" && value.endsWith("…")),
  );
  return whole.length === entries.length ? row : toRecord(whole);
}
