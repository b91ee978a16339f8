/** @import { Reader } from "./types.js" */
import { dataPart, indentOf, isCaption } from "./lines.js";
import { hasInlineMarkup } from "./prose.js";
import { checkDepth } from "./values.js";

// A path or URL, a name after a tag or a bullet, or a single word that a star may mark as the current one.
const ENTRY =
  /^(?:(?:\.{0,2}\/|[A-Z]:\\|\w+:\/\/)\S[^:]*(?::\d\S*)?|(?:\[[A-Z]+\]|•) .+|(?:\* )?[\p{L}\d_.@][^\s,;]*)$/u;
// Words that are no sentence, no code, and no item of a Markdown list.
const LABEL = /^(?!\d+[.)] )[\p{L}\d\p{So}](?:(?! {2}|: |[=\t{}]).){0,100}(?<![.,;])$/u;
const QUOTED = /^(["'])((?:(?!\1)[^\\]){1,200})\1$/;
const BRANCH = /^((?:[│| \u00a0][ \u00a0]{3})*)[├└|`][─-]{2} (.+)/;

/**
 * One name, label, path or URL on each line, perhaps under a caption.
 * @type {Reader}
 */
export function readListing(text) {
  const lines = text.trim().split("\n");
  const caption = isCaption(lines[0]) ? lines.splice(0, 1) : [];
  const items = lines.map((line) => line.trim());
  const isLongEnough = items.length > 1 || (caption.length > 0 && /^\//.test(items[0] ?? ""));
  if (!isLongEnough || items.every((item) => item[0] === "*")) return null;
  const quoted = items.flatMap((item) => QUOTED.exec(item)?.[2] ?? []);
  if (quoted.length === items.length && !quoted.some((name) => /[.,!?]$/.test(name)))
    return [...caption, dataPart(quoted)];
  const mayBeLabels =
    !hasInlineMarkup(text) &&
    (caption.length > 0 || (items.length > 2 && items.every((item) => item.split(" ").length <= 5)));
  const isEntry = (/** @type {string} */ item) => ENTRY.test(item) || (mayBeLabels && LABEL.test(item));
  if (!items.every((item) => item.length < 500 && isEntry(item) && !/[:!?]$|\w\.$/.test(item))) return null;
  const isEvenlyIndented = new Set(lines.map(indentOf)).size === 1;
  // Indents that are not there to make room for a star say something that a flat list would lose.
  if (!isEvenlyIndented && !items.some((item) => item[0] === "*")) return null;
  return [...caption, dataPart(items.map((item) => item.replace(/^• /, "")))];
}

/**
 * The names in a text that is nothing but identifiers and commas: "orders, order_lines".
 * @param {string} text
 */
export function readNames(text) {
  const names = text.split(", ");
  return names.length > 1 &&
    names.every((name) => (names.length > 2 ? /^[A-Za-z_][\w.-]*\w$/ : /^[a-z_]\w*$/).test(name))
    ? names
    : null;
}

/**
 * A hierarchy drawn with branches, as the `tree` command does.
 * @type {Reader}
 */
export function readDrawnTree(text) {
  /** @typedef {{name: string, children?: Node[]}} Node */
  const lines = text.split("\n");
  /** @type {Node[]} */
  const path = [{ name: BRANCH.test(lines[0]) ? "" : (lines.shift() ?? "") }];
  for (const line of lines) {
    const [, margin, name] = BRANCH.exec(line.length < 1000 ? line : "") ?? [];
    const parent = name && path[margin.length / 4];
    if (!parent) return null;
    checkDepth(margin.length / 2 + 3);
    const node = { name };
    (parent.children ??= []).push(node);
    path.splice(margin.length / 4 + 1, Infinity, node);
  }
  const [root] = path;
  return root.children ? [dataPart(root.name ? [root] : root.children)] : null;
}
