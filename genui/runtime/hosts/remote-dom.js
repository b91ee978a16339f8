// The whole of a Remote DOM script, but for the tree of elements that it is given as data.

/**
 * @typedef {object} Element
 * @property {string} tag
 * @property {Record<string, string>} [attributes]
 * @property {(Element | string)[]} [children]
 * @property {{event: string, post?: object, ask?: Element, closes?: boolean}} [on] `ask` appears in the element's
 *   place, until something within it `closes` it.
 */

/**
 * @param {ParentNode} root
 * @param {Element} tree
 */
export function draw(root, tree) {
  root.appendChild(create(tree));
}

/** @type {(element: Element | string, close?: () => void) => Node} */
function create(element, close) {
  if (typeof element === "string") return document.createTextNode(element);
  const { tag, attributes = {}, children = [], on } = element;
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  for (const child of children) made.appendChild(create(child, close));
  if (!on) return made;
  made.addEventListener(on.event, () => {
    // A second press may be on its way by the time that the first has taken the element away.
    if (!made.isConnected) return;
    if (on.post) window.parent.postMessage(on.post, "*");
    if (on.closes) close?.();
    if (on.ask) {
      const question = create(on.ask, () => swap(question, create(element)));
      swap(made, question);
    }
  });
  return made;
}

/** @type {(old: Node, fresh: Node) => void} */
function swap(old, fresh) {
  const [parent, next] = [old.parentNode, old.nextSibling];
  parent?.removeChild(old);
  parent?.insertBefore(fresh, next);
}
