/** @import { Coverage, Render, SpecNode } from "../../runtime/component.js" */
import { interpolate } from "../../runtime/component.js";
import { auto } from "../../runtime/design/auto.js";
import { h } from "../../runtime/dom.js";
import { drawInSteps } from "../../runtime/ui/more.js";
import "./style.css";

const COMPONENTS_PER_STEP = 50;
const COMPONENTS_IN_CARD = 6;

/** @type {Coverage} */
export const coverage = { showsEveryField: () => true, takesParts: (parts) => parts, replacesFallback: true };

/** @type {Render} */
export function render({ title }, scope) {
  const body = h("div", { class: "stack" });
  /** @param {SpecNode} child */
  const draw = (child) => scope.render(child) ?? "";
  const more = drawInSteps(body, auto(scope).children, COMPONENTS_PER_STEP, draw, { rows: COMPONENTS_IN_CARD });
  const content = more ? h("div", { class: "stack" }, body, more) : body;
  return title ? h("section", { class: "stack tight" }, h("h2", {}, interpolate(title, scope.data)), content) : content;
}
