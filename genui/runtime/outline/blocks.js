// The few kinds of block that a native renderer can draw. Every text in them is plain, and already formatted.

/** @import { Source, SpecNode } from "../component.js" */
/** @import { Value } from "../readers/types.js" */
/** @import { ToolLink } from "../shell/tools.js" */
/** @import { More } from "../state/pages.js" */
import { interpolate } from "../component.js";
import { toneOf } from "../fields/states.js";
import { counted, formatNumber, shorten } from "../format.js";
import { isOpenable } from "../hosts/types.js";
import { isPartial, totalOf, withinRows } from "./abridged.js";

/**
 * What a button does: `tool` with `arguments`, `message`, `context` or `url`. `show` is handed on as it came.
 * @typedef {object} Effect
 * @property {string} [tool]
 * @property {Record<string, unknown>} [arguments]
 * @property {boolean} [readOnly]
 * @property {unknown} [show]
 * @property {Record<string, unknown>} [state] The state with which `show` is drawn, where it is not the first value.
 * @property {string} [message]
 * @property {string} [context]
 * @property {string} [url]
 */

/**
 * A "form" reports to the chat. A "call" asks for some of a tool's arguments, and has a fallback for hosts with no inputs.
 * @typedef {{kind: "stack" | "row" | "card", children: Block[]}
 *   | {kind: "tabs", tabs: {label: string, child: Block}[]}
 *   | {kind: "heading", text: string, level: number}
 *   | {kind: "text", text: string, style?: "muted" | "code"}
 *   | {kind: "badge", text: string, tone: string}
 *   | {kind: "image", url: string, alt: string}
 *   | {kind: "button", label: string, effect: Effect, isPrimary?: boolean, isDisabled?: boolean}
 *   | {kind: "fields", pairs: string[][]}
 *   | {kind: "table", columns: string[], rows: {cells: string[], buttons: Block[]}[]}
 *   | {kind: "form", schema: unknown, label: string, title: string}
 *   | {kind: "call", label: string, fields: string[], titles?: object, values: object, effect: Effect, fallback: Block}
 *   | {kind: "native", native: unknown, data: Value, fallback: Block}} Block
 */

/** @typedef {Block | Block[] | false | null | undefined | ""} Piece */

/**
 * @typedef {object} Environment
 * @property {ToolLink & {isApp?: boolean}} tool
 * @property {Record<string, ToolLink>} tools
 * @property {Record<string, unknown>} firstState
 * @property {Record<string, unknown>} state The own call's arguments that the spec uses, and what has been set since.
 * @property {SpecNode[]} queries Those of the whole spec, even if the outline is of one answer.
 * @property {More | null} more
 * @property {Record<string, unknown> | null} input Null if the result is another tool's, so that nothing can be rerun.
 * @property {string[]} imageOrigins
 */

/** @typedef {Environment & Source & {draw: (node: SpecNode, data?: Value) => Piece}} Scope `draw` outlines a child. */

/**
 * What `genui/components/<type>/outline.js` exports as `outline`. A component with no such file is outlined as `auto`.
 * @typedef {(node: SpecNode, scope: Scope) => Piece} Outline
 */

// An outline travels inside the tool's result and has no paging, so its size is limited.
export const MAX_ROWS = 50;
export const MAX_CELL = 240;
const MAX_TEXT = 8000;

/** @type {(kind: "stack" | "row" | "card") => (...pieces: Piece[]) => Block} */
const container =
  (kind) =>
  (...pieces) => {
    const children = pieces.flat().filter((piece) => typeof piece === "object" && piece !== null);
    const filled = children.filter((child) => !("children" in child) || child.children.length);
    return kind !== "card" && filled.length === 1 ? filled[0] : { kind, children: filled };
  };
export const stack = container("stack");
export const row = container("row");
export const card = container("card");

/** @type {(words: string, style?: "muted" | "code") => Piece} */
export const text = (words, style) => words.trim() && { kind: "text", text: shorten(words, MAX_TEXT), style };

/** @type {(words: string, level?: number) => Piece} */
export const heading = (words, level = 2) => words && { kind: "heading", text: shorten(words, MAX_CELL), level };

/** @type {(status: string, tone?: string) => Piece} */
export const badge = (status, tone = toneOf(status)) => status && { kind: "badge", text: status, tone };

export const noResults = () => text("No results", "muted");

/**
 * Puts an outline under its component's title, if that has one.
 * @type {(outline: Outline) => Outline}
 */
export const titled = (outline) => (node, scope) =>
  stack(heading(interpolate(node.title ?? "", scope.data)), outline(node, scope));

/** @type {(node: SpecNode, scope: Scope, data?: Value) => Piece[]} */
export const childrenOf = ({ children = [] }, scope, data) =>
  children.map((/** @type {SpecNode} */ child) => scope.draw(child, data));

/** @type {(label: string, url: string) => Piece} */
export const link = (label, url) =>
  isOpenable(url) ? { kind: "button", label: shorten(label, MAX_CELL), effect: { url } } : text(`${label}: ${url}`);

/**
 * Outlines the first MAX_ROWS items, and adds a line that counts the rest.
 * @type {<T>(items: T[], noun: string, draw: (some: T[]) => Piece, total?: number) => Block}
 */
export function firstOf(items, noun, draw, total = isPartial() ? undefined : items.length) {
  const some = items.slice(0, MAX_ROWS);
  const count = total ? `${formatNumber(some.length)} of ${counted(total, noun)}` : counted(some.length, noun);
  return stack(draw(some), (total ?? items.length) > some.length && text(`The first ${count}.`, "muted"));
}

/**
 * The same for the rows of the data, in the order that `arrange` gives them. Only a whole list can be put in order.
 * @type {<T>(rows: T[], noun: string, draw: (some: T[]) => Piece, arrange?: (rows: T[]) => T[]) => Block}
 */
export const firstRows = (rows, noun, draw, arrange) =>
  stack(
    firstOf(
      arrange && !isPartial() ? arrange(rows) : rows,
      noun,
      (some) => withinRows(some.length === rows.length, () => draw(some)),
      totalOf(rows),
    ),
    arrange && isPartial() && text("These are not sorted, because not all of them were read.", "muted"),
  );

/** The line that stands in for a figure, if its data lacks rows. @param {string} name */
export const leftOutIfPartial = (name) =>
  isPartial() && text(`${name} is left out, because it needs rows that were not read.`, "muted");
