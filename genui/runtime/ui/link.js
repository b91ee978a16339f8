/** @import { Child } from "../dom.js" */
/** @import { Host } from "../hosts/types.js" */
import { h } from "../dom.js";
import { isOpenable } from "../hosts/types.js";

/**
 * A link that the host opens. It is plain text if the host cannot, or if it is not a web or mail link.
 * @param {string} url
 * @param {Child | Child[]} label
 * @param {Host} host
 */
export function link(url, label, { openLink }) {
  if (!openLink || !isOpenable(url)) return h("span", { title: url }, label);
  const refusal = h("span", { class: "muted", role: "alert" }, ` (not opened: ${url})`);
  /** @param {Event} event */
  const onclick = (event) => {
    event.preventDefault();
    refusal.remove();
    openLink(url).catch(() => anchor.after(refusal));
  };
  const anchor = h("a", { href: url, title: url, onclick }, label);
  return anchor;
}

/**
 * Text in which web addresses are links.
 * @param {string} text
 * @param {Host} host
 */
export const withLinks = (text, host) =>
  text
    .split(/(https?:\/\/[^\s<>"'`]{0,2000}[^\s<>"'`.,;:!?)\]])/)
    .map((piece, index) => (index % 2 ? link(piece, piece, host) : piece));
