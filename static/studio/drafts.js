// Keeps unsaved work on a tool's page when htmx replaces a form, and when the tab visits another page.
// A draft is kept per version, until it is submitted or discarded.

const ADJUST = "adjust";
/** All versions share the instruction's draft. */
const INSTRUCTION = "instruction";

const panel = () => /** @type {HTMLElement} */ (document.getElementById("version"));
const folds = () => /** @type {HTMLDetailsElement[]} */ ([...panel().querySelectorAll("details.card")]);
/** @param {ParentNode} root @returns {HTMLTextAreaElement[]} */
const fieldsIn = (root) =>
  /** @type {any} */ ([...root.querySelectorAll("[data-keeps-draft] :is(textarea, [type=text])")]);
/** @param {string} url */
const versionIn = (url) => new URL(url, location.href).searchParams.get("version");
/** @param {string} name */
const keyOf = (name) => (name === INSTRUCTION ? name : `${versionIn(String(panel().dataset.viewUrl))} ${name}`);

const storageKey = `drafts of ${panel().dataset.viewUrl?.split("?")[0]}`;
/** @type {Map<string, string>} */
const drafts = new Map(JSON.parse(sessionStorage.getItem(storageKey) ?? "[]"));
/** The ids of the folds that are open. @type {string[]} */
let unfolded = [];

/** @param {string | null} version */
const hasDraftOf = (version) => [...drafts.keys()].some((key) => key.startsWith(`${version} `));

export const hasDraft = () => drafts.has(INSTRUCTION) || hasDraftOf(versionIn(String(panel().dataset.viewUrl)));

/** @param {string} name @param {string} [draft] Without it, the draft is dropped. */
function keep(name, draft) {
  if (draft === undefined) drafts.delete(keyOf(name));
  else drafts.set(keyOf(name), draft);
  showWhereDraftsAre();
  try {
    sessionStorage.setItem(storageKey, JSON.stringify([...drafts]));
  } catch {
    sessionStorage.removeItem(storageKey); // The storage is full. An older draft must not come back in this one's place.
  }
}

/** The spec as Adjust has changed it, as JSON. It is empty if nothing has changed. */
export const adjustedDraft = () => drafts.get(keyOf(ADJUST)) ?? "";

/** @param {string} draft */
export const keepAdjustedDraft = (draft) => keep(ADJUST, draft || undefined);

function showWhereDraftsAre() {
  for (const link of panel().querySelectorAll(".history a")) {
    link.toggleAttribute("data-unsaved", hasDraftOf(versionIn(String(link.getAttribute("href")))));
  }
  document.getElementById(ADJUST)?.toggleAttribute("data-unsaved", Boolean(adjustedDraft()));
  for (const button of panel().querySelectorAll("[data-discards]")) {
    const form = /** @type {HTMLFormElement} */ (button.closest("form"));
    button.toggleAttribute("hidden", !draftNamesOf(form).some((name) => drafts.has(keyOf(name))));
  }
}

/** @param {Element} form */
const draftNamesOf = (form) => (form.matches("form#controls") ? [ADJUST] : fieldsIn(form).map(({ name }) => name));

/** @param {Element} target */
function noteChange(target) {
  const field = fieldsIn(panel()).find((each) => each === target);
  // After a refusal, a field's default is the text that was refused, which is still unsaved.
  const isSaved = field?.value === field?.defaultValue && !field?.form?.querySelector(".errorlist");
  if (field) keep(field.name, isSaved ? undefined : field.value);
}

/** @param {HTMLFormElement} form */
function discard(form) {
  for (const field of fieldsIn(form)) field.value = field.name === "spec" ? String(form.dataset.savedSpec) : "";
  for (const name of draftNamesOf(form)) keep(name);
  /** @type {HTMLElement | null} */ (form.querySelector("button.primary"))?.focus();
}

/** @param {Element} loaded */
function restore(loaded) {
  if (loaded.contains(panel())) {
    for (const field of fieldsIn(panel())) field.value = drafts.get(keyOf(field.name)) ?? field.value;
    for (const fold of folds()) {
      const names = fold.id === ADJUST ? [ADJUST] : draftNamesOf(fold);
      fold.open ||= unfolded.includes(fold.id) || names.some((name) => drafts.has(keyOf(name)));
    }
  }
  showWhereDraftsAre();
}

export function keepDrafts() {
  document.addEventListener("input", ({ target }) => target instanceof Element && noteChange(target));
  document.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement && "discards" in target.dataset && target.form) discard(target.form);
  });
  document.addEventListener("htmx:beforeSwap", (event) => {
    const { xhr, requestConfig, shouldSwap } = /** @type {CustomEvent} */ (event).detail;
    unfolded = folds().flatMap((fold) => (fold.open ? [fold.id] : []));
    if (!shouldSwap || xhr.status !== 200) return;
    for (const name of draftNamesOf(requestConfig.elt)) keep(name);
    // Once its changes are saved, Adjust makes room for the version's review.
    if (requestConfig.elt.id === "controls") unfolded = unfolded.filter((id) => id !== ADJUST);
  });
  document.addEventListener("htmx:load", ({ target }) => target instanceof Element && restore(target));
  // Closing the tab loses the drafts, and a page cannot tell that from leaving it in another way.
  addEventListener("beforeunload", (event) => drafts.size > 0 && event.preventDefault());
}
