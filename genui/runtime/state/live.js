// Keeps parts of the page up to date as state changes and answers arrive, without costing the person their place.

import { fill, h } from "../dom.js";
import "./live.css";

/** @type {WeakMap<Element, () => void>} */
const updaters = new WeakMap();
/** @type {MutationObserver | undefined} */
let arrivals;
let isScheduled = false;

/** Updates each live element in the page, outermost first. Several calls in one turn make one update. */
export function updateLive() {
  if (isScheduled) return;
  isScheduled = true;
  queueMicrotask(() => {
    isScheduled = false;
    for (const element of document.querySelectorAll("[data-live]")) {
      // What is outdated would mix its old rows with the new state.
      if (element.isConnected && !element.closest("[data-outdated]")) updaters.get(element)?.();
    }
  });
}

/**
 * Has `update` called whenever anything may have changed. It must do nothing if nothing did.
 * @template {Element} Target
 * @param {Target} element
 * @param {() => void} update
 */
export function keepUpdated(element, update) {
  // A table keeps the rows of its other pages, which miss updates until they are put back.
  if (!arrivals)
    (arrivals = new MutationObserver(updateLive)).observe(document.body, { childList: true, subtree: true });
  element.setAttribute("data-live", "");
  updaters.set(element, update);
  return element;
}

/**
 * An element that is drawn now, and anew whenever one of the values that it depends on is replaced.
 * @param {() => unknown[]} dependencies
 * @param {() => import("../dom.js").Child | import("../dom.js").Child[]} draw
 */
export function live(dependencies, draw) {
  let drawnFor = dependencies();
  const element = h("div", { class: "live" }, draw());
  return keepUpdated(element, () => {
    const current = dependencies();
    if (current.every((value, index) => value === drawnFor[index])) return;
    drawnFor = current;
    keepingPlace(element, () => fill(element, draw()));
  });
}

/** Whether the person is being asked something here. A refresh waits, since it would withdraw the question. @param {Element} element */
export const isAsking = (element) => Boolean(element.querySelector("[role=alertdialog]"));

/** What tells an element from the others, and is the same for its successor. @param {Element} element */
const signatureOf = (element) =>
  [
    element.closest("[data-part]")?.getAttribute("data-part"),
    element.tagName,
    element.className,
    element.ariaLabel ?? element.getAttribute("name") ?? (element.matches("button, a, summary") && element.textContent),
    element.ariaExpanded,
  ].join();

/**
 * Changes what an element holds, and puts the focus and the scroll positions back.
 * @type {(container: HTMLElement, change: () => void) => void}
 */
export function keepingPlace(container, change) {
  const { activeElement } = document;
  const focused = /** @type {HTMLElement | null} */ (container.contains(activeElement) ? activeElement : null);
  const scrolled = [...container.querySelectorAll("div, section, pre, textarea")]
    .filter((element) => element.scrollTop || element.scrollLeft)
    .map((element) => ({ element, signature: signatureOf(element), top: element.scrollTop, left: element.scrollLeft }));
  const [signature, top] = [focused && signatureOf(focused), scrollY];
  change();
  /** With several alike, such as the buttons of rows, a guess could land on another row's. @type {(old: Element, signature: string | null) => Element | undefined} */
  const successorOf = (old, signature) => {
    if (old.isConnected) return old;
    const alike = [...container.querySelectorAll(old.tagName)].filter((each) => signatureOf(each) === signature);
    return alike.length === 1 ? alike[0] : undefined;
  };
  for (const { element, signature, top, left } of scrolled) successorOf(element, signature)?.scrollTo(left, top);
  if (focused && document.activeElement !== focused && document.hasFocus()) {
    const next = /** @type {HTMLElement} */ (successorOf(focused, signature) ?? container);
    if (next === container) container.tabIndex = -1;
    next.focus({ preventScroll: true });
    if (next !== focused && focused instanceof HTMLInputElement && focused.selectionStart !== null)
      /** @type {HTMLInputElement} */ (next).setSelectionRange(focused.selectionStart, focused.selectionEnd);
  }
  if (scrollY !== top) scrollTo(scrollX, top);
  container.dispatchEvent(new Event("redrawn", { bubbles: true }));
}
