import { childrenOf, stack, titled } from "../../runtime/outline/blocks.js";

export const outline = titled((node, scope) => stack(...childrenOf(node, scope)));
