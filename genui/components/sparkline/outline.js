/** @import { Outline } from "../../runtime/outline/blocks.js" */
import { card, heading, text } from "../../runtime/outline/blocks.js";
import { trendOf } from "./trend.js";

/** @type {Outline} */
export function outline(node, { data }) {
  const { label, latest, summary, period } = trendOf(node, data);
  return card(text(label, "muted"), heading(latest), text(summary), text(period, "muted"));
}
