/** @import { Render, Scope, SpecNode } from "../component.js" */
import { h } from "../dom.js";

/**
 * The children that have something to show.
 * @param {SpecNode} node
 * @param {Scope} scope
 * @returns {HTMLElement[]}
 */
export const childrenOf = (node, scope) =>
  node.children.flatMap((/** @type {SpecNode} */ child) => scope.render(child) ?? []);

/** @type {Render} */
export function render(node, scope) {
  const children = childrenOf(node, scope);
  return children.length ? h("div", { class: node.direction === "row" ? "row across" : "stack" }, children) : null;
}
