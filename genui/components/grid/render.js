/** @import { Render } from "../../runtime/component.js" */
import { childrenOf } from "../../runtime/component.js";
import { h } from "../../runtime/dom.js";
import "./style.css";

/** @type {Render} */
export function render(node, scope) {
  const children = childrenOf(node, scope);
  const narrowest = children.every((child) => child.matches(".metric, .narrow, [hidden], .live:has(> * > .metric)"))
    ? 136
    : 260;
  const style = `--columns:${node.columns ?? 6};--narrowest:${narrowest}px`;
  return children.length ? h("div", { class: "grid", style }, children) : null;
}
