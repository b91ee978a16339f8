/** @import { Render } from "../component.js" */
import { interpolate } from "../component.js";
import { picture } from "../widgets/picture.js";

/** @type {Render} */
export function render(node, scope) {
  const url = interpolate(node.url, scope.data);
  return url ? picture(url, interpolate(node.alt, scope.data), scope.host) : null;
}
