/** @import { Outline } from "../../runtime/outline/blocks.js" */
import { interpolate } from "../../runtime/component.js";
import { card, heading, leftOutIfPartial, text } from "../../runtime/outline/blocks.js";
import { trendOf } from "./trend.js";

/** @type {Outline} */
export function outline(node, { data }) {
  const excuse = leftOutIfPartial(node.label ? `“${interpolate(node.label, data)}”` : "The trend");
  if (excuse) return excuse;
  const { label, latest, summary, period } = trendOf(node, data);
  return card(text(label, "muted"), heading(latest), text(summary), text(period, "muted"));
}
