// Keeps what was typed on a tool's page while the part around it is swapped: per version, until its form is sent.

/** @type {Map<string, string>} */
const drafts = new Map();
let isEditorOpen = false;

const panel = () => /** @type {HTMLElement} */ (document.getElementById("version"));
const editor = () => /** @type {HTMLDetailsElement} */ (panel().querySelector("details"));
/** @param {ParentNode} root @returns {HTMLTextAreaElement[]} */
const fieldsIn = (root) => /** @type {any} */ ([...root.querySelectorAll("textarea, input[type=text]")]);
/** An instruction follows its author from version to version. @param {HTMLTextAreaElement} field */
const keyOf = (field) => (field.name === "instruction" ? field.name : `${panel().dataset.viewUrl} ${field.name}`);

export const hasDraft = () => fieldsIn(panel()).some((field) => drafts.has(keyOf(field)));

export function keepDrafts() {
  document.addEventListener("input", ({ target }) => {
    const field = fieldsIn(panel()).find((each) => each === target);
    if (!field) return;
    if (field.value === field.defaultValue) drafts.delete(keyOf(field));
    else drafts.set(keyOf(field), field.value);
  });
  document.addEventListener("htmx:beforeSwap", (event) => {
    const { xhr, requestConfig, shouldSwap } = /** @type {CustomEvent} */ (event).detail;
    isEditorOpen = editor().open;
    if (shouldSwap && xhr.status === 200) for (const field of fieldsIn(requestConfig.elt)) drafts.delete(keyOf(field));
  });
  document.addEventListener("htmx:load", ({ target }) => {
    if (target !== panel()) return;
    editor().open ||= isEditorOpen;
    for (const field of fieldsIn(panel())) field.value = drafts.get(keyOf(field)) ?? field.value;
  });
  addEventListener("beforeunload", (event) => hasDraft() && event.preventDefault());
}
