/** @import { Outline } from "../../runtime/outline/blocks.js" */
import { childrenOf, row, stack } from "../../runtime/outline/blocks.js";

/** @type {Outline} */
export const outline = (node, scope) => (node.direction === "row" ? row : stack)(...childrenOf(node, scope));
