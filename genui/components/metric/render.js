/** @import { Coverage, Render } from "../../runtime/component.js" */
import { interpolate } from "../../runtime/component.js";
import { h } from "../../runtime/dom.js";
import { renderField } from "../../runtime/fields/render.js";
import { figuresOf } from "./figures.js";
import "./style.css";

/** @type {Coverage} */
export const coverage = { showsEveryField: (node) => !node.field && !node.aggregate, isSummary: true };

/** @type {Render} */
export function render(node, { data, host }) {
  const shown = figuresOf(node, data);
  const figures =
    "field" in shown
      ? [h("dd", { title: shown.field.exact(shown.row) }, renderField(shown.field, shown.row, host))]
      : shown.figures.map((figure) => h("dd", {}, figure));
  const length = Math.max(...figures.map((figure) => figure.textContent?.length || 1));
  return h(
    "dl",
    { class: "box metric", style: `--length:${length}` },
    h("dt", { class: "muted" }, interpolate(node.label, data)),
    figures,
    "remark" in shown && shown.remark && h("dd", { class: "muted metric-remark" }, shown.remark),
  );
}
