/** @import { Outline } from "../../runtime/outline/blocks.js" */
import { interpolate } from "../../runtime/component.js";
import { card, heading, text } from "../../runtime/outline/blocks.js";
import { cellOf } from "../../runtime/outline/common.js";
import { measure } from "./render.js";

/** @type {Outline} */
export function outline(node, { data }) {
  const value = measure(node, data);
  const figure = typeof value === "string" ? value : cellOf(value.column, value.row);
  return card(text(interpolate(node.label, data), "muted"), heading(figure));
}
