/** @import { Field } from "../../runtime/fields/types.js" */
/** @import { Host } from "../../runtime/hosts/types.js" */
/** @import { Fields } from "../../runtime/readers/types.js" */
import { h } from "../../runtime/dom.js";
import { renderField } from "../../runtime/fields/render.js";
import { NUMERIC_KINDS } from "../../runtime/fields/types.js";
import { shorten } from "../../runtime/format.js";
import { isScalar } from "../../runtime/readers/values.js";

/** @param {Field} column */
export const alignmentOf = (column) => NUMERIC_KINDS.includes(column.kind) && "numeric";

/** @type {(column: Field, row: Fields, host: Host) => HTMLElement} */
export function cellFor(column, row, host) {
  const title = isScalar(column.value(row)) ? shorten(column.exact(row), 500) : null;
  const look = alignmentOf(column) || (/^[\da-f-]{24,}$/.test(title ?? "") && "table-hash");
  return h("td", { class: look, title }, renderField(column, row, host));
}

/** Whether a click was on a row itself, and neither on a control nor the end of a selection. @param {MouseEvent} event */
export const isOnRow = ({ target }) =>
  target instanceof Element && !target.closest("a, button") && getSelection()?.isCollapsed !== false;
