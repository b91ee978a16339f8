/** @import { Outline } from "../../runtime/outline/blocks.js" */
import { interpolate } from "../../runtime/component.js";
import { card, heading, text } from "../../runtime/outline/blocks.js";
import { cellOf } from "../../runtime/outline/common.js";
import { figuresOf } from "./figures.js";

/** @type {Outline} */
export function outline(node, { data }) {
  const shown = figuresOf(node, data);
  const { figures, remark } = "field" in shown ? { figures: [cellOf(shown.field, shown.row)], remark: "" } : shown;
  return card(
    text(interpolate(node.label, data), "muted"),
    ...figures.map((figure) => heading(figure)),
    text(remark, "muted"),
  );
}
