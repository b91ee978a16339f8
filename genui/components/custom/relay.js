// Passes on the calls that custom code may make, and asks and reports outside its frame.

/** @import { Scope, Tool } from "../../runtime/component.js" */
/** @import { ToolResult } from "../../runtime/readers/types.js" */
/** @import { CallAnswer, CallRequest } from "./messages.js" */
import { fill, h } from "../../runtime/dom.js";
import { shorten } from "../../runtime/format.js";
import { Declined, createConfirmations } from "../../runtime/frames/confirmations.js";
import { watchGestures } from "../../runtime/frames/gestures.js";
import { readResult } from "../../runtime/readers/index.js";
import { isRecord, toJson } from "../../runtime/readers/values.js";
import { toSendable } from "../../runtime/state/values.js";
import { describeCall } from "../../runtime/ui/call.js";
import { closable, failure, logFault, progress, reasonOf } from "../../runtime/ui/notice.js";

/** Without a place, a question stands under the frame. @type {(given: unknown, most: number) => number} */
const within = (given, most) => (typeof given === "number" && given >= 0 ? Math.min(given, most) : most);

/** @type {Record<string, string | undefined>} */
const REFUSALS = {
  unasked: "It did not follow a click or a key press.",
  "too many": "There were too many calls at once.",
};

/**
 * @param {string[]} allowed The component's "tools".
 * @param {HTMLIFrameElement} frame
 * @param {Scope} scope
 */
export function createRelay(allowed, frame, { findTool, renderResult }) {
  const [question, activity, problem] = [1, 2, 3].map(() => h("div", { class: "outlet" }));
  question.classList.add("over-frame");
  const gestures = watchGestures(frame);
  const confirm = createConfirmations(question);
  /**
   * A double click makes one call.
   * @type {Map<string, Promise<ToolResult>>}
   */
  const unanswered = new Map();
  let running = 0;

  /** @type {(name: string, reason: string) => never} */
  function refuse(name, reason) {
    logFault(`refused a call to “${name}” from custom code. ${reason}`);
    throw new Error(reason);
  }

  /** @type {(name: string, given: unknown, event: MessageEvent) => Promise<ToolResult>} */
  function admit(name, given, event) {
    if (!allowed.includes(name)) refuse(name, 'It is not among the component\'s "tools".');
    if (!isRecord(given)) refuse(name, "Its arguments must be an object.");
    const verdict = gestures.judge(event);
    const refusal = REFUSALS[verdict];
    if (refusal) refuse(name, refusal);
    const tool = findTool(name);
    if (!tool) throw new Error("This tool cannot be called from here.");
    const args = toSendable(given);
    const key = toJson([name, args]);
    const call =
      unanswered.get(key) ??
      run(tool, args, verdict === "asked", event.data.pressed).finally(() => unanswered.delete(key));
    unanswered.set(key, call);
    return call;
  }

  /** @type {(tool: Tool, args: Record<string, unknown>, wasAsked: boolean, pressed: CallRequest["pressed"]) => Promise<ToolResult>} */
  async function run(tool, args, wasAsked, pressed) {
    fill(problem);
    // The code says where its button is, and can choose no place outside its own frame.
    const at = { x: within(pressed?.x, frame.offsetWidth), y: within(pressed?.y, frame.offsetHeight) };
    if (!tool.readOnly || !wasAsked)
      await confirm(`Run “${tool.title}”?`, describeCall(tool, args, { isNamed: true }), { at });
    if (!running++) fill(activity, progress("Working…"));
    return tool.call(args).finally(() => {
      if (!--running) fill(activity);
      gestures.noteAnswer();
    });
  }

  /** @param {HTMLElement} content */
  function report(content) {
    const close = () => {
      fill(problem);
      frame.focus();
    };
    fill(problem, closable(content, close));
  }

  return {
    outlets: [question, activity, problem],

    /**
     * @param {MessageEvent<CallRequest>} event
     * @returns {Promise<CallAnswer>}
     */
    async answer(event) {
      const { id, args, showsFailure } = event.data;
      const name = shorten(String(event.data.name), 200);
      try {
        const result = await admit(name, args, event);
        if (!showsFailure && readResult(result).status === "error") report(renderResult({ type: "auto" }, [result]));
        return { id, result };
      } catch (error) {
        if (!showsFailure && !(error instanceof Declined)) report(failure(`“${name}” failed`, reasonOf(error)));
        return { id, error: reasonOf(error) };
      }
    },
  };
}
