// Decides which call the view is showing. Calls come from the host and from the view itself, their answers arrive in
// any order, and a host may repeat the input and result of either kind.

/** @import { ToolResult } from "../readers/types.js" */
import { toJson } from "../readers/values.js";
import { reasonOf } from "../ui/notice.js";

/**
 * @typedef {object} Call
 * @property {"waiting" | "running" | "answered" | "cancelled" | "failed"} state
 * @property {Record<string, unknown>} [args]
 * @property {ToolResult} [result]
 * @property {string} [reason]
 * @property {boolean} [isOwn] Whether the view made it.
 */

const MAX_AWAITING_ECHO = 32;

/** @type {(a: unknown, b: unknown) => boolean} */
const isSame = (a, b) => toJson(a) === toJson(b);

/** @param {ToolResult} result */
export const essenceOf = ({ content, structuredContent, isError }) => [
  content ?? [],
  structuredContent,
  Boolean(isError),
];

/** @param {(call: Call) => void} onChange Is called only when the newest call changes. */
export function trackCalls(onChange) {
  /** @type {Call} */
  let newest = { state: "waiting" };
  /** The call that the host's notifications are about. */
  let announced = newest;
  /** @type {Call[]} */
  let awaitingEcho = [];

  /** @type {(call: Call, changes: Partial<Call>) => void} */
  function update(call, changes) {
    Object.assign(call, changes);
    if (call === newest) onChange(call);
  }

  return {
    get newest() {
      return newest;
    },

    /**
     * @param {Record<string, unknown>} args
     * @param {Promise<ToolResult>} answer
     */
    run(args, answer) {
      /** @type {Call} */
      const call = (newest = { state: "running", args, isOwn: true });
      awaitingEcho = [...awaitingEcho, call].slice(-MAX_AWAITING_ECHO);
      onChange(call);
      answer.then(
        (result) => call.result || update(call, { state: "answered", result }),
        (error) => call.state === "running" && update(call, { state: "failed", reason: reasonOf(error) }),
      );
    },

    /**
     * Notes a call whose answer does not replace the result, so that a host's echo of it does not either.
     * @type {(args: Record<string, unknown>, answer: Promise<ToolResult>) => Promise<ToolResult>}
     */
    async noteAside(args, answer) {
      /** @type {Call} */
      const call = { state: "running", args, isOwn: true };
      awaitingEcho = [...awaitingEcho, call].slice(-MAX_AWAITING_ECHO);
      const result = await answer;
      update(call, { state: "answered", result });
      return result;
    },

    /** @param {Record<string, unknown>} args */
    onInput(args) {
      const echo = awaitingEcho.findIndex((call) => isSame(call.args, args));
      if (echo >= 0) [announced] = awaitingEcho.splice(echo, 1);
      else if (!announced.args && announced.state !== "cancelled")
        update(announced, { args, state: announced.result ? "answered" : "running" });
      else if (!isSame(announced.args, args) || announced.state === "cancelled") {
        announced = newest = { state: "running", args };
        onChange(newest);
      }
    },

    /** @param {ToolResult} result */
    onResult(result) {
      if (announced.result) {
        const repeats = [announced, ...awaitingEcho].some(
          (call) => call.result && isSame(essenceOf(call.result), essenceOf(result)),
        );
        if (repeats) return;
        // A second, different answer is a new call with the same arguments.
        announced = newest = { state: "running", args: announced.args };
      }
      update(announced, { state: "answered", result });
    },

    /** @param {string} [reason] */
    onCancel(reason) {
      if (!announced.result) update(announced, { state: "cancelled", reason });
    },
  };
}
