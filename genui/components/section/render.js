/** @import { Render } from "../../runtime/component.js" */
import { childrenOf, interpolate } from "../../runtime/component.js";
import { h } from "../../runtime/dom.js";

/** @type {Render} */
export function render(node, scope) {
  const children = childrenOf(node, scope);
  if (!children.length) return null;
  const heading = h("h2", {}, interpolate(node.title ?? "", scope.data));
  const body = h("div", { class: "stack" }, children);
  return node.collapsed
    ? h("details", { class: "fold" }, h("summary", {}, heading), body)
    : h("section", { class: "stack tight" }, heading, body);
}
