// Applies the host's theme to the page, and reports the page's height to the host.

/** @import { Host, HostContext } from "../hosts/types.js" */

/** @type {string[]} */
let hostVariables = [];

/** @param {HostContext} context */
export function applyAppearance({ theme, styles, displayMode, safeAreaInsets }) {
  const { style } = document.documentElement;
  // A host's colours may be written with light-dark(), which follows this.
  style.colorScheme = theme === "dark" || theme === "light" ? theme : "";
  for (const name of hostVariables) style.removeProperty(name);
  const variables = styles?.variables ?? {};
  hostVariables = Object.keys(variables).filter((name) => /^--(?:color|font|border|shadow)-/.test(name));
  for (const name of hostVariables) style.setProperty(name, variables[name] ?? "");
  document.documentElement.classList.toggle("fullscreen", displayMode === "fullscreen");
  const insets = ["top", "right", "bottom", "left"].map((side) => `${Number(safeAreaInsets?.[side]) || 0}px`);
  document.body.style.padding = insets.join(" ");
}

/**
 * The body is as tall as its content and never as the frame, so applying a report cannot cause another.
 * @param {Host} host
 */
export function reportHeight(host) {
  let reported = 0;
  const observer = new ResizeObserver(() => {
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    if (height !== reported) host.reportHeight?.((reported = height));
  });
  observer.observe(document.body, { box: "border-box" });
}
