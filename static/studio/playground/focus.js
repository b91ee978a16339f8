// Moves the keyboard's focus to what needs the user next, and never away from something that is in use.
import { byId, isTouchScreen } from "./dom.js";

/** @import { Thread } from "./thread.js" */

/** @type {HTMLTextAreaElement | null} */
const field = byId("message");
const lastTurn = () => /** @type {HTMLElement | null} */ (document.querySelector(".turn:last-child"));

/** Focuses the place to go on from: the message box, or without a model the button that runs a tool. */
export function focusComposer() {
  (isTouchScreen() ? lastTurn() : (field ?? byId("pick")))?.focus({ preventScroll: true });
}

/** Whether the focus is nowhere, on a turn or a call as a whole, or in a composer that holds no text. */
function isFocusFree() {
  const focused = document.activeElement ?? document.body;
  if (focused.closest("#composer")) return !field?.value;
  return focused.matches("body, .turn, .call:not(.fullscreen)");
}

/** @param {Thread} thread */
export function guideFocus(thread) {
  /** @type {string | undefined} */
  let seen;
  thread.addEventListener("start", focusComposer); // The button that began the turn is hidden while the turn runs.
  thread.addEventListener("change", () => {
    const state = `${thread.last?.key} ${thread.last?.status}`;
    if (state === seen) return;
    seen = state;
    if (thread.last?.status === "running" || !isFocusFree()) return;
    const isByHand = thread.last?.messages[0].metadata?.isByHand;
    const wanted = `.call[data-state="asking"]${isByHand ? ', .call[data-state="error"]' : ""}`;
    // The card gets the focus and not its button, so that a stray Enter approves nothing.
    const card = /** @type {HTMLElement | null | undefined} */ (lastTurn()?.querySelector(wanted));
    if (card) card.focus();
    else focusComposer();
  });
}
