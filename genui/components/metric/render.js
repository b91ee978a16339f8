/** @import { Coverage, Render } from "../../runtime/component.js" */
/** @import { Change } from "./change.js" */
import { interpolate } from "../../runtime/component.js";
import { h } from "../../runtime/dom.js";
import { renderField } from "../../runtime/fields/render.js";
import { figuresOf } from "./figures.js";
import { remarkLine, tile } from "./tile.js";

/** @type {Coverage} */
export const coverage = { showsEveryField: (node) => !node.field && !node.aggregate && !node.over, isSummary: true };

/** @type {Render} */
export function render(node, { data, host }) {
  const { figures, remark } = figuresOf(node, data);
  const lines = figures.flatMap((figure) => [
    "row" in figure
      ? h("dd", { title: figure.field.exact(figure.row) }, renderField(figure.field, figure.row, host))
      : h("dd", {}, figure.text),
    figure.change ? changeLine(figure.change) : false,
  ]);
  const element = tile(interpolate(node.label, data), lines, remarkLine(remark));
  element.classList.toggle("metric-several", figures.length > 2 && !figures.some(({ change }) => change));
  return element;
}

/** @param {Change} change */
const changeLine = ({ amount, words, tone }) => remarkLine(amount && [h("b", { class: tone }, amount), " "], words);
