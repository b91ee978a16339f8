// The switches above a preview: sample, form, theme and width.
import { systemTheme } from "../genui/view-host.js";
import { fetchText } from "./requests.js";
import { toast } from "./toast.js";

/** @typedef {import("../genui/view-host.js").Call} Call */

const bar = /** @type {HTMLElement} */ (document.getElementById("switches"));
/** Looked up each time, since htmx replaces it when the samples change. */
const picker = () => /** @type {HTMLSelectElement} */ (document.getElementById("sample-switch"));
/** @param {string | undefined} url */
const isListed = (url) => [...picker().options].some((option) => option.value === url);

export class Switches {
  theme = "";
  displayMode = "fullscreen";
  /** The URL of the shown sample, or undefined for a live result. @type {string | undefined} */
  #shown;
  /** Whether the picker has listed the shown sample. A sample that was just saved is listed a moment later. */
  #wasListed = false;
  #onSample;

  /** @param {{onSample: (sample: Call | undefined) => void, onTheme: (theme: string) => void, onDisplayMode: (mode: string) => void}} listeners */
  constructor({ onSample, onTheme, onDisplayMode }) {
    this.#onSample = onSample;
    /** @type {HTMLInputElement} */ (bar.querySelector(`[name=theme][value=${systemTheme()}]`)).checked = true;
    this.markDisplayMode(this.displayMode);
    bar.addEventListener("change", ({ target }) => {
      const { name, value } = /** @type {HTMLInputElement} */ (target);
      if (target === picker()) return void this.#load(value);
      if (name === "mode") return void onDisplayMode(this.markDisplayMode(value));
      if (name === "theme") onTheme((this.theme = value));
      for (const stage of document.querySelectorAll(".stage")) {
        /** @type {HTMLElement} */ (stage).style.setProperty(`--${name}`, value);
      }
    });
    document.addEventListener("htmx:oobAfterSwap", () => this.#followSamples());
    const asked = new URLSearchParams(location.search).get("sample");
    const options = [...picker().options];
    this.#shown = (options.find((option) => option.dataset.id === asked) ?? options[0]).value;
    if (this.#shown) this.#load(this.#shown);
  }

  /** The id of the shown sample, if any. */
  get sampleId() {
    return picker().selectedOptions[0]?.dataset.id;
  }

  /** Moves the switch between card and full view, as when the view's own Open is pressed. @param {string} mode */
  markDisplayMode(mode) {
    /** @type {HTMLInputElement} */ (bar.querySelector(`[name=mode][value=${mode}]`)).checked = true;
    for (const stage of document.querySelectorAll(".stage")) stage.classList.toggle("inline-view", mode === "inline");
    return (this.displayMode = mode);
  }

  /** Selects a sample in the picker, without loading it. @param {string | undefined} url */
  mark(url) {
    this.#shown = url;
    const select = picker();
    select.querySelector("[data-unsaved]")?.remove();
    this.#wasListed = isListed(url);
    if (!this.#wasListed) {
      const unsaved = Object.assign(new Option("Live result", "live"), { disabled: true });
      unsaved.dataset.unsaved = "";
      select.prepend(unsaved);
    }
    select.value = select.querySelector("[data-unsaved]") ? "live" : String(url);
  }

  /** If the shown sample has been deleted, shows the first one that is left. */
  #followSamples() {
    if (this.#wasListed && !isListed(this.#shown)) this.#load(picker().options[0].value);
    else this.mark(this.#shown);
  }

  /** @param {string} url */
  async #load(url) {
    this.mark(url);
    try {
      const sample = url ? JSON.parse(await fetchText(url)) : undefined;
      if (this.#shown === url) this.#onSample(sample);
    } catch (error) {
      toast(/** @type {Error} */ (error).message, "error");
    }
  }
}
