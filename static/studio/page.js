// The script that every page of the studio loads.
import { addColourPicker } from "./colour.js";
import { followChanges } from "./live.js";
import { dropOvertakenAnswers } from "./navigations.js";
import { explainFailure } from "./requests.js";
import { watchSubmissions } from "./submissions.js";
import { toast } from "./toast.js";

if (document.body.dataset.liveUrl) followChanges(document.body.dataset.liveUrl);
for (const field of document.querySelectorAll("input")) if ("colour" in field.dataset) addColourPicker(field);
watchSubmissions();
dropOvertakenAnswers();

const openMenus = () =>
  /** @type {HTMLDetailsElement[]} */ ([...document.querySelectorAll(":is(.top details, .menu)[open]")]);
for (const type of ["pointerdown", "focusin"]) {
  document.addEventListener(type, (event) => {
    for (const menu of openMenus()) menu.open = event.composedPath().includes(menu);
  });
}
document.addEventListener("keydown", ({ key }) => {
  for (const menu of key === "Escape" ? openMenus() : []) {
    menu.open = false;
    menu.querySelector("summary")?.focus();
  }
});

document.addEventListener("click", async ({ target }) => {
  const button = target instanceof Element ? target.closest("[data-copy]") : null;
  const source = button && document.querySelector(button.getAttribute("data-copy") ?? "");
  if (!source) return;
  try {
    await navigator.clipboard.writeText(source.textContent ?? "");
    toast("Copied.");
  } catch {
    getSelection()?.selectAllChildren(source); // Browsers give plain HTTP pages no clipboard.
    toast("Press Ctrl-C or ⌘-C to copy.");
  }
});

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.dataset.selects)) return;
  for (const box of target.form?.querySelectorAll(`[name=${target.dataset.selects}]:enabled`) ?? []) {
    /** @type {HTMLInputElement} */ (box).checked = target.checked;
  }
});

document.addEventListener("submit", (event) => {
  const { target, submitter } = event;
  if (submitter?.dataset.confirm && !confirm(submitter.dataset.confirm)) return event.preventDefault();
  if (target instanceof HTMLFormElement && target.dataset.busyLabel && submitter instanceof HTMLButtonElement) {
    submitter.textContent = target.dataset.busyLabel;
    submitter.disabled = true;
  }
});

document.addEventListener("htmx:beforeSwap", (event) => {
  const { detail } = /** @type {CustomEvent} */ (event);
  if (new URL(detail.xhr.responseURL).pathname.startsWith("/accounts/")) {
    detail.shouldSwap = false; // Reloading would discard what was typed.
    toast("You are signed out. Sign in again in another tab, then reload this one.", "error");
  }
});
document.addEventListener("htmx:responseError", (event) => {
  const { xhr } = /** @type {CustomEvent} */ (event).detail;
  toast(explainFailure(xhr.status, xhr.responseText), "error");
});
document.addEventListener("htmx:sendError", () => toast("The studio cannot be reached.", "error"));
