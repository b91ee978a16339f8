/** @import { Render } from "../component.js" */
import { interpolate } from "../component.js";
import { h } from "../dom.js";

/** @type {Render} */
export function render(node, scope) {
  const text = interpolate(node.text, scope.data);
  return text ? h("h2", { class: "heading" }, text) : null;
}
