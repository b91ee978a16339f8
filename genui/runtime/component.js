// The contract of a component. `genui/components/<type>/render.js` exports `render(node, scope)`, which returns an
// element, or null if there is nothing to show. The node is its part of a valid spec, and `scope.data` is what its
// "from" points to. If the data is not what it needs, it throws a Misfit and the data is shown as `auto`. It is
// rendered anew for each result, and before it is in the document, so it learns its size from a ResizeObserver. Its
// height must not follow the frame's. The embedded engine loads render.js too, so the module must not touch the page
// until it is called.
//
// In a card (`scope.isCard`), a component draws its compact form: it builds only what it shows, has nothing that scrolls
// and no search, paging or menu, and says what it leaves out through `ui/compact.js`. A row that is not in a table has
// the attribute `data-row`, so that a card that is still too tall drops the row whole.

/** @import { Answers } from "./actions/answers.js" */
/** @import { Child } from "./dom.js" */
/** @import { ColumnSpec } from "./fields/types.js" */
/** @import { Notes } from "./fields/groups.js" */
/** @import { CallKind, Host } from "./hosts/types.js" */
/** @import { Memory } from "./memory.js" */
/** @import { Fields, Part, ToolResult, Value } from "./readers/types.js" */
/** @import { Session } from "./state/session.js" */
import { h } from "./dom.js";
import { asColumnSpec, describeField } from "./fields/describe.js";
import { settingsInView } from "./fields/settings.js";
import { fieldOf, isRecord, isRows, onlyRowOf, resolvePointer, toText } from "./readers/values.js";
import { rowsWhere } from "./state/conditions.js";
import { stateNamedBy, stateOf } from "./state/current.js";
import { firstFew, leftOut } from "./ui/compact.js";

const MAX_CHILDREN_IN_CARD = 12;

/** @typedef {{data: Value, parts: Part[]}} Source What a component shows: a whole reading, or only data. */

/**
 * A component in a spec. No stored spec can have the properties that start with "$". `$part` is the component's
 * JSON pointer, and `$isLive` says that it is already being kept up to date. `auto` sets the others:
 * `$source` is shown in place of the parent's data, `$otherwise` is drawn, with no note, if the data does not fit, and
 * `$isPlumbing` marks a folded section that a card need not mention.
 * @typedef {{
 *   type: string, from?: string, title?: string, $source?: Source, $otherwise?: SpecNode | null, [property: string]: any
 * }} SpecNode
 */

/** @typedef {(node: SpecNode, scope: Scope) => HTMLElement | null} Render */

/**
 * How much of a result a component shows, so that the view can add the rest without repeating anything. `render.js` may
 * export it as `coverage`. With none, a component shows the fields that its properties name.
 * @typedef {object} Coverage
 * @property {(node: SpecNode) => boolean} [showsEveryField] Whether each field is in sight, or a click away.
 * @property {(parts: Part[]) => Part[]} [takesParts] The parts of a result that it shows in place of the data.
 * @property {boolean} [replacesFallback] Once it has shown some data, a misfit on that data needs no fallback.
 * @property {boolean} [isSummary] If it does not fit, it needs no fallback as long as another component shows data.
 * @property {boolean} [showsNoData] It shows none of the result, so it stays when the result is empty or an error.
 * @property {boolean} [followsState] It updates itself when state changes, so it need not be drawn anew.
 */

/**
 * @typedef {object} Tool
 * @property {string} name As the endpoint publishes it.
 * @property {string} title
 * @property {boolean} readOnly
 * @property {unknown} [inputSchema]
 * @property {Notes} [fieldNotes]
 * @property {(args: Record<string, unknown>, kind?: CallKind) => Promise<ToolResult>} call
 */

/**
 * @typedef {object} ResultOptions
 * @property {Notes} [notes] From the output schema of the tool that gave the result.
 * @property {string} [key] Without it, the components of the result have no lasting memory.
 * @property {{button: HTMLElement, cursor?: string}} [paging] The button for the next page, and where its cursor is.
 * @property {boolean} [isExcerpt] The spec shows a part of the result on purpose, so the other fields are not offered.
 */

/**
 * @typedef {object} Scope
 * @property {Value} data
 * @property {Part[]} parts The result's parts if `data` is all of the result's data, and otherwise none.
 * @property {Value} [asWritten] If items were found in the result's text, its data without them.
 * @property {Host} host
 * @property {string | null} tileUrl Street tiles, with {z}, {x} and {y}, where the endpoint has switched them on.
 * @property {boolean} isCard True inline, until the person opens the view. The result is rendered anew when it changes.
 * @property {() => void} open Opens the full view: in full screen, or in place where the host has none.
 * @property {Memory} memory Lasts from the card to the full view, and over a reload where the host keeps view state.
 *   A different result empties it.
 * @property {Answers} [answers] What came of the actions on this result, which outlasts a change of form too.
 * @property {(node: SpecNode, data?: Value, key?: string | number) => HTMLElement | null} render Renders a child. Given
 *   data, it may be called later, and the child has its own fallback. Such a child's memory lasts only if it has a key,
 *   such as its row's index, to tell it from its siblings.
 * @property {(node: SpecNode, pages: ToolResult[], options?: ResultOptions) => HTMLElement} renderResult
 * @property {Session} [session] State, queries and drafts. Custom code's frame and a builder tool's page have none.
 * @property {Record<string, unknown>} input The arguments that gave the result.
 * @property {(name?: string) => Tool | undefined} findTool Finds a tool by its name in the spec, or else the view's own.
 * @property {(args: Record<string, unknown>, onSuccess?: () => void) => void} rerun Runs the view's own tool, and
 *   replaces the result.
 */

/** The data is not what a component needs. The message is a sentence for the user. */
export class Misfit extends Error {}

/**
 * The coverage of a component that shows the result's parts of one kind, or else all of its data.
 * @type {(kind: Part["kind"]) => Coverage}
 */
export const coversParts = (kind) => ({
  showsEveryField: () => true,
  takesParts: (parts) => parts.filter((part) => part.kind === kind),
});

/**
 * What a component shows, given what its parent does. Throws a Misfit if its "from" points to nothing.
 * @type {(node: SpecNode, parent: Source) => Source}
 */
export function sourceOf({ from, where, $source }, parent) {
  if (!from && !where) return $source ?? parent;
  const data = resolvePointer(($source ?? parent).data, from ?? "");
  if (data === undefined) throw new Misfit(`It has nothing at “${from}”.`);
  return { data: where ? rowsWhere(where, data) : data, parts: [] };
}

/** @param {Iterable<string>} reasons The messages of Misfits. */
export const explainMisfits = (reasons) =>
  ["This result does not fit the whole view.", ...new Set(reasons)].slice(0, 4).join(" ");

/**
 * The data as rows. A single record counts as one row.
 * @param {Value} data
 * @returns {Fields[]}
 */
export function rowsOf(data) {
  if (isRecord(data)) return [data];
  if (isRows(data) || (Array.isArray(data) && !data.length)) return /** @type {Fields[]} */ (data);
  throw new Misfit("It has no rows.");
}

/**
 * The data as one record, which may be a list's only row.
 * @param {Value} data
 */
export function recordOf(data) {
  const rows = rowsOf(data);
  if (rows.length !== 1) throw new Misfit("It is not a single record.");
  return rows[0];
}

/**
 * The text of the result's parts of this kind, or else the bound text.
 * @type {(source: Source, kind: Part["kind"]) => string}
 */
export function textOf({ parts, data }, kind) {
  const texts = parts.flatMap((part) => (part.kind === kind && "text" in part ? part.text : []));
  if (texts.length) return texts.join("\n\n");
  if (typeof data !== "string") throw new Misfit("It is not text.");
  return data;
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

/**
 * Throws a Misfit if the rows have none of these columns.
 * @type {(rows: Value[], columns?: (string | ColumnSpec)[]) => void}
 */
export function requireSomeField(rows, columns = []) {
  const named = columns.map((column) => asColumnSpec(column).field);
  if (named.every((field) => rows.every((row) => fieldOf(row, field) === undefined))) requireFields(rows, ...named);
}

const PLACEHOLDER = /\{\{([^{}]+)\}\}/g;

/** What a text has inside each {{ }}: a field, or a state. */
export const placeholdersIn = (template = "") => [...template.matchAll(PLACEHOLDER)].map(([, inside]) => inside.trim());

/** The fields that a text names as {{field}}. */
export const fieldsIn = (template = "") => placeholdersIn(template).filter((inside) => !stateNamedBy(inside));

/** @type {(template: string, write: (placeholder: string, position: number) => string) => string} */
export const replacePlaceholders = (template, write) =>
  template.replace(PLACEHOLDER, (_, inside, position) => write(inside.trim(), position));

/**
 * Words from a result, for a title or label. An invisible joiner keeps braces in them from being read as a {{field}}.
 * @param {string} text
 */
export const asLiteral = (text) => text.replace(/\{(?=\{)/g, "{\u2060");

/**
 * Replaces each {{field}} and {{$state.name}} in a text.
 * @param {string} template
 * @param {Value} data
 * @param {(row: Value, field: string, position: number) => string} [write]
 */
export function interpolate(template, data, write = textForTemplate) {
  return replacePlaceholders(template, (placeholder, position) => {
    const name = stateNamedBy(placeholder);
    return write(name ? { [placeholder]: stateOf(name) } : onlyRowOf(data), placeholder, position);
  });
}

/**
 * A text may supply a symbol of its own, as "${{price}}" does, so a value is formatted only if the view's "fields" say how.
 * @type {(row: Value, field: string) => string}
 */
function textForTemplate(row, field) {
  if (!isRecord(row)) return toText(fieldOf(row, field));
  const isFormatted = Object.keys(settingsInView(field) ?? {}).some((name) => name !== "label");
  return describeField([row], field)[isFormatted ? "text" : "exact"](row);
}

/**
 * Renders a container's children, less those that have nothing to show.
 * @type {(node: SpecNode, scope: Scope) => HTMLElement[]}
 */
export function childrenOf({ children }, scope) {
  /** @type {SpecNode[]} */
  const drawn = scope.isCard ? firstFew(children, MAX_CHILDREN_IN_CARD) : children;
  const elements = drawn.flatMap((child) => scope.render(child) ?? []);
  return drawn.length < children.length ? [...elements, leftOut()] : elements;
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
