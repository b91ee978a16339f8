// The contract of a component. `components/<type>.js` exports `render(node, scope)`, which returns an element, or null
// if there is nothing to show. The node is its part of a valid spec, and `scope.data` is what its "from" points to.
// If the data is not what it needs, it throws a Misfit and is shown as auto. It is rendered anew for each result, and
// before it is in the document, so it learns its size from a ResizeObserver. Its height must not follow the frame's.

/** @import { Child } from "./dom.js" */
/** @import { Host } from "./hosts/types.js" */
/** @import { Fields, Part, ToolResult, Value } from "./readers/types.js" */
import { h } from "./dom.js";
import { isRecord, isRows, resolvePointer, toText } from "./readers/values.js";

/** @typedef {{type: string, from?: string, title?: string, [property: string]: any}} SpecNode */
/** @typedef {(node: SpecNode, scope: Scope) => HTMLElement | null} Render */

/**
 * @typedef {object} Tool
 * @property {boolean} readOnly
 * @property {(args: Record<string, unknown>) => Promise<ToolResult>} call
 */

/**
 * @typedef {object} Scope
 * @property {Value} data
 * @property {Part[]} parts The whole result, while `data` is the whole of its data; otherwise none.
 * @property {Host} host
 * @property {string | null} tileUrl Street tiles, with {z}, {x} and {y}, where the endpoint has switched them on.
 * @property {(node: SpecNode, data?: Value) => HTMLElement | null} render Renders a child. Given data,
 *   it may be called later, and the child has its own fallback.
 * @property {(node: SpecNode, result: ToolResult) => HTMLElement} renderResult
 * @property {Record<string, unknown>} input The arguments that gave the result.
 * @property {(name?: string) => Tool | undefined} findTool By its name in the spec; with no name, the view's own.
 * @property {(args: Record<string, unknown>) => void} rerun Runs the view's own tool, and replaces the result.
 */

/** The data is not what a component needs. The message is a sentence for the user. */
export class Misfit extends Error {}

/**
 * A field of a row: a key, or else a JSON pointer into it.
 * @param {Value | undefined} row
 * @param {string} field
 */
export function fieldOf(row, field) {
  return isRecord(row) && Object.hasOwn(row, field) ? row[field] : resolvePointer(row, field || "/");
}

/**
 * The data as rows, of which one record makes one.
 * @param {Value} data
 * @returns {Fields[]}
 */
export function rowsOf(data) {
  if (isRecord(data)) return [data];
  if (isRows(data) || (Array.isArray(data) && !data.length)) return /** @type {Fields[]} */ (data);
  throw new Misfit("It has no rows.");
}

/**
 * Throws a Misfit unless each field is in some row.
 * @param {Value[]} rows
 * @param {(string | undefined)[]} fields
 */
export function requireFields(rows, ...fields) {
  const missing = fields.find((field) => field && rows.every((row) => fieldOf(row, field) === undefined));
  if (missing && rows.length) throw new Misfit(`It has no field “${missing}”.`);
}

const PLACEHOLDER = /\{\{([^{}]+)\}\}/g;

/** The fields that a text names as {{field}}. */
export const fieldsIn = (template = "") => [...template.matchAll(PLACEHOLDER)].map(([, field]) => field.trim());

/**
 * Replaces each {{field}} in a text.
 * @param {string} template
 * @param {Value} data
 * @param {(text: string, position: number) => string} [escape]
 */
export function interpolate(template, data, escape = (text) => text) {
  const row = Array.isArray(data) && data.length === 1 ? data[0] : data;
  return template.replace(PLACEHOLDER, (_, field, position) => escape(toText(fieldOf(row, field.trim())), position));
}

/**
 * A component's content, under its title if it has one.
 * @param {{title?: string}} node
 * @param {{data: Value}} scope
 * @param {(Child | Child[])[]} content
 */
export function titled({ title }, { data }, ...content) {
  return h("div", { class: "stack tight" }, title && h("h2", {}, interpolate(title, data)), ...content);
}
