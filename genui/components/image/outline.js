/** @import { Outline } from "../../runtime/outline/blocks.js" */
import { interpolate } from "../../runtime/component.js";
import { pictureOf } from "../../runtime/outline/common.js";

/** @type {Outline} */
export const outline = (node, scope) =>
  pictureOf(interpolate(node.url, scope.data), interpolate(node.alt, scope.data), scope);
