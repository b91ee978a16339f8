/** @import { Outline } from "../../runtime/outline/blocks.js" */
import { interpolate } from "../../runtime/component.js";
import { text } from "../../runtime/outline/blocks.js";

/** @type {Outline} */
export const outline = (node, { data }) => text(interpolate(node.text, data), node.muted ? "muted" : undefined);
