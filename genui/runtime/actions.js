/** @import { Scope, SpecNode } from "./component.js" */
/** @import { ToolResult, Value } from "./readers/types.js" */
import { fieldsIn, interpolate } from "./component.js";
import { assign, button, fill, h, iconButton } from "./dom.js";
import { shorten } from "./format.js";
import { fieldOf, isRecord, toJson, toText } from "./readers/values.js";
import { leftOut } from "./ui/compact.js";
import { askToConfirm, singleClick } from "./ui/confirm.js";
import { failure, progress, reasonOf } from "./ui/notice.js";
import { wholeText } from "./ui/text.js";
import "./actions.css";

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {string} [tool]
 * @property {boolean} [rerun]
 * @property {Record<string, unknown>} [arguments]
 * @property {SpecNode} [show]
 * @property {string} [message]
 * @property {string} [url]
 * @property {string} [context]
 */

/** @typedef {(scope: Scope) => HTMLElement | null} Answer Draws what came of an action, in the scope's form. */
/** @typedef {Map<string, Promise<Answer>>} Answers By action and row. */

export const CLOSE_ICON = "M4 4l8 8M12 4l-8 8";
const MAX_ROW_FOR_MODEL = 4000;

/**
 * The actions that this host and endpoint can carry out.
 * @param {Action[] | undefined} actions
 * @param {Scope} scope
 */
export function availableActions(actions = [], { host, findTool }) {
  return actions.filter(({ message, url, context, tool }) =>
    message ? host.sendMessage : url ? host.openLink : context ? host.tellModel : findTool(tool),
  );
}

/**
 * The buttons for a row, and the element (the outlet) that shows their confirmation, answer or error.
 * @param {Action[] | undefined} actions
 * @param {Value} row
 * @param {Scope} scope
 * @returns {HTMLElement[]} Both, or nothing if no action is available.
 */
export function actionBar(actions, row, scope) {
  const outlet = h("div", { class: "outlet" });
  const buttons = availableActions(actions, scope).map((action) => {
    const onclick = singleClick(() => control.ariaDisabled !== "true" && start(action, row, scope, follow, outlet));
    const control = button(interpolate(action.label, row), onclick);
    const key = () => toJson([action, row]);
    /** @param {Promise<Answer>} work */
    const follow = (work) => showAnswer(work, { key: key(), control, outlet }, scope);
    const earlier = scope.answers?.size && scope.answers.get(key());
    if (earlier) follow(earlier);
    return control;
  });
  return buttons.length ? [h("div", { class: "row actions" }, buttons), outlet] : [];
}

/**
 * The actions that each of these rows gets. A card has room for only one row's actions.
 * @type {(actions: Action[] | undefined, rows: unknown[], scope: Scope) => Action[]}
 */
export const actionsOfRows = (actions, rows, scope) =>
  scope.isCard && rows.length > 1 ? [] : availableActions(actions, scope);

/**
 * Tells the card that `actionsOfRows` has left some actions out.
 * @type {(actions: Action[] | undefined, rows: unknown[], scope: Scope) => HTMLElement | false}
 */
export const actionsLeftOut = (actions, rows, scope) =>
  actionsOfRows(actions, rows, scope).length < availableActions(actions, scope).length && leftOut("row actions");

/** @type {(work: Promise<Answer>, place: {key: string, control: HTMLElement, outlet: HTMLElement}, scope: Scope) => Promise<void>} */
async function showAnswer(work, { key, control, outlet }, scope) {
  const dismiss = () => {
    scope.answers?.delete(key);
    fill(outlet);
    control.focus();
  };
  const waiting = progress("Working…");
  fill(outlet, waiting);
  scope.answers?.set(key, work);
  assign(control, { "aria-disabled": true });
  const answer = await work.then(
    (draw) => draw(scope),
    (error) => failure(`“${control.textContent}” failed`, reasonOf(error)),
  );
  assign(control, { "aria-disabled": null });
  // Another action may have taken the outlet since.
  if (!waiting.parentNode) return;
  const needsClosing = answer && !answer.matches("p");
  fill(outlet, needsClosing ? h("div", { class: "answer" }, answer, iconButton("Close", CLOSE_ICON, dismiss)) : answer);
}

/** @type {(action: Action, row: Value, scope: Scope, follow: (work: Promise<Answer>) => unknown, outlet: HTMLElement) => void} */
function start(action, row, scope, follow, outlet) {
  const tool = action.tool || action.rerun ? scope.findTool(action.tool) : undefined;
  if (!tool) return void follow(tellHost(action, row, scope));
  try {
    const args = argumentsFor(action, row, scope.input);
    /** @type {(result: ToolResult) => Answer} */
    const asAnswer = (result) => (current) => current.renderResult(action.show ?? { type: "auto" }, result);
    const isAside = !action.rerun || Boolean(action.show);
    const call = () => (isAside ? follow(tool.call(args, isAside).then(asAnswer)) : scope.rerun(args));
    const question = `“${interpolate(action.label, row)}” may change data. Run it?`;
    if (tool.readOnly) call();
    else askToConfirm(outlet, question, call, wholeText(toJson(args, 2)));
  } catch (error) {
    follow(Promise.reject(error));
  }
}

/** @type {(action: Action, row: Value, scope: Scope) => Promise<Answer>} */
async function tellHost({ url, message, context = "" }, row, { host }) {
  if (url) {
    await host.openLink?.(addressFor(url, row));
    return () => null;
  }
  if (message) await host.sendMessage?.(fillIn(message, row));
  else await host.tellModel?.(`${fillIn(context, row)}\n${shorten(toJson(row), MAX_ROW_FOR_MODEL)}`);
  return () => h("p", { class: "muted", role: "status" }, message ? "Sent to the chat." : "Shared with the assistant.");
}

/** @type {(action: Action, row: Value, input: Record<string, unknown>) => Record<string, unknown>} */
export function argumentsFor(action, row, input) {
  const given = { ...(action.rerun && input), ...bindMembers(action.arguments ?? {}, row) };
  return JSON.parse(JSON.stringify(given, keepDigits));
}

/**
 * Fills in a link. A field at its start is the address itself, and any other field is URL-encoded.
 * @type {(url: string, row: Value) => string}
 */
export const addressFor = (url, row) =>
  fillIn(url, row, (text, position) => (position ? encodeURIComponent(text) : text));

/**
 * An action with a value left out could do something else entirely, so a missing field stops it.
 * @type {(row: Value, field: string) => Value}
 */
function requiredField(row, field) {
  const value = fieldOf(Array.isArray(row) && row.length === 1 ? row[0] : row, field);
  if (value === undefined) throw new Error(`There is no field “${field}” here.`);
  return value;
}

/**
 * Fills in a text that an action sends, with the values as they arrived.
 * @param {string} template
 * @param {Value} row
 * @param {(text: string, position: number) => string} [escape]
 */
export function fillIn(template, row, escape = (text) => text) {
  for (const field of fieldsIn(template)) requiredField(row, field);
  return interpolate(template, row, (record, field, position) => escape(toText(fieldOf(record, field)), position));
}

/** @type {(template: object, row: Value) => Record<string, unknown>} */
const bindMembers = (template, row) =>
  Object.fromEntries(Object.entries(template).map(([key, member]) => [key, bind(member, row)]));

/** @type {(value: unknown, row: Value) => unknown} */
function bind(value, row) {
  if (typeof value === "string") return fillIn(value, row);
  if (Array.isArray(value)) return value.map((item) => bind(item, row));
  if (!isRecord(value)) return value;
  const { field, ...others } = value;
  return typeof field === "string" && !Object.keys(others).length ? requiredField(row, field) : bindMembers(value, row);
}

/**
 * Hosts carry arguments as JavaScript numbers, so a large integer travels as text, and a rounded one is not sent.
 * @type {(key: string, value: unknown) => unknown}
 */
export function keepDigits(key, value) {
  if (Number.isInteger(value) && !Number.isSafeInteger(value))
    throw new Error(`“${key}” is too large to send exactly.`);
  return typeof value === "bigint" ? String(value) : value;
}
