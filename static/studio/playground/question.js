// The user's message, with buttons to edit it and to switch between the branches that edits create.
import { button, fill, h, iconButton, isTouchScreen } from "./dom.js";
import { toastOnError } from "./errors.js";

/** @import { Turn } from "./events.js" */
/** @import { Context, Thread } from "./thread.js" */

/** Shift-Enter breaks the line, and on a touch screen so does Enter. @param {KeyboardEvent} event */
export const isSendKey = ({ key, shiftKey, isComposing }) =>
  key === "Enter" && !shiftKey && !isComposing && !isTouchScreen();

export class Question {
  element = h("div", { class: "question" });
  #turn;
  #thread;

  /** @param {Turn} turn @param {Thread} thread */
  constructor(turn, thread) {
    this.#turn = turn;
    this.#thread = thread;
    this.#show();
  }

  #show() {
    const { content, metadata: { isByHand, context = [] } = {} } = this.#turn.messages[0];
    const edit = this.#thread.hasModel && !isByHand && button("Edit", () => this.#edit(), "ghost when-idle");
    const told = context.map((/** @type {Context} */ { description, value }) =>
      h("details", { class: "told" }, h("summary", {}, description), h("pre", {}, value)),
    );
    const bubble = h("p", { class: "bubble" }, content, isByHand && h("span", { class: "muted" }, " · by hand"));
    fill(this.element, ...told, bubble, h("div", { class: "tools-row" }, edit, this.#branches()));
    return edit;
  }

  #edit() {
    const field = /** @type {HTMLTextAreaElement} */ (h("textarea", { "aria-label": "Edited message", rows: "2" }));
    const cancel = () => /** @type {HTMLElement} */ (this.#show()).focus();
    const send = () => field.value.trim() && toastOnError(this.#thread.rephrase(this.#turn, field.value.trim()));
    field.value = this.#turn.messages[0].content;
    field.addEventListener("keydown", (event) => {
      if (event.key === "Escape") cancel();
      if (!isSendKey(event)) return;
      event.preventDefault();
      send();
    });
    const hint = h("span", { class: "hint" }, "This starts a branch, and keeps the old one.");
    const actions = h("div", { class: "actions" }, hint, button("Cancel", cancel, ""), button("Send", send, "primary"));
    fill(this.element, h("div", { class: "editing" }, field, actions));
    field.focus();
  }

  #branches() {
    const { key, siblings } = this.#turn;
    if (siblings.length < 2) return undefined;
    const place = siblings.indexOf(key);
    /** @param {string} label @param {"previous" | "next"} icon @param {string | undefined} other */
    const step = (label, icon, other) =>
      Object.assign(
        iconButton(label, icon, () => toastOnError(this.#switchTo(String(other)))),
        { disabled: !other },
      );
    return h(
      "span",
      { class: "branches", role: "group", "aria-label": "Branches", "data-turn": key },
      step("Previous branch", "previous", siblings[place - 1]),
      `${place + 1} / ${siblings.length}`,
      step("Next branch", "next", siblings[place + 1]),
    );
  }

  /** @param {string} key */
  async #switchTo(key) {
    await this.#thread.switchTo(key);
    const arrow = [...document.querySelectorAll(`[data-turn="${key}"] button:enabled`)].at(-1);
    /** @type {HTMLElement | undefined} */ (arrow)?.focus();
  }
}
