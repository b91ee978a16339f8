/** @import { SpecNode } from "../../runtime/component.js" */
import { auto } from "../../runtime/design/auto.js";
import { firstOf, stack, titled } from "../../runtime/outline/blocks.js";

export const outline = titled((_, scope) => {
  /** @type {SpecNode[]} */
  const children = auto(scope, { figures: false }).children;
  return firstOf(children, "part", (some) => stack(...some.map((child) => scope.draw(child))));
});
