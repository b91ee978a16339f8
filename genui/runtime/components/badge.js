/** @import { Render } from "../component.js" */
import { interpolate } from "../component.js";
import { badge } from "../widgets/badge.js";

/** @type {Render} */
export function render(node, scope) {
  const text = interpolate(node.text, scope.data);
  return text ? badge(text, node.tone) : null;
}
