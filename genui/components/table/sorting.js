/** @import { Field } from "../../runtime/fields/types.js" */
/** @import { Memory } from "../../runtime/memory.js" */
/** @import { Fields } from "../../runtime/readers/types.js" */
import { sortRows } from "../../runtime/fields/order.js";

/** @typedef {{field?: string, order?: "asc" | "desc"}} Sort */

/**
 * The order of some rows, which starts as the spec has it and is remembered once the person changes it.
 * @param {Field[]} columns
 * @param {Sort | undefined} initial
 * @param {Memory} [memory]
 */
export function createSorting(columns, initial, memory) {
  /** @type {Sort} */
  let sort = memory?.get("sort") ?? initial ?? {};
  const sortedBy = () => columns.find(({ field }) => field === sort.field);
  const order = () => (sort.order === "desc" ? "desc" : "asc");

  return {
    /** @type {(column: Field) => "asc" | "desc" | undefined} */
    orderOf: (column) => (column === sortedBy() ? order() : undefined),

    /** Sorts the next way: ascending, descending, then in the tool's own order. @param {Field} column */
    cycle({ field }) {
      sort = sort.field !== field ? { field, order: "asc" } : order() === "asc" ? { field, order: "desc" } : {};
      memory?.set("sort", sort);
    },

    /** @param {Fields[]} rows */
    apply(rows) {
      const column = sortedBy();
      return column ? sortRows(rows, column, order()) : rows;
    },
  };
}
