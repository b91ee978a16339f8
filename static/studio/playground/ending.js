// The notice under a turn that failed or was interrupted, with buttons to recover.
import { button, h } from "./dom.js";
import { toastOnError } from "./errors.js";

/** @import { Turn } from "./events.js" */
/** @import { Thread } from "./thread.js" */

export const MAX_QUOTE = 500;

/**
 * Each button sends the model a message, which the user can read.
 * @param {Thread} thread @param {string} subject @param {string} error
 */
export function recoveryButtons(thread, subject, error) {
  if (!thread.hasModel) return [];
  const failure = `${subject} failed with: “${error.slice(0, MAX_QUOTE)}”`;
  /** @param {string} label @param {string} request */
  const asking = (label, request) =>
    button(label, () => toastOnError(thread.send(`${failure}\n${request}`)), "quiet when-idle");
  return [
    asking("Explain", "Explain in plain words what went wrong, and what I can do. Do not call a tool."),
    asking("Fix and retry", "Fix what caused it, if you can, and try again."),
  ];
}

/** @param {Turn} turn @param {Thread} thread */
export function endingOf(turn, thread) {
  const { status, ending, messages, isUnreachable } = turn;
  /** @param {string} tone @param {string} text @param {HTMLElement[]} more */
  function notice(tone, text, ...more) {
    const mayRetry = thread.hasModel && !messages[0].metadata?.isByHand && status !== "running";
    const retry = () => toastOnError(thread.rephrase(turn, messages[0].content));
    const actions = h("div", { class: "actions" }, mayRetry && button("Retry", retry, "quiet when-idle"), ...more);
    return h(
      "div",
      { class: `notice ${tone}`, role: tone === "danger" ? "alert" : "status" },
      h("p", {}, text),
      actions,
    );
  }

  if (status === "running" && isUnreachable)
    return notice("warning", "The stream was cut off. Trying to reach the studio again…");
  if (status === "cut_off")
    return notice("warning", "This answer was cut off before its end, as when the studio restarts.");
  if (status === "lost")
    return h("p", { class: "notice warning", role: "alert" }, "This thread was deleted, or you are signed out.");
  if (status === "stopped") return notice("plain", "You stopped this answer.");
  if (status !== "failed") return undefined;
  // If requests to the model are refused, asking it to explain would be refused too.
  const help = ending.code === "refused" ? [] : recoveryButtons(thread, "Your last answer", ending.message);
  const goOn = button("Continue", () => toastOnError(thread.send("Continue.")), "quiet when-idle");
  return notice("danger", ending.message, ...(ending.code === "step_limit" ? [goOn] : []), ...help);
}
