/** @import { SpecNode } from "../../runtime/component.js" */
/** @import { Outline } from "../../runtime/outline/blocks.js" */
import { interpolate } from "../../runtime/component.js";
import { childrenOf, stack } from "../../runtime/outline/blocks.js";

/** @type {Outline} */
export const outline = (node, scope) => ({
  kind: "tabs",
  tabs: node.tabs.map((/** @type {SpecNode} */ tab) => ({
    label: interpolate(tab.label, scope.data),
    child: stack(...childrenOf(tab, scope)),
  })),
});
