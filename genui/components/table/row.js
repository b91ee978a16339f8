/** @import { Scope, SpecNode } from "../../runtime/component.js" */
/** @import { Field } from "../../runtime/fields/types.js" */
/** @import { Fields } from "../../runtime/readers/types.js" */
import { actionBar } from "../../runtime/actions.js";
import { assign, fill, h, iconButton } from "../../runtime/dom.js";
import { cellFor, isOnRow } from "./cells.js";

export const RIGHT_ICON = "M6 4l4 4-4 4";

/**
 * A row, which keeps its opened detail and its actions' answers while the table is sorted, filtered or paged.
 * @param {Fields} row
 * @param {number} index Its place in the result.
 * @param {SpecNode} node
 * @param {Scope} scope
 * @returns {(columns: Field[]) => HTMLElement[]} Draws it with these columns.
 */
export function createRow(row, index, node, scope) {
  const [buttons, outlet] = actionBar(node.actions, row, scope);
  const detail = h("div", { class: "outlet" });
  const opener = iconButton("Details", RIGHT_ICON, toggle);

  /** @returns {unknown[]} */
  const openRows = () => [scope.memory.get("open") ?? []].flat();

  function toggle() {
    const opens = opener.ariaExpanded !== "true";
    const others = openRows().filter((each) => each !== index);
    scope.memory.set("open", opens ? [...others, index] : others);
    showDetail(opens);
  }

  /** @param {boolean} isOpen */
  function showDetail(isOpen) {
    assign(opener, { "aria-expanded": isOpen });
    fill(detail, isOpen && scope.render(node.detail ?? { type: "record" }, row, index));
  }

  /** @param {MouseEvent} event */
  const onclick = (event) => isOnRow(event) && toggle();

  showDetail(openRows().includes(index));
  return (columns) => {
    const cells = [
      h("td", { class: "table-opener" }, opener),
      ...columns.map((column) => cellFor(column, row, scope.host)),
      ...(buttons ? [h("td", { class: "table-actions" }, buttons)] : []),
    ];
    const below = h("td", { colspan: cells.length }, h("div", { class: "stack" }, outlet, detail));
    return [h("tr", { class: "table-row", onclick }, cells), h("tr", { class: "table-below" }, below)];
  };
}
