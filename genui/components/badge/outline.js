/** @import { Outline } from "../../runtime/outline/blocks.js" */
import { interpolate } from "../../runtime/component.js";
import { badge } from "../../runtime/outline/blocks.js";

/** @type {Outline} */
export const outline = (node, { data }) => badge(interpolate(node.text, data), node.tone);
