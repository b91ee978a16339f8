// The call of an action or a form: it asks first if the tool may write, and says what came of it.

/** @import { Scope, SpecNode, Tool } from "../component.js" */
/** @import { Value } from "../readers/types.js" */
/** @import { Answer } from "./answers.js" */
import { headOf } from "../../components/items/face.js";
import { fieldsForRows } from "../design/fields.js";
import { h } from "../dom.js";
import { shorten } from "../format.js";
import { readResult } from "../readers/index.js";
import { isRecord, onlyRowOf, toJson } from "../readers/values.js";
import { wordsOfError } from "../render.js";
import { rolesOf } from "../roles/index.js";
import { saysIfItRan } from "../shell/tools.js";
import { usesField } from "../state/values.js";
import { describeCall } from "../ui/call.js";
import { askToConfirm } from "../ui/confirm.js";
import { showToast } from "../ui/toast.js";
import { Refusal } from "./answers.js";

/**
 * @typedef {object} Call
 * @property {string} label
 * @property {Tool} tool
 * @property {Record<string, unknown>} args
 * @property {Value} row
 * @property {Record<string, unknown>} [arguments] As the spec writes them.
 * @property {SpecNode} [show]
 * @property {string[]} [refresh]
 * @property {Record<string, unknown>} [set]
 */

const MAX_SUBJECT = 80;
const MAY_HAVE_CHANGED = "The tool may have run in part. Check before you try again.";

/** The label, with the row's reference and title if the call is about that row: "Close: #12 Login loops". @param {Call} call */
function inWords({ label, row: data, arguments: template }) {
  const row = onlyRowOf(data);
  if (!isRecord(row) || !usesField(template)) return label;
  const roles = rolesOf([row], fieldsForRows([row]));
  if (!roles.title.length && !roles.reference.length) return label;
  const { reference, heading } = headOf(roles, row);
  return label.includes(heading) ? label : `${label}: ${shorten(`${reference} ${heading}`.trim(), MAX_SUBJECT)}`;
}

/** @type {(call: Call, outlet: HTMLElement, proceed: () => void) => void} */
export function confirmIfWrite(call, outlet, proceed) {
  if (call.tool.readOnly) proceed();
  else askToConfirm(outlet, `${inWords(call).replace(/[.?…]+$/, "")}?`, proceed, describeCall(call.tool, call.args));
}

/** @type {(call: Call, scope: Scope, onSuccess: () => void) => Promise<Answer>} */
export async function callTool(call, { session }, onSuccess) {
  const { tool, args, show, refresh, set } = call;
  const result = await tool.call(args, { isAside: true });
  const reading = readResult(result);
  if (reading.status === "error") {
    const mayHaveChanged = !tool.readOnly && !saysIfItRan(toJson(result));
    throw new Refusal(() => [...wordsOfError(reading), mayHaveChanged && h("p", {}, MAY_HAVE_CHANGED)]);
  }
  // The refreshed view shows the outcome, and the row that would show the answer may be gone from it.
  const isShownByRefresh = Boolean(session && refresh && !result.isUnanswered);
  // A change of state may take the button away too.
  const mayLosePlace = isShownByRefresh || (set && !tool.readOnly && !result.isUnanswered);
  if (mayLosePlace) showToast(h("p", {}, h("b", {}, "Done. "), inWords(call)));
  if (!result.isUnanswered) onSuccess();
  if (isShownByRefresh && !show) return () => null;
  const node = (!result.isUnanswered && show) || { type: "auto" };
  return (scope) => scope.renderResult(node, [result], { notes: tool.fieldNotes });
}
