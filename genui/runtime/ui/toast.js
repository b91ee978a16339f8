// A message that floats over the view, for what has no place of its own to appear in. It moves nothing in the page.

import { fill, h } from "../dom.js";
import { closable } from "./notice.js";
import "./toast.css";

const SHOWN_MS = 5000;

/** @type {HTMLElement | undefined} */
let region;

/** A screen reader announces only what is added to a region that was already there. */
export const toastRegion = () => (region ??= h("div", { class: "toasts", "aria-live": "polite" }));

/**
 * @param {HTMLElement} content
 * @param {{stays?: boolean}} [options] With `stays`, the message stays until the person closes it.
 */
export function showToast(content, { stays } = {}) {
  const toast = h("div", { class: stays ? "toast" : "toast passing" });
  const remove = () => toast.remove();
  if (!stays) {
    region?.querySelector(".passing")?.remove();
    setTimeout(remove, SHOWN_MS);
  }
  region?.append(fill(toast, stays ? closable(content, remove) : content));
}
