/** @import { Render } from "../../runtime/component.js" */
import { actionBar } from "../../runtime/actions/bar.js";
import { h } from "../../runtime/dom.js";

/** @type {Render} */
export function render(node, scope) {
  const bar = actionBar([{ label: node.label, ...node }], scope.data, scope);
  return bar.length ? h("div", { class: "stack tight action" }, bar) : null;
}
