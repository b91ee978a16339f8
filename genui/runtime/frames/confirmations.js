// Asks the user about a call from custom code. The code chooses when a question appears and, by its height, where. So
// a click or a key press that was meant for something else must not answer it.

import { askToConfirm } from "../ui/confirm.js";

/** Confirm stays disabled this long after the layout moves, so that the user can see what is under the pointer. */
const STILL_MS = 500;

/**
 * @typedef {object} Options
 * @property {AbortSignal} [signal] Withdraws the question.
 * @property {{x: number, y: number}} [at] The point that the question stands under, if the outlet lies over the frame.
 */

export class Declined extends Error {}

/**
 * Shows confirmations one at a time, so that code cannot swap one for another as the user reaches for Confirm.
 * @param {HTMLElement} outlet
 * @returns {(text: string, details: HTMLElement, options?: Options) => Promise<void>} Rejects with Declined.
 */
export function createConfirmations(outlet) {
  let last = Promise.resolve();
  return (text, details, options = {}) => {
    const next = () => ask(outlet, text, details, options);
    return (last = last.then(next, next));
  };
}

/** @type {(outlet: HTMLElement, text: string, details: HTMLElement, options: Options) => Promise<void>} */
function ask(outlet, text, details, { signal, at }) {
  if (at) outlet.style.cssText = `--x:${at.x}px;--y:${at.y}px`;
  /** @type {Promise<void>} */
  const answer = new Promise((resolve, reject) =>
    askToConfirm(outlet, text, resolve, details, () => reject(new Declined("The user declined."))),
  );
  const dialog = /** @type {HTMLElement} */ (outlet.firstElementChild);
  dialog.focus();
  const stopWatching = enableWhenStill(/** @type {HTMLButtonElement} */ (dialog.querySelector(".primary")));
  // As if the user had pressed Cancel.
  const withdraw = () => dialog.isConnected && [...dialog.querySelectorAll("button")].at(-1)?.click();
  if (signal?.aborted) withdraw();
  else signal?.addEventListener("abort", withdraw);
  return answer.finally(stopWatching);
}

/**
 * @param {HTMLButtonElement} control
 * @returns {() => void} Stops watching.
 */
function enableWhenStill(control) {
  let timer = 0;
  function wait() {
    control.disabled = true;
    clearTimeout(timer);
    timer = setTimeout(() => (control.disabled = false), STILL_MS);
  }
  wait();
  const observer = new ResizeObserver(wait);
  for (const component of document.querySelectorAll(".custom")) observer.observe(component);
  return () => observer.disconnect();
}
