/** @import { Render } from "../../runtime/component.js" */
import { childrenOf } from "../../runtime/component.js";
import { h } from "../../runtime/dom.js";
import "./style.css";

/** @type {Render} */
export function render(node, scope) {
  const children = childrenOf(node, scope);
  return children.length ? h("div", { class: node.direction === "row" ? "row across" : "stack" }, children) : null;
}
