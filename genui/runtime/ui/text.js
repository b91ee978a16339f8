/** @import { Host } from "../hosts/types.js" */
import { h } from "../dom.js";
import { shorten } from "../format.js";
import { surface } from "./compact.js";
import { copyButton } from "./copy.js";
import { withLinks } from "./link.js";
import { drawInSteps } from "./more.js";
import "./text.css";

/** More than a card has room for, so that the card cuts the text at the end of a line. */
const MAX_IN_CARD = 4000;

/** @param {string} text */
const chunksOf = (text) => (surface.isCard ? [shorten(text, MAX_IN_CARD)] : (text.match(/[^]{1,20000}/gu) ?? []));

/**
 * Plain text. Lines that are indented or aligned keep their columns.
 * @param {string} text
 * @param {Host} [host] Makes web addresses links.
 */
export function textBlock(text, host = {}) {
  const trimmed = text.trimEnd().replace(/^[\r\n]+/, "");
  const isAligned = trimmed.includes("\n") && /\t| {3}|^ {2}/m.test(trimmed);
  const body = isAligned ? h("pre", { class: "block", tabindex: 0 }) : h("p", { class: "prose" });
  const more = drawInSteps(body, chunksOf(trimmed), 1, (chunk) => h("span", {}, withLinks(chunk, host)));
  return h("div", { class: "stack tight" }, body, more);
}

/**
 * The arguments of a call that waits for confirmation. Not even a card leaves any of them out.
 * @param {string} json
 */
export const wholeText = (json) => (surface.isCard ? h("pre", { class: "block" }, json) : textBlock(json));

/**
 * @param {string} text
 * @param {string} [caption]
 */
export function codeBlock(text, caption) {
  const body = h("pre", { class: "block", tabindex: 0 });
  const more = drawInSteps(body, chunksOf(text.trimEnd()), 1, (chunk) => chunk);
  if (surface.isCard) return h("div", {}, body);
  const corner = h(
    "div",
    { class: "row code-corner muted" },
    caption,
    copyButton(() => text),
  );
  return h("div", { class: "stack tight code" }, body, corner, more);
}
