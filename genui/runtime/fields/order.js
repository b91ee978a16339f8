/** @import { Fields } from "../readers/types.js" */
/** @import { Field } from "./types.js" */
import { describeField } from "./describe.js";

/**
 * A sorted copy. Values with a size come first, then text, and rows with no value come last.
 * @param {Fields[]} rows
 * @param {Field} field
 * @param {string} [order]
 */
export function sortRows(rows, field, order) {
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const direction = order === "desc" ? -1 : 1;
  /** @param {number | string | null} key */
  const tierOf = (key) => (key === null ? 2 : Number(typeof key === "string" && field.kind !== "id"));
  const keyed = rows.map((row) => ({ row, key: field.sortKey(row) }));
  keyed.sort((a, b) => {
    if (tierOf(a.key) !== tierOf(b.key) || a.key === null) return tierOf(a.key) - tierOf(b.key);
    if (typeof a.key !== "number" || typeof b.key !== "number") return direction * compare(`${a.key}`, `${b.key}`);
    return direction * (a.key - b.key || compareDigits(field.exact(a.row), field.exact(b.row)));
  });
  return keyed.map(({ row }) => row);
}

/**
 * Orders two values that are the same as doubles, by the digits that a double cannot hold.
 * @type {(a: string, b: string) => number}
 */
function compareDigits(a, b) {
  const parts = [a, b].map((text) => /^(-?\d+)(?:\.(\d+))?$|:(\d\d)\.(\d+)/.exec(text));
  if (a === b || parts.includes(null)) return 0;
  const fractions = parts.map((part) => part?.[2] ?? part?.[4] ?? "");
  const length = Math.max(...fractions.map((digits) => digits.length));
  const [x, y] = parts.map((part, index) => BigInt((part?.[1] ?? part?.[3]) + fractions[index].padEnd(length, "0")));
  return Number(x > y) - Number(x < y);
}

/**
 * The rows in the order that a spec's "sort" gives, if it has one.
 * @type {(rows: Fields[], sort?: {field: string, order?: string}) => Fields[]}
 */
export const sortedBy = (rows, sort) => (sort ? sortRows(rows, describeField(rows, sort.field), sort.order) : rows);
