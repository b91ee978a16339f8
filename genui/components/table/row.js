/** @import { Scope, SpecNode } from "../../runtime/component.js" */
/** @import { Field } from "../../runtime/fields/types.js" */
/** @import { Fields } from "../../runtime/readers/types.js" */
import { actionBar } from "../../runtime/actions/bar.js";
import { assign, fill, h, iconButton } from "../../runtime/dom.js";
import { detailOf } from "../../runtime/state/opened-row.js";
import { cellFor, isOnRow } from "./cells.js";

export const RIGHT_ICON = "M6 4l4 4-4 4";

/**
 * A row, which keeps its opened detail and its actions' answers while the table is sorted, filtered or paged.
 * @param {Fields} row
 * @param {() => string} keyOf Tells it from the other rows. A long table pays for keys only once a row is opened.
 * @param {SpecNode} node
 * @param {Scope} scope
 * @returns {(columns: Field[], hasActions: boolean) => HTMLElement[]} Draws it with these columns.
 */
export function createRow(row, keyOf, node, scope) {
  const [buttons, outlet] = actionBar(node.actions, row, scope);
  const detail = h("div", { class: "outlet" });
  const opener = iconButton("Details", RIGHT_ICON, toggle);

  /** @returns {unknown[]} */
  const openRows = () => [scope.memory.get("open") ?? []].flat();

  function toggle() {
    const opens = opener.ariaExpanded !== "true";
    const others = openRows().filter((each) => each !== keyOf());
    scope.memory.set("open", opens ? [...others, keyOf()] : others);
    showDetail(opens);
  }

  /** @param {boolean} isOpen */
  function showDetail(isOpen) {
    assign(opener, { "aria-expanded": isOpen });
    fill(detail, isOpen && scope.render(detailOf(node, "record", scope), row, keyOf()));
  }

  /** @param {MouseEvent} event */
  const onclick = (event) => isOnRow(event) && toggle();

  showDetail(openRows().length > 0 && openRows().includes(keyOf()));
  return (columns, hasActions) => {
    const cells = [
      h("td", { class: "table-opener" }, opener),
      ...columns.map((column) => cellFor(column, row, scope.host)),
      ...(hasActions ? [h("td", { class: "table-actions" }, buttons)] : []),
    ];
    const below = h("td", { colspan: cells.length }, h("div", { class: "stack" }, outlet, detail));
    return [h("tr", { class: "table-row", onclick }, cells), h("tr", { class: "table-below" }, below)];
  };
}
