/** @import { Render } from "../component.js" */
import { actionBar } from "../actions.js";
import { fieldOf, Misfit, requireFields, titled } from "../component.js";
import { h } from "../dom.js";
import { preview } from "../fields.js";
import { counted } from "../format.js";
import { isRecord } from "../readers/values.js";
import { drawInSteps } from "../widgets/more.js";
import { emptyState } from "../widgets/notice.js";
import { textBlock } from "../widgets/text.js";

const ITEMS_PER_STEP = 40;

/** @type {Render} */
export function render(node, scope) {
  const items = scope.data;
  if (!Array.isArray(items)) throw new Misfit("It is not a list.");
  if (!items.length) return titled(node, scope, emptyState());
  requireFields(items, node.field);
  const list = h("ul", { class: "box list" });
  const more = drawInSteps(list, items, ITEMS_PER_STEP, (item) => {
    const text = preview(node.field ? (fieldOf(item, node.field) ?? null) : item);
    const actions = actionBar(node.actions, isRecord(item) ? item : { value: item }, scope);
    return h("li", { class: "row" }, h("div", { class: "grow" }, textBlock(text || "–", scope.host)), actions);
  });
  return titled(node, scope, list, more && h("div", { class: "row muted" }, more, counted(items.length, "item")));
}
