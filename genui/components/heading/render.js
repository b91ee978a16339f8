/** @import { Render } from "../../runtime/component.js" */
import { interpolate } from "../../runtime/component.js";
import { h } from "../../runtime/dom.js";
import "./style.css";

/** @type {Render} */
export function render(node, scope) {
  const text = interpolate(node.text, scope.data);
  return text ? h("h2", { class: "heading" }, text) : null;
}
