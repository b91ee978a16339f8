/** @import { Render } from "../../runtime/component.js" */
import { interpolate } from "../../runtime/component.js";
import { h, icon } from "../../runtime/dom.js";
import { withLinks } from "../../runtime/ui/link.js";
import "./style.css";

const CIRCLE = "M8 1.5a6.5 6.5 0 1 0 .01 0";

/**
 * Each tone has a name and an icon too, so that colour is never its only sign.
 * @type {Record<string, {name: string, path: string}>}
 */
export const TONES = {
  info: { name: "Note", path: `${CIRCLE}M8 7.5V11M8 5v.01` },
  success: { name: "Success", path: `${CIRCLE}M5.5 8.2l1.8 1.8 3.2-3.6` },
  warning: { name: "Warning", path: "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.01" },
  danger: { name: "Danger", path: `${CIRCLE}M6 6l4 4M10 6l-4 4` },
};

/** @type {Render} */
export function render({ text, title = "", tone = "info" }, { data, host }) {
  const [heading, message] = [title, text].map((template) => interpolate(template, data));
  if (!heading && !message) return null;
  return h(
    "div",
    { class: `callout ${tone}`, role: "note", "aria-label": TONES[tone].name },
    icon(TONES[tone].path),
    h("div", { class: "grow" }, heading && h("b", {}, heading), h("p", { class: "prose" }, withLinks(message, host))),
  );
}
