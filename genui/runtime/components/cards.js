/** @import { Render } from "../component.js" */
import { fieldsIn, requireFields, rowsOf } from "../component.js";
import { h } from "../dom.js";
import { asColumnSpec, describeColumns, sortRows } from "../fields.js";
import { drawInSteps } from "../widgets/more.js";
import { emptyState } from "../widgets/notice.js";
import { drawCard } from "./card.js";

const CARDS_PER_STEP = 12;

/** @type {Render} */
export function render(node, scope) {
  const rows = rowsOf(scope.data);
  if (!rows.length) return emptyState();
  requireFields(rows, ...fieldsIn(node.title), node.fields && asColumnSpec(node.fields[0]).field);
  const sorted = node.sort ? sortRows(rows, describeColumns(rows, [node.sort.field])[0], node.sort.order) : rows;
  const isBlank = !(node.title || node.fields || node.children);
  const face = isBlank ? { ...node, fields: describeColumns(rows).map(({ field }) => field) } : node;
  const grid = h("div", { class: "cards" });
  const more = drawInSteps(grid, sorted, CARDS_PER_STEP, (row) => drawCard(face, row, scope));
  return h("div", { class: "stack tight" }, grid, more);
}
