// The message box. Typed text survives a refusal and a reload.
import { byId, h, iconButton, redraw } from "./dom.js";
import { isSendKey } from "./question.js";
import { toastOnError } from "./errors.js";
import { focusComposer } from "./focus.js";

/** @import { Thread } from "./thread.js" */

/** @type {HTMLTextAreaElement | null} */
const field = byId("message");
const draftKey = () => `playground-draft ${location.pathname}`;

/** @param {string} text */
function write(text) {
  if (field) field.value = text;
  if (text) sessionStorage.setItem(draftKey(), text);
  else sessionStorage.removeItem(draftKey());
}

/** @param {string} message */
export function showRefusal(message) {
  Object.assign(byId("refusal"), { textContent: message, hidden: !message });
}

/** @param {Thread} thread @param {Promise<unknown>} ready No message is sent until this resolves. */
export function startComposer(thread, ready) {
  async function send() {
    await ready;
    const text = field?.value.trim();
    if (!text || thread.isBusy) return;
    write("");
    showRefusal("");
    await thread.send(text).catch((error) => {
      write(`${text}\n${field?.value}`.trim());
      showRefusal(error.message);
    });
  }

  if (field) field.value ||= sessionStorage.getItem(draftKey()) ?? "";
  field?.addEventListener("input", () => sessionStorage.setItem(draftKey(), field.value));
  field?.addEventListener("keydown", (event) => {
    if (!isSendKey(event)) return;
    event.preventDefault();
    send();
  });
  byId("composer").addEventListener("submit", (/** @type {Event} */ event) => {
    event.preventDefault();
    send();
  });
  byId("stop").addEventListener("click", () => {
    focusComposer();
    toastOnError(thread.stop());
  });
  thread.addEventListener("draft", (event) => {
    const { text, isByUser } = /** @type {CustomEvent} */ (event).detail;
    if (isByUser || !field?.value) write(`${field?.value}\n${text}`.trim());
  });
  thread.addEventListener("change", () => {
    byId("stop").hidden = thread.last?.status !== "running";
    if (field) byId("send").hidden = !byId("stop").hidden;
    redraw(byId("context"), [...thread.context], () =>
      [...thread.context].map(([callId, { description, value }]) => {
        const remove = iconButton("Do not tell the model", "remove", () => thread.tellModel(callId, undefined));
        return h("li", { title: value }, h("span", { class: "one-line" }, `${description}: ${value}`), remove);
      }),
    );
  });
}
