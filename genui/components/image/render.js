/** @import { Render } from "../../runtime/component.js" */
import { interpolate } from "../../runtime/component.js";
import { picture } from "../../runtime/ui/picture.js";

/** @type {Render} */
export function render(node, scope) {
  const url = interpolate(node.url, scope.data);
  return url ? picture(url, interpolate(node.alt, scope.data), scope.host) : null;
}
