/** @import { Coverage, Render, SpecNode } from "../../runtime/component.js" */
/** @import { Fields } from "../../runtime/readers/types.js" */
import { actionsLeftOut, actionsOfRows } from "../../runtime/actions/bar.js";
import { fieldsIn, requireFields, rowsOf } from "../../runtime/component.js";
import { assign, h } from "../../runtime/dom.js";
import { asColumnSpec, describeFields } from "../../runtime/fields/describe.js";
import { sortedBy } from "../../runtime/fields/order.js";
import { drawInSteps } from "../../runtime/ui/more.js";
import { emptyState } from "../../runtime/ui/notice.js";
import { drawCard } from "../card/render.js";
import "./style.css";

const CARDS_PER_STEP = 12;
const CARDS_IN_CARD = 4;

/** @param {SpecNode} node */
const isBlank = (node) => !(node.title || node.fields || node.children);

/** @type {Coverage} */
export const coverage = { showsEveryField: isBlank, replacesFallback: true };

/** @type {Render} */
export function render(node, scope) {
  const rows = rowsOf(scope.data);
  if (!rows.length) return emptyState();
  const card = { ...cardFor(node, rows), actions: actionsOfRows(node.actions, rows, scope) };
  const grid = h("div", { class: "cards" });
  const more = drawInSteps(
    grid,
    sortedBy(rows, node.sort),
    CARDS_PER_STEP,
    (row, index) => assign(drawCard(card, row, scope, index), { "data-row": true }),
    { rows: CARDS_IN_CARD, noun: "item", memory: scope.memory },
  );
  return h("div", { class: "stack tight" }, grid, more, actionsLeftOut(node.actions, rows, scope));
}

/**
 * The card that each row gets. One with nothing on it lists every field.
 * @type {(node: SpecNode, rows: Fields[]) => SpecNode}
 */
export function cardFor(node, rows) {
  requireFields(rows, ...fieldsIn(node.title), node.fields && asColumnSpec(node.fields[0]).field);
  return isBlank(node) ? { ...node, fields: describeFields(rows).map(({ field }) => field) } : node;
}
