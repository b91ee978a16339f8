/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {string | [string, Record<string, string>, any[]]} Markup */

const ICONS = {
  expand: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  shrink: "M6 2.5V6H2.5M13.5 6H10V2.5M10 13.5V10h3.5M2.5 10H6v3.5",
  previous: "M10 3.5 5.5 8l4.5 4.5",
  next: "M6 3.5 10.5 8 6 12.5",
  remove: "M4 4l8 8M12 4l-8 8",
};

/** @param {string} id @returns {any} */
export const byId = (id) => document.getElementById(id);

/** On a touch screen, focusing a text field opens a keyboard, which covers half of the page. */
export const isTouchScreen = () => matchMedia("(pointer: coarse)").matches;

/** @param {string} tag @param {Record<string, string>} [attributes] @param {Child[]} children */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return fill(element, ...children);
}

/** @param {HTMLElement} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
  return element;
}

/** @param {Child} label @param {(event: MouseEvent) => unknown} onClick @param {string} [className] */
export function button(label, onClick, className = "ghost") {
  const element = /** @type {HTMLButtonElement} */ (h("button", { type: "button", class: className }, label));
  element.addEventListener("click", onClick);
  return element;
}

/** @param {string} label @param {keyof typeof ICONS} icon @param {() => unknown} onClick */
export function iconButton(label, icon, onClick) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 16 16");
  path.setAttribute("d", ICONS[icon]);
  svg.append(path);
  return Object.assign(button(svg, onClick, "ghost icon"), { title: label, ariaLabel: label });
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Fills an element anew only if what it shows has changed, so that focus and selections last.
 * @param {HTMLElement} element @param {unknown} shows @param {() => Child[]} children
 */
export function redraw(element, shows, children) {
  const mark = JSON.stringify(shows) ?? "";
  if (drawn.get(element) !== mark) fill(element, ...children());
  drawn.set(element, mark);
}

/** @param {Markup} node @returns {Node | string} */
const build = (node) => (typeof node === "string" ? node : h(node[0], node[1], ...node[2].map(build)));

/** Keeps the blocks that have not changed. @param {HTMLElement} element @param {Markup[]} tree */
export function showMarkdown(element, tree) {
  tree.forEach((block, index) => {
    const [wanted, present] = [/** @type {Element} */ (build(block)), element.children[index]];
    if (!present) element.append(wanted);
    else if (!present.isEqualNode(wanted)) present.replaceWith(wanted);
  });
  while (element.children[tree.length]) element.lastChild?.remove();
}

/** JSON text with indentation, and with every digit of its large integers. @param {string} text */
export function indented(text) {
  const { rawJSON } = /** @type {any} */ (JSON);
  /** @type {any} */
  const exactly = (/** @type {string} */ _, /** @type {unknown} */ value, /** @type {any} */ { source }) =>
    typeof value === "number" ? rawJSON(source) : value;
  try {
    return JSON.stringify(JSON.parse(text, exactly), null, 2);
  } catch {
    return text;
  }
}
