/** @import { SpecNode } from "../../runtime/component.js" */
/** @import { Outline } from "../../runtime/outline/blocks.js" */
import { childrenOf, row, stack } from "../../runtime/outline/blocks.js";

/** @type {Outline} */
export function outline(node, scope) {
  const areMetrics = node.children.every((/** @type {SpecNode} */ { type }) => type === "metric");
  return (areMetrics ? row : stack)(...childrenOf(node, scope));
}
