// Every kind of rich text is first read into these nodes, which are named after HTML's elements.

/**
 * @typedef {object} Element
 * @property {string} tag An unknown tag only holds its children. "markdown" holds Markdown source.
 * @property {Node[]} children
 * @property {string} [url] Of a link.
 * @property {string} [language] Of a code block.
 * @property {number} [start] The first number of a list, or of a numbered item that stands in no list.
 * @property {number} [indent] How deep an item that stands in no list is nested.
 * @property {boolean} [isHeader] Of a table's cell.
 */

/** @typedef {string | Element} Node */

/** @type {(tag: string, children?: Node[], more?: Partial<Element>) => Element} */
export const element = (tag, children = [], more = {}) => ({ tag, children, ...more });

/**
 * The characters in a node, as they are.
 * @param {Node} node
 * @returns {string}
 */
export const textIn = (node) =>
  typeof node === "string" ? node : node.tag === "br" ? "\n" : node.children.map(textIn).join("");

/**
 * The box in front of a task.
 * @param {unknown} isDone
 */
export const checkbox = (isDone) => (isDone ? "☑ " : "☐ ");
