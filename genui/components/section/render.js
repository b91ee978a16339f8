/** @import { Render } from "../../runtime/component.js" */
import { childrenOf, interpolate } from "../../runtime/component.js";
import { h } from "../../runtime/dom.js";
import { leftOut, surface } from "../../runtime/ui/compact.js";

/** @type {Render} */
export function render(node, scope) {
  const title = interpolate(node.title ?? "", scope.data);
  const isFolded = node.collapsed && !(scope.isCard && surface.unfolds && !node.$isPlumbing);
  if (isFolded && scope.isCard) return node.$isPlumbing ? null : leftOut();
  const children = childrenOf(node, scope);
  if (!children.length) return null;
  const [heading, body] = [h("h2", {}, title), h("div", { class: "stack" }, children)];
  if (!isFolded) return h("section", { class: "stack tight" }, heading, body);
  const fold = h(
    "details",
    { class: "fold", open: scope.memory.get("open") === true },
    h("summary", {}, heading),
    body,
  );
  fold.addEventListener("toggle", () => scope.memory.set("open", fold.open || undefined));
  return fold;
}
