/** @import { Coverage, Render, Scope, SpecNode, Tool } from "../../runtime/component.js" */
/** @import { Value } from "../../runtime/readers/types.js" */
/** @import { Session } from "../../runtime/state/session.js" */
import { isBusy, resumeAnswer, showAnswer } from "../../runtime/actions/answers.js";
import { callTool, confirmIfWrite } from "../../runtime/actions/calls.js";
import { interpolate, titled } from "../../runtime/component.js";
import { button, fill, h } from "../../runtime/dom.js";
import { submitsOnEnter } from "../../runtime/form/index.js";
import { onlyRowOf, toJson } from "../../runtime/readers/values.js";
import { stateOf } from "../../runtime/state/current.js";
import { statesIn } from "../../runtime/state/dependencies.js";
import { identityOf } from "../../runtime/state/rows.js";
import { bind, usesField } from "../../runtime/state/values.js";
import { leaveOut, MORE_DETAILS } from "../../runtime/ui/compact.js";
import { singleClick } from "../../runtime/ui/confirm.js";
import { note, reasonOf } from "../../runtime/ui/notice.js";
import { createDraft } from "./draft.js";
import "./style.css";

/** @type {Coverage} */
export const coverage = { showsNoData: true };

/** @type {Render} */
export function render(node, scope) {
  const { session, data } = scope;
  const [tool, label] = [scope.findTool(node.tool), interpolate(node.label, data)];
  if (!tool || !session) return null;
  if (scope.isCard)
    return leaveOut(
      h("div", { class: "action" }, h("div", { class: "row actions" }, button(`${label}…`, scope.open))),
      MORE_DETAILS,
    );
  let fixed;
  try {
    fixed = bind(node.arguments, data, tool.readOnly);
  } catch (error) {
    return note(`“${label}” cannot be used. ${reasonOf(error)}`);
  }
  const key = [node, subjectOf(node, fixed, data, session)];
  const draft = session.keep(key, () => createDraft(node, tool));
  draft.offer(firstValues(node, data));
  return titled(node, scope, drawForm({ node, label, tool, fixed, key, draft }, scope));
}

/**
 * What the typed text is about. It must never turn up under another row, but it stays when a control changes.
 * @type {(node: SpecNode, fixed: object, row: Value, session: Session) => unknown}
 */
function subjectOf({ arguments: given, values }, fixed, row, session) {
  if (usesField(given)) return fixed;
  const picked = statesIn(given).filter(session.isPicked).map(stateOf);
  return [picked, usesField(values) && identityOf(onlyRowOf(row))];
}

/** A value that the row lacks leaves its input blank. @type {(node: SpecNode, row: Value) => Record<string, unknown>} */
export function firstValues({ values = {} }, row) {
  const entries = Object.entries(values).flatMap(([name, value]) => {
    try {
      return Object.entries(bind({ [name]: value }, row, true)).filter(([, bound]) => bound !== null);
    } catch {
      return [];
    }
  });
  return Object.fromEntries(entries);
}

/**
 * @param {{node: SpecNode, label: string, tool: Tool, fixed: object, key: unknown[], draft: ReturnType<typeof createDraft>}} form
 * @param {Scope} scope
 */
function drawForm({ node, label, tool, fixed, key, draft }, scope) {
  const outlet = h("div", { class: "outlet" });
  const control = button(label, singleClick(submit), { class: "primary" });
  const place = { key: () => toJson([key, fixed]), label, control, outlet };
  resumeAnswer(place, scope);

  function submit() {
    const typed = !isBusy(control) && !draft.element.inert && draft.read();
    if (!typed) return;
    const call = { ...node, label, tool, row: scope.data, args: { ...fixed, ...typed } };
    confirmIfWrite(call, outlet, () => {
      // Until the answer comes, more typing would be lost when the form is emptied.
      draft.element.inert = !tool.readOnly;
      const onSuccess = () => {
        if (!tool.readOnly) draft.reset(typed);
        if (node.refresh) scope.session?.refresh(node.refresh);
      };
      control.focus();
      showAnswer(
        callTool(call, scope, onSuccess).finally(() => (draft.element.inert = false)),
        place,
        scope,
      );
    });
  }

  // A question is about what the inputs held when it was asked.
  const withdraw = () => outlet.querySelector("[role=alertdialog]") && fill(outlet);
  const inputs = h("div", { onkeydown: submitsOnEnter(submit), oninput: withdraw }, draft.element);
  return h("div", { class: "stack tight asks" }, inputs, h("div", { class: "form-submit" }, control), outlet);
}
