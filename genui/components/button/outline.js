/** @import { Outline } from "../../runtime/outline/blocks.js" */
import { buttonsFor } from "../../runtime/outline/common.js";

/** @type {Outline} */
export const outline = (node, scope) => buttonsFor([{ label: node.label, ...node }], scope.data, scope);
