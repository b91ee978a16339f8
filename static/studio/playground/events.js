// Applies a run's events to its turn, which then has the same shape as a turn from the database.

/**
 * @typedef {object} Turn
 * @property {string} key
 * @property {"running" | "waiting" | "done" | "failed" | "stopped" | "cut_off" | "lost"} status Only the page knows the last.
 * @property {any[]} messages AG-UI's. An assistant's also has its Markdown as a `tree`.
 * @property {Record<string, Rerun>} reruns By call, the last time that its view ran the tool again.
 * @property {any} ending The event that ended its last run.
 * @property {string[]} siblings The keys of all turns at its place, its own included.
 * @property {boolean} [isUnreachable] Whether its stream broke, and the studio has not been reached since.
 */

/** @typedef {{arguments: string, result: any, text: string}} Rerun Its `text` is the result as the model reads it. */

const TOOL_STEP = "tool:";
/** @type {Record<string, Turn["status"]>} */
const STATUS_AFTER = { success: "done", interrupt: "waiting", cancelled: "stopped" };

/** @param {Turn} turn */
export const callsIn = (turn) => turn.messages.flatMap((message) => message.toolCalls ?? []);

/** @param {Turn} turn @param {any} event */
export function applyEvent(turn, event) {
  /** @param {string} id @param {string} role */
  function message(id, role) {
    if (!turn.messages.some((each) => each.id === id)) turn.messages.push({ id, role, content: "" });
    return turn.messages.find((each) => each.id === id);
  }
  /** @param {string} id */
  const call = (id) => callsIn(turn).find((each) => each.id === id);

  switch (event.type) {
    case "REASONING_MESSAGE_CONTENT":
      message(event.messageId, "reasoning").content += event.delta;
      break;
    case "TEXT_MESSAGE_CONTENT":
      message(event.messageId, "assistant").content += event.delta;
      break;
    case "CUSTOM":
      message(event.value.messageId, "assistant").tree = event.value.tree;
      break;
    case "TOOL_CALL_START": {
      const made = { id: event.toolCallId, function: { name: event.toolCallName, arguments: "" } };
      (message(event.parentMessageId, "assistant").toolCalls ??= []).push(made);
      break;
    }
    case "TOOL_CALL_ARGS":
      call(event.toolCallId).function.arguments += event.delta;
      break;
    case "STEP_STARTED":
      if (event.stepName.startsWith(TOOL_STEP))
        call(event.stepName.slice(TOOL_STEP.length)).metadata = { hasStarted: true };
      break;
    case "TOOL_CALL_RESULT":
      Object.assign(message(event.messageId, "tool"), event);
      break;
    case "ACTIVITY_SNAPSHOT":
      message(event.messageId, "activity").content = event.content;
      break;
    case "STATE_DELTA": {
      const cost = event.delta[0].value;
      if (cost.messageId) message(cost.messageId, "assistant").metadata = { cost };
      break;
    }
    case "RUN_FINISHED":
      turn.status = STATUS_AFTER[event.outcome.type];
      turn.ending = event;
      break;
    case "RUN_ERROR":
      turn.status = "failed";
      turn.ending = event;
  }
}
