/** @import { Render } from "../../runtime/component.js" */
import { interpolate } from "../../runtime/component.js";
import { h } from "../../runtime/dom.js";
import { withLinks } from "../../runtime/ui/link.js";
import { textBlock } from "../../runtime/ui/text.js";

/** @type {Render} */
export function render(node, scope) {
  const text = interpolate(node.text, scope.data);
  // Text that `auto` took from a result may be very long, or aligned in columns.
  if (node.$source) return textBlock(text, scope.host);
  return h("p", { class: node.muted ? "prose muted" : "prose" }, withLinks(text, scope.host));
}
