/** @import { Outline } from "../../runtime/outline/blocks.js" */
import { interpolate } from "../../runtime/component.js";
import { badge, card, heading, leftOutIfPartial, text } from "../../runtime/outline/blocks.js";
import { cellOf } from "../../runtime/outline/common.js";
import { figuresOf } from "./figures.js";

/** @type {Outline} */
export function outline(node, { data }) {
  const label = interpolate(node.label, data);
  const excuse = (node.aggregate || node.over || node.where) && leftOutIfPartial(`“${label}”`);
  if (excuse) return excuse;
  const { figures, remark } = figuresOf(node, data);
  return card(
    text(label, "muted"),
    ...figures.flatMap(({ change, ...figure }) => [
      heading("row" in figure ? cellOf(figure.field, figure.row) : figure.text),
      change && badge(change.amount, change.tone),
      change && text(change.words, "muted"),
    ]),
    text(remark, "muted"),
  );
}
