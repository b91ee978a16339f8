// Asks the user about a call: one that the model wants to make, or one that a view does.
import { requireConsent } from "../consent.js";
import { titleOf } from "./agent.js";
import { button, h, indented } from "./dom.js";

/** @import { Tool } from "./agent.js" */
/** @import { Thread } from "./thread.js" */
/** @typedef {{approved: boolean, allowForThread?: boolean}} Decision */

const MAY_WRITE = "This view acts by itself, and the tool is not marked as read-only.";
const UNTRUSTED = "This view acts by itself, and the tool's server is not trusted.";

/**
 * The body of the card of a call that waits.
 * @param {any} call @param {Tool | undefined} tool @param {any} interrupt @param {(decision: Decision) => void} decide
 */
export function approvalRequest({ function: { name, arguments: args } }, tool, interrupt, decide) {
  const isReadOnly = "allowForThread" in interrupt.responseSchema.properties;
  const reason = isReadOnly
    ? `. It is marked as read-only, but its server${tool ? `, ${tool.server},` : ""} is not trusted.`
    : ", which is not marked as read-only.";
  /** @param {string} label @param {Decision} decision */
  const choice = (label, decision, className = "") =>
    // The second click of a double click could land on the next call's button.
    button(label, ({ detail }) => detail > 1 || decide(decision), className);
  const fixed = tool?.fixedArguments.join(", ");
  return [
    h("p", {}, "The model wants to run ", h("strong", {}, tool ? titleOf(tool) : name), reason),
    args !== "{}" && h("pre", { tabindex: "0" }, indented(args)),
    fixed && h("p", { class: "hint" }, "The endpoint adds its own value for ", h("code", {}, fixed), "."),
    h(
      "div",
      { class: "actions" },
      choice("Approve", { approved: true }, "primary"),
      isReadOnly && choice("Allow for this thread", { approved: true, allowForThread: true }),
      choice("Decline", { approved: false }),
    ),
  ];
}

/**
 * Returns a function that rejects unless one view may make a call, and that asks the user if need be.
 * @param {Thread} thread @param {boolean} isApproved Whether the view's version is.
 * @param {string[]} queried The tools that the version's queries name.
 * @returns {(name: string, args: Record<string, unknown>, isByUser: boolean) => Promise<void>}
 */
export function guardCalls(thread, isApproved, queried = []) {
  let mayWrite = false; // Set by a click or by consent, since opening a thread must change no data.
  /** The untrusted read-only tools that the user has let this view call. */
  const agreed = new Set();
  return async (name, args, isByUser) => {
    const tool = thread.toolOf(name);
    const sent = Object.fromEntries(Object.entries(args).filter(([key]) => !tool?.withheldArguments.includes(key)));
    mayWrite ||= isByUser;
    if (!isApproved) return tool?.isReadOnly ? inTurn(() => requireConsent(name, sent)) : requireConsent(name, sent);
    if (mayWrite) return;
    if (!tool?.isReadOnly) {
      await requireConsent(name, sent, MAY_WRITE);
      mayWrite = true;
    } else if (!(tool.isTrusted || thread.allows(tool) || agreed.has(tool) || queried.includes(name))) {
      await inTurn(async () => {
        if (!agreed.has(tool)) await requireConsent(name, sent, UNTRUSTED);
        agreed.add(tool);
      });
    }
  };
}

/** The last question about a read-only call, while it is open or waiting. @type {Promise<void> | undefined} */
let lastQuestion;

/**
 * Asks once the earlier questions are answered, since a view may send several queries at once.
 * Declining a call also declines those that wait behind it, so that no view can keep the dialog open.
 * @param {() => Promise<void>} ask
 */
async function inTurn(ask) {
  const question = (lastQuestion = lastQuestion ? lastQuestion.then(ask) : ask());
  try {
    await question;
  } finally {
    if (lastQuestion === question) lastQuestion = undefined;
  }
}
