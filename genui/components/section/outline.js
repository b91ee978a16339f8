import { childrenOf, stack, titled } from "../../runtime/outline/blocks.js";

const outlineSection = titled((node, scope) => stack(...childrenOf(node, scope)));

/** An outline cannot fold, so it leaves plumbing out. @type {typeof outlineSection} */
export const outline = (node, scope) => !node.$isPlumbing && outlineSection(node, scope);
