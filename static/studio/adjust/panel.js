// The Adjust panel. Its form holds a draft of the spec and the controls for that draft. After each change the studio
// applies the controls' edits, and answers with the next draft and its controls. Nothing is stored until Save.
import { adjustedDraft, keepAdjustedDraft } from "../drafts.js";
import { fetchText } from "../requests.js";
import { assistFieldLists, filterFields } from "./fields.js";
import { morphChildren } from "./morph.js";

const TYPING_PAUSE_MS = 300;

/** @param {string} id @returns {any} */
const byId = (id) => document.getElementById(id);
/** Looked up each time, since htmx replaces it with the version. @returns {HTMLFormElement | null} */
const currentForm = () => byId("controls");
/** @param {HTMLFormElement} form @returns {[string, string][]} */
const entriesOf = (form) => /** @type {any} */ ([...new FormData(form)]);
/** @param {HTMLFormElement} form @returns {string | undefined} */
const draftIn = (form) => /** @type {HTMLInputElement | null} */ (form.elements.namedItem("draft"))?.value;
/** @returns {HTMLElement | null} */
const screen = () => document.querySelector("#adjust[open] .screen");

export class AdjustPanel {
  /** The earlier drafts of the version that is shown, for Undo. @type {string[]} */
  #earlier = [];
  /** Requests go one at a time, since each starts from the draft that the last one gave. */
  #queue = Promise.resolve();
  #typingTimer = 0;
  #onChange;

  /** @param {() => void} onChange Is called when the draft or the selected part may have changed. */
  constructor(onChange) {
    this.#onChange = onChange;
    assistFieldLists();
    /** @param {string} type @param {(event: any) => unknown} listener */
    const inPanel = (type, listener) =>
      document.addEventListener(type, (event) => byId("adjust")?.contains(event.target) && listener(event), true);
    inPanel("toggle", ({ target }) => target.id === "adjust" && this.#followFold(target));
    inPanel("input", ({ target }) => this.#followInput(target));
    inPanel("click", ({ target, detail }) => detail <= 1 && this.#press(target.closest("button")));
    // Enter in a text box would save a version.
    inPanel("keydown", (event) => event.key === "Enter" && event.target.matches("input") && event.preventDefault());
    inPanel("htmx:confirm", (event) => {
      event.preventDefault();
      clearTimeout(this.#typingTimer);
      this.#queue.then(() => event.detail.issueRequest(true));
    });
    document.addEventListener("htmx:oobAfterSwap", (event) => {
      if (/** @type {CustomEvent} */ (event).detail.target.id === "sample-switch") this.followSamples();
    });
    // A quick click opens the fold before this script has loaded. The owner of `onChange` may not be ready until later.
    const fold = byId("adjust");
    if (fold?.open) queueMicrotask(() => this.#followFold(fold));
  }

  /** The unsaved spec that the preview should show, as JSON. It is empty if the preview should show the version. */
  get draft() {
    return byId("adjust")?.open ? adjustedDraft() : "";
  }

  /** The CSS selectors of the view's parts, and of the selected part. They are empty while the panel is closed. */
  get selection() {
    const { parts = "{}", selected = "" } = screen()?.dataset ?? {};
    return { selectors: Object.keys(JSON.parse(parts)), selected };
  }

  /** Fetches the controls again, since the fields that they offer come from the samples. */
  followSamples() {
    if (screen()) this.#update();
  }

  /** Selects the part that was clicked in the preview. @param {string} selector */
  select(selector) {
    const { parts = "{}", selected } = screen()?.dataset ?? {};
    const keys = new Map(Object.entries(JSON.parse(parts)));
    if (keys.has(selector) && selector !== selected) this.#update(() => [["do", `select ${keys.get(selector)}`]]);
  }

  /** @param {HTMLDetailsElement} fold */
  #followFold(fold) {
    this.#onChange();
    if (!fold.open) return;
    if (!screen()) this.#earlier = [];
    this.#update();
  }

  /** @param {HTMLElement} control */
  #followInput(control) {
    if (control.id === "field-search") return;
    clearTimeout(this.#typingTimer);
    const isTyped = control.matches("textarea, input:not([type=checkbox])");
    this.#typingTimer = setTimeout(() => this.#update(), isTyped ? TYPING_PAUSE_MS : 0);
  }

  /** @param {HTMLButtonElement | null} button */
  #press(button) {
    if (button?.name === "do") {
      // An earlier click may have taken the button's part away while this one waited.
      this.#update(() => (button.isConnected ? [["do", button.value]] : []));
    } else if (button?.id === "undo") {
      this.#update(() => (this.#earlier.length > 0 ? [["restore", String(this.#earlier.pop())]] : []), true);
    } else if (button?.id === "discard") this.#update(() => [["restore", ""]]);
    else if (button?.id === "retry") this.#update();
  }

  /** @param {() => [string, string][]} [command] Gives the fields to post beside the form's own. */
  #update(command = () => [], isUndo = false) {
    const form = currentForm();
    this.#queue = this.#queue.then(() => (form?.isConnected ? this.#exchange(form, command(), isUndo) : undefined));
  }

  /** @param {HTMLFormElement} form @param {[string, string][]} command @param {boolean} isUndo */
  async #exchange(form, command, isUndo) {
    const before = adjustedDraft();
    /** @type {[string, string][]} */
    const start = draftIn(form) === undefined ? [["restore", before]] : [];
    let sent, html;
    form.ariaBusy = "true";
    try {
      // An answer is out of date if the user has gone on meanwhile, and showing it would undo what they did.
      do {
        sent = entriesOf(form);
        html = await fetchText(String(form.dataset.changeUrl), [...sent, ...start, ...command], { isCall: true });
      } while (JSON.stringify(sent) !== JSON.stringify(entriesOf(form)));
    } catch (error) {
      return form.isConnected ? reportFailure(/** @type {Error} */ (error)) : undefined;
    } finally {
      form.ariaBusy = null;
    }
    if (!form.isConnected) return;
    show(form, html);
    if (draftIn(form) !== before && !isUndo) this.#earlier.push(before);
    byId("undo")?.toggleAttribute("hidden", this.#earlier.length === 0);
    keepAdjustedDraft(draftIn(form) ?? "");
    this.#onChange();
  }
}

/** @param {HTMLFormElement} form @param {string} html */
function show(form, html) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const [hadFocus, oldScreen] = [form.contains(focused), screen()];
  byId("adjust-failure").hidden = true;
  morphChildren(byId("adjust-panel"), new DOMParser().parseFromString(html, "text/html").body);
  filterFields();
  const news = screen()?.dataset.news;
  if (news) byId("adjust-status").textContent = news;
  const heading = screen()?.querySelector("h3");
  if (hadFocus) (focused.checkVisibility() ? focused : heading)?.focus({ preventScroll: true });
  // A click in the preview scrolls only where the panel is beside it, and so has moved out at the top.
  const mayScroll = hadFocus || (heading?.getBoundingClientRect().top ?? 0) < 0;
  if (mayScroll && oldScreen && oldScreen !== screen()) heading?.scrollIntoView({ block: "nearest" });
}

/** @param {Error} error */
function reportFailure(error) {
  byId("adjust-failure").hidden = false;
  byId("adjust-failure").firstElementChild.textContent = error.message;
}
