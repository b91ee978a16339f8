// Makes an element look like a newly fetched one, and keeps the elements that the two share.
// Replacing them instead would lose the focus, the caret, an open menu and a click that is under way.

/** @param {Node} node */
function keyOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const value = node.matches("button, option, [type=checkbox]") ? node.getAttribute("value") : null;
  return JSON.stringify([node.nodeName, node.id, node.getAttribute("data-key"), node.getAttribute("name"), value]);
}

/** @param {Element} element @param {Element} model */
function copyAttributes(element, model) {
  // A fold stays as the user left it, unless it hides an error.
  const isKept = (/** @type {string} */ name) => name === "open" && !model.querySelector("[role=alert]");
  for (const { name } of [...element.attributes]) {
    if (!model.hasAttribute(name) && !isKept(name)) element.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) {
    if (element.getAttribute(name) !== value && !isKept(name)) element.setAttribute(name, value);
  }
}

/** @param {Element} element @param {Element} model */
export function morphChildren(element, model) {
  const unused = [...element.childNodes];
  const children = [...model.childNodes].map((wanted) => {
    const key = keyOf(wanted);
    const index = unused.findIndex((each) => keyOf(each) === key);
    return index < 0 ? wanted : morph(unused.splice(index, 1)[0], wanted);
  });
  for (const child of unused) child.remove();
  children.forEach((child, index) => {
    if (element.childNodes[index] !== child) element.insertBefore(child, element.childNodes[index] ?? null);
  });
}

/** @param {ChildNode} node @param {ChildNode} model */
function morph(node, model) {
  if (!(node instanceof Element && model instanceof Element)) {
    if (node.nodeValue !== model.nodeValue) node.nodeValue = model.nodeValue;
    return node;
  }
  const { value, checked } = /** @type {HTMLInputElement} */ (model);
  copyAttributes(node, model);
  morphChildren(node, model);
  const control = /** @type {HTMLInputElement} */ (node);
  const isBeingTypedIn = node === document.activeElement && node.matches("input, textarea");
  if (node.matches("[type=checkbox]")) control.checked = checked;
  else if (node.matches(":is(input, textarea, select)[name]") && !isBeingTypedIn) control.value = value;
  return node;
}
