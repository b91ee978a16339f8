import "./dom.css";

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * Attributes by their HTML names. `true` sets an empty one, `false`, null and undefined set none (ARIA states are
 * written out), and a function under a name such as `onclick` listens for that event.
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes
 */

/**
 * Builds an element. Text is only ever added as text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {(Child | Child[])[]} children
 */
export function h(tag, attributes, ...children) {
  return fill(assign(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes, ...children) {
  return fill(assign(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);
}

/**
 * @template {Element} Target
 * @param {Target} element
 * @param {Attributes} [attributes]
 */
export function assign(element, attributes = {}) {
  for (const [name, value] of Object.entries(attributes)) {
    const isState = name.startsWith("aria-");
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value == null || (value === false && !isState)) element.removeAttribute(name);
    else element.setAttribute(name, value === true && !isState ? "" : String(value));
  }
  return element;
}

/**
 * Replaces an element's children.
 * @template {Element} Target
 * @param {Target} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat()) {
    if (child || child === 0) element.append(typeof child === "number" ? String(child) : child);
  }
  return element;
}

/**
 * @param {Child} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes} [attributes]
 */
export const button = (label, onclick, attributes) => h("button", { type: "button", onclick, ...attributes }, label);

/**
 * An icon from an SVG path on a grid of 16 by 16, in the colour of the text.
 * @param {string} path
 */
export const icon = (path) =>
  svg("svg", { class: "icon", viewBox: "0 0 16 16", "aria-hidden": true }, svg("path", { d: path }));

/**
 * @param {string} label
 * @param {string} path
 * @param {(event: MouseEvent) => unknown} onclick
 */
export const iconButton = (label, path, onclick) =>
  button(icon(path), onclick, { class: "quiet square", "aria-label": label, title: label });

let lastId = 0;

export const uniqueId = () => `id${++lastId}`;
