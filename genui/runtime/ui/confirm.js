import { button, fill, h } from "../dom.js";

/**
 * Wraps a click handler so that the second half of a double click does nothing.
 * @param {() => unknown} act
 */
export const singleClick = (act) => (/** @type {MouseEvent} */ event) => event.detail < 2 && act();

/**
 * Asks for confirmation in the page, since a sandboxed frame has no dialogs. Refilling the outlet cancels the question.
 * @param {HTMLElement} outlet
 * @param {string} question
 * @param {() => void} onConfirm
 * @param {HTMLElement} [details]
 * @param {() => void} [onCancel]
 */
export function askToConfirm(outlet, question, onConfirm, details, onCancel) {
  const opener = /** @type {HTMLElement | null} */ (document.activeElement);
  const close = () => {
    fill(outlet);
    opener?.focus();
  };
  const accept = () => {
    close();
    onConfirm();
  };
  const cancel = () => {
    close();
    onCancel?.();
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (event.key === "Escape") {
      event.preventDefault(); // Or it would also leave the full screen.
      cancel();
    }
    // The Enter that asked the question must not also answer it, however long it is held.
    if (event.repeat && event.key === "Enter") event.preventDefault();
  };
  const confirm = button("Confirm", singleClick(accept), { class: "primary" });
  const answers = h("div", { class: "row" }, confirm, button("Cancel", cancel));
  const attributes = { class: "notice", role: "alertdialog", "aria-label": question, tabindex: -1, onkeydown };
  fill(outlet, h("div", attributes, h("b", {}, question), details, answers));
  confirm.focus();
}
