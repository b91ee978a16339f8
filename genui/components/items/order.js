/** @import { Memory } from "../../runtime/memory.js" */
/** @import { Fields } from "../../runtime/readers/types.js" */
/** @import { Roles } from "../../runtime/roles/index.js" */
import { h } from "../../runtime/dom.js";
import { describeField } from "../../runtime/fields/describe.js";
import { sortRows } from "../../runtime/fields/order.js";

/** @typedef {{field?: string, order?: string}} Sort */

/**
 * The order of a list, which starts as the spec has it, and the menu that changes it.
 * @param {Fields[]} rows
 * @param {Roles} roles
 * @param {Sort | undefined} initial
 * @param {Memory} [memory]
 * @param {() => void} [onChange]
 */
export function createOrder(rows, roles, initial, memory, onChange) {
  const shown = Object.values({ ...roles, link: [], body: [], error: [] }).flat();
  const isShown = !initial?.field || shown.some(({ field }) => field === initial.field);
  const fields = isShown ? shown : [...shown, describeField(rows, initial.field ?? "")];
  /** @type {Sort} */
  let sort = memory?.get("sort") ?? initial ?? {};

  return {
    get element() {
      const choices = fields.flatMap(({ field, label }) => [
        { field, order: "asc", label: `${label} ↑` },
        { field, order: "desc", label: `${label} ↓` },
      ]);
      const select = h(
        "select",
        { "aria-label": "Sort by" },
        h("option", {}, "Sort"),
        choices.map(({ label }) => h("option", {}, label)),
      );
      select.selectedIndex =
        1 + choices.findIndex(({ field, order }) => field === sort.field && order === (sort.order ?? "asc"));
      select.onchange = () => {
        const { field, order } = choices[select.selectedIndex - 1] ?? {};
        memory?.set("sort", (sort = { field, order }));
        onChange?.();
      };
      return select;
    },

    /** @param {Fields[]} some */
    apply(some) {
      const field = fields.find((each) => each.field === sort.field);
      return field ? sortRows(some, field, sort.order) : some;
    },
  };
}
