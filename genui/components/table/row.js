/** @import { Scope, SpecNode } from "../../runtime/component.js" */
/** @import { Field } from "../../runtime/fields/types.js" */
/** @import { Fields } from "../../runtime/readers/types.js" */
import { actionBar } from "../../runtime/actions.js";
import { assign, fill, h, iconButton } from "../../runtime/dom.js";
import { renderField } from "../../runtime/fields/render.js";
import { NUMERIC_KINDS } from "../../runtime/fields/types.js";
import { shorten } from "../../runtime/format.js";
import { isScalar } from "../../runtime/readers/values.js";

export const RIGHT_ICON = "M6 4l4 4-4 4";

/**
 * A row, which keeps its opened detail and its actions' answers while the table is sorted, filtered or paged.
 * @param {Fields} row
 * @param {SpecNode} node
 * @param {Scope} scope
 * @returns {(columns: Field[]) => HTMLElement[]} Draws it with these columns.
 */
export function createRow(row, node, scope) {
  const [buttons, outlet] = actionBar(node.actions, row, scope);
  const detail = h("div", { class: "outlet" });
  const opener = assign(iconButton("Details", RIGHT_ICON, toggle), { "aria-expanded": false });

  function toggle() {
    const opens = opener.ariaExpanded !== "true";
    assign(opener, { "aria-expanded": opens });
    fill(detail, opens && scope.render(node.detail ?? { type: "record" }, row));
  }

  /** @param {MouseEvent} event */
  function onclick({ target }) {
    const isOnCell = target instanceof Element && !target.closest("a, button");
    if (isOnCell && getSelection()?.isCollapsed !== false) toggle();
  }

  /** @param {Field} column */
  function cell(column) {
    const title = isScalar(column.value(row)) ? shorten(column.exact(row), 500) : null;
    const look = NUMERIC_KINDS.includes(column.kind) ? "numeric" : /^[\da-f-]{24,}$/.test(title ?? "") && "table-hash";
    return h("td", { class: look, title }, renderField(column, row, scope.host));
  }

  return (columns) => {
    const cells = [
      h("td", { class: "table-opener" }, opener),
      ...columns.map(cell),
      ...(buttons ? [h("td", { class: "table-actions" }, buttons)] : []),
    ];
    const below = h("td", { colspan: cells.length }, h("div", { class: "stack" }, outlet, detail));
    return [h("tr", { class: "table-row", onclick }, cells), h("tr", { class: "table-below" }, below)];
  };
}
