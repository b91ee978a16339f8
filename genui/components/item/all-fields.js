/** @import { Scope } from "../../runtime/component.js" */
/** @import { Fields } from "../../runtime/readers/types.js" */
import { h } from "../../runtime/dom.js";

/**
 * A fold with the whole record, plumbing and all. It is drawn when it is first opened.
 * @type {(record: Fields, scope: Scope) => HTMLElement}
 */
export function allFieldsOf(record, scope) {
  const fold = h("details", { class: "fold all-fields" }, h("summary", { class: "muted" }, "All fields"));
  fold.addEventListener("toggle", () => fold.append(scope.render({ type: "tree" }, record) ?? ""), { once: true });
  return fold;
}
