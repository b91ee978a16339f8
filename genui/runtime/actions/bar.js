// The buttons of a row or a record, and what each does.

/** @import { Scope, SpecNode } from "../component.js" */
/** @import { Value } from "../readers/types.js" */
/** @import { Conditions } from "../state/conditions.js" */
/** @import { Answer } from "./answers.js" */
import { interpolate } from "../component.js";
import { button, h } from "../dom.js";
import { shorten } from "../format.js";
import { toJson } from "../readers/values.js";
import { holds } from "../state/conditions.js";
import { stateOf } from "../state/current.js";
import { keepUpdated } from "../state/live.js";
import { identityOf } from "../state/rows.js";
import { addressFor, argumentsFor, bind, fillIn } from "../state/values.js";
import { leftOut } from "../ui/compact.js";
import { singleClick } from "../ui/confirm.js";
import { isBusy, resumeAnswer, showAnswer } from "./answers.js";
import { callTool, confirmIfWrite } from "./calls.js";
import "./bar.css";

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
 * @property {Record<string, unknown>} [set]
 * @property {string[]} [refresh]
 * @property {Conditions} [when]
 * @property {string} [$part]
 */

const MAX_ROW_FOR_MODEL = 4000;

/** VS Code takes messages without saying so, and a host that does not take them answers with an error. @param {Scope["host"]} host */
const messengerOf = (host) => host.sendMessage ?? host.tryMessage;

/**
 * The actions that this host and endpoint can carry out.
 * @param {Action[] | undefined} actions
 * @param {Scope} scope
 */
export function availableActions(actions = [], { host, findTool, session }) {
  return actions.filter(({ message, url, context, tool, rerun }) => {
    if (tool || rerun) return findTool(tool);
    return message ? messengerOf(host) : url ? host.openLink : context ? host.tellModel : session;
  });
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
  const buttons = availableActions(actions, scope).flatMap((action) => {
    const label = interpolate(action.label, row);
    const onclick = singleClick(() => !isBusy(control) && start(action, row, scope, place));
    const control = button(label, onclick, { "data-part": action.$part });
    const place = { key: () => toJson([action, identityOf(row), sentBy(action, row)]), label, control, outlet };
    // An answer stays even if its action no longer applies, as after closing an issue.
    resumeAnswer(place, scope);
    if (action.set && !action.tool) markIfChosen(control, action, row);
    return holds(action.when, row) ? control : [];
  });
  return buttons.length || outlet.hasChildNodes() ? [h("div", { class: "row actions" }, buttons), outlet] : [];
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

/**
 * An answer belongs to what was sent, since two rows may share a name, and a state may have changed.
 * @type {(action: Action, row: Value) => unknown}
 */
function sentBy({ arguments: args, message, url, context }, row) {
  try {
    return [bind(args, row, true), bind({ message, url, context }, row, true)];
  } catch {
    return null; // A click says which field is missing.
  }
}

/** Shows which row is picked. @type {(control: HTMLElement, action: Action, row: Value) => void} */
function markIfChosen(control, action, row) {
  function mark() {
    try {
      const isChosen = valuesToSet(action, row).every(([name, value]) => toJson(stateOf(name)) === toJson(value));
      control.ariaPressed = String(isChosen);
    } catch {
      // A click says which field is missing.
    }
  }
  mark();
  keepUpdated(control, mark);
}

/** @type {(action: Action, row: Value) => [string, unknown][]} */
function valuesToSet({ set = {} }, row) {
  const values = bind(set, row, true);
  return Object.keys(set).map((name) => [name, values[name] ?? null]);
}

/** @type {(action: Action, row: Value, scope: Scope, place: import("./answers.js").Place) => void} */
function start(action, row, scope, place) {
  try {
    const values = Object.fromEntries(valuesToSet(action, row));
    const onSuccess = () => {
      if (action.set) scope.session?.set(values);
      if (action.refresh) scope.session?.refresh(action.refresh);
    };
    const tool = action.tool || action.rerun ? scope.findTool(action.tool) : undefined;
    if (!tool) {
      const told = tellHost(action, row, scope);
      return void showAnswer(
        told.then((answer) => (onSuccess(), answer)),
        place,
        scope,
      );
    }
    const call = {
      ...action,
      label: place.label,
      row,
      tool,
      args: argumentsFor(action, row, scope.input, tool.readOnly),
    };
    confirmIfWrite(call, place.outlet, () => {
      if (!action.rerun || action.show) return showAnswer(callTool(call, scope, onSuccess), place, scope);
      scope.rerun(call.args, onSuccess);
    });
  } catch (error) {
    showAnswer(Promise.reject(error), place, scope);
  }
}

/** @type {(action: Action, row: Value, scope: Scope) => Promise<Answer>} */
async function tellHost({ url, message, context }, row, { host }) {
  if (url) await host.openLink?.(addressFor(url, row));
  if (message) await messengerOf(host)?.(fillIn(message, row));
  if (context) await host.tellModel?.(`${fillIn(context, row)}\n${shorten(toJson(row), MAX_ROW_FOR_MODEL)}`);
  const words = message ? "Sent to the chat." : context && "Shared with the assistant.";
  return () => (words ? h("p", { class: "muted", role: "status" }, words) : null);
}
