/** @import { Coverage, Render } from "../../runtime/component.js" */
import { h } from "../../runtime/dom.js";
import { sparkline } from "../../runtime/ui/sparkline.js";
import { remarkLine, tile } from "../metric/tile.js";
import { trendOf } from "./trend.js";
import "./style.css";

/** @type {Coverage} */
export const coverage = { isSummary: true };

/** @type {Render} */
export function render(node, { data }) {
  const { label, latest, numbers, times, summary, period } = trendOf(node, data);
  const line = summary && h("dd", { class: "trend", title: summary }, sparkline(numbers, summary, times));
  return tile(label, [h("dd", {}, latest)], line, remarkLine(period));
}
