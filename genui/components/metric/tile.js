// The box around a prominent figure, which the metric and the sparkline share.

/** @import { Child } from "../../runtime/dom.js" */
import { h } from "../../runtime/dom.js";
import "./style.css";

/** @param {(Child | Child[])[]} words */
export const remarkLine = (...words) => words.some(Boolean) && h("dd", { class: "muted metric-remark" }, ...words);

/**
 * @param {string} label
 * @param {(HTMLElement | false)[]} lines Each is a figure, or a `remarkLine` on the figure before it.
 * @param {Child[]} more
 */
export function tile(label, lines, ...more) {
  const length = Math.max(...lines.map((line) => (line && !line.className && line.textContent?.length) || 1));
  return h("dl", { class: "box metric", style: `--length:${length}` }, h("dt", { class: "muted" }, label), lines, more);
}
