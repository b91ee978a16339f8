/** @import { Outline } from "../../runtime/outline/blocks.js" */
import { interpolate } from "../../runtime/component.js";
import { heading } from "../../runtime/outline/blocks.js";

/** @type {Outline} */
export const outline = (node, { data }) => heading(interpolate(node.text, data));
