// The frame has the view's whole stylesheet, but custom code has its own idea of a ".card" or a ".row".

import { h } from "../../../runtime/dom.js";

/** The class around a built-in component. */
export const BUILT_IN = "genui-built-in";

// The frame takes the background of whatever holds it, and its height is that of all its content.
const FRAME_STYLE = `body{display:flow-root;background:none}:where(.${BUILT_IN}){display:grid;gap:14px;grid-template-columns:minmax(0,1fr)}`;

/** Limits the stylesheet's class rules to built-in components. Rules for plain elements apply everywhere. */
export function confineStyles() {
  confine(document.styleSheets[0].cssRules);
  document.head.append(h("style", {}, FRAME_STYLE));
}

/** @param {CSSRuleList} rules */
function confine(rules) {
  for (const rule of rules) {
    if (rule instanceof CSSGroupingRule) confine(rule.cssRules);
    if (!(rule instanceof CSSStyleRule)) continue;
    rule.selectorText = rule.selectorText
      .replace(/(^|, )(?=\.|main\b|:is\(\.)/g, `$1:where(.${BUILT_IN}) `)
      // A class that colours a button should win while it is hovered, too.
      .replace(/^button:hover$/, "button:where(:hover)");
  }
}
