/** @import { Render } from "../../runtime/component.js" */
import { interpolate } from "../../runtime/component.js";
import { badge } from "../../runtime/ui/badge.js";

/** @type {Render} */
export function render(node, scope) {
  const text = interpolate(node.text, scope.data);
  return text ? badge(text, node.tone) : null;
}
