/** @import { Coverage, Render, SpecNode } from "../../runtime/component.js" */
/** @import { Value } from "../../runtime/readers/types.js" */
import { actionBar, actionsLeftOut, actionsOfRows } from "../../runtime/actions/bar.js";
import { Misfit, requireFields, titled } from "../../runtime/component.js";
import { h } from "../../runtime/dom.js";
import { preview } from "../../runtime/fields/preview.js";
import { counted } from "../../runtime/format.js";
import { fieldOf, isRecord } from "../../runtime/readers/values.js";
import { CARD_ROWS } from "../../runtime/ui/compact.js";
import { drawInSteps } from "../../runtime/ui/more.js";
import { emptyState } from "../../runtime/ui/notice.js";
import { textBlock } from "../../runtime/ui/text.js";
import "./style.css";

const ITEMS_PER_STEP = 40;

/** @type {Coverage} */
export const coverage = { showsEveryField: (node) => !node.field, replacesFallback: true };

/** @type {Render} */
export function render(node, scope) {
  const items = itemsOf(node, scope.data);
  if (!items.length) return titled(node, scope, emptyState());
  const list = h("ul", { class: "box list" });
  const offered = actionsOfRows(node.actions, items, scope);
  const more = drawInSteps(
    list,
    items,
    ITEMS_PER_STEP,
    (item) => {
      const actions = actionBar(offered, asRow(item), scope);
      return h(
        "li",
        { class: "row", "data-row": true },
        h("div", { class: "grow" }, textBlock(lineOf(node, item), scope.host)),
        actions,
      );
    },
    { rows: CARD_ROWS, noun: "item", memory: scope.memory },
  );
  return titled(
    node,
    scope,
    list,
    more && h("div", { class: "row muted" }, more, counted(items.length, "item")),
    actionsLeftOut(node.actions, items, scope),
  );
}

/** @type {(node: SpecNode, data: Value) => Value[]} */
export function itemsOf(node, data) {
  if (!Array.isArray(data)) throw new Misfit("It is not a list.");
  requireFields(data, node.field);
  return data;
}

/** @type {(node: SpecNode, item: Value) => string} */
export const lineOf = ({ field }, item) => preview(field ? (fieldOf(item, field) ?? null) : item) || "–";

/**
 * To an action, a plain item is the field "value".
 * @param {Value} item
 */
export const asRow = (item) => (isRecord(item) ? item : { value: item });
