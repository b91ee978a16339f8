/** @import { Child } from "../dom.js" */
import { h, icon, iconButton } from "../dom.js";
import "./notice.css";

const ALERT_ICON = "M8 1.5a6.5 6.5 0 1 0 .01 0M8 5v3.5M8 11v.01";
export const CLOSE_ICON = "M4 4l8 8M12 4l-8 8";

/** @type {(content: HTMLElement, onClose: () => void) => HTMLElement} */
export const closable = (content, onClose) =>
  h("div", { class: "answer" }, content, iconButton("Close", CLOSE_ICON, onClose));

/** @param {string} text */
export const note = (text) => h("p", { class: "notice", role: "note" }, text);

/** @type {(title: string, details: Child | Child[]) => HTMLElement} */
export const failure = (title, details) =>
  h("div", { class: "notice failure", role: "alert" }, h("b", { class: "row" }, icon(ALERT_ICON), title), details);

/** @param {unknown} error */
export const reasonOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * For a fault that the view recovers from. The browser checks look for this prefix.
 * @param {string} text
 */
export const logFault = (text) => console.error(`genui: ${text}`);

/** @type {(title: string, details?: Child | Child[]) => HTMLElement} */
export const placeholder = (title, details) =>
  h("div", { class: "placeholder", role: "status" }, h("b", {}, title), details);

/** @param {Child | Child[]} [details] */
export const emptyState = (details) => placeholder("No results", details);

/** @param {string} text */
export const progress = (text) => h("p", { class: "row muted", role: "status" }, h("span", { class: "spinner" }), text);
