/** @import { Render } from "../component.js" */
import { interpolate } from "../component.js";
import { h } from "../dom.js";
import { withLinks } from "../widgets/link.js";

/** @type {Render} */
export function render(node, scope) {
  return h(
    "p",
    { class: node.muted ? "prose muted" : "prose" },
    withLinks(interpolate(node.text, scope.data), scope.host),
  );
}
