// Keeps typed text on a tool's page when htmx replaces its form. A draft is kept per version, until it is submitted.

/** @type {Map<string, string>} */
const drafts = new Map();
/** The ids of the folds that are open. @type {string[]} */
let unfolded = [];

const panel = () => /** @type {HTMLElement} */ (document.getElementById("version"));
const folds = () => [...panel().querySelectorAll("details")];
/** @param {ParentNode} root @returns {HTMLTextAreaElement[]} */
const fieldsIn = (root) =>
  /** @type {any} */ ([...root.querySelectorAll("[data-keeps-draft] :is(textarea, [type=text])")]);
/** All versions share the instruction's draft. @param {HTMLTextAreaElement} field */
const keyOf = (field) => (field.name === "instruction" ? field.name : `${panel().dataset.viewUrl} ${field.name}`);

export const hasDraft = () =>
  panel().querySelector("#controls[data-changed]") !== null ||
  fieldsIn(panel()).some((each) => drafts.has(keyOf(each)));

export function keepDrafts() {
  document.addEventListener("input", ({ target }) => {
    if (target instanceof Element) target.closest("#controls")?.setAttribute("data-changed", "");
    const field = fieldsIn(panel()).find((each) => each === target);
    if (!field) return;
    if (field.value === field.defaultValue) drafts.delete(keyOf(field));
    else drafts.set(keyOf(field), field.value);
  });
  document.addEventListener("htmx:beforeSwap", (event) => {
    const { xhr, requestConfig, shouldSwap } = /** @type {CustomEvent} */ (event).detail;
    unfolded = folds().flatMap((fold) => (fold.open ? [fold.id] : []));
    if (shouldSwap && xhr.status === 200) for (const field of fieldsIn(requestConfig.elt)) drafts.delete(keyOf(field));
  });
  document.addEventListener("htmx:load", ({ target }) => {
    if (target !== panel()) return;
    for (const fold of folds()) fold.open ||= unfolded.includes(fold.id);
    for (const field of fieldsIn(panel())) field.value = drafts.get(keyOf(field)) ?? field.value;
  });
  addEventListener("beforeunload", (event) => hasDraft() && event.preventDefault());
}
