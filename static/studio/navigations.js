// Lets the last click win when two requests would replace the same part of a page.

/** The request that was last sent for each part. @type {WeakMap<Element, XMLHttpRequest>} */
const newest = new WeakMap();

/** An earlier answer would remove the part that the later one is meant for, and the later click would be lost. */
export function dropOvertakenAnswers() {
  document.addEventListener("htmx:beforeSend", (event) => {
    const { boosted, target, xhr } = /** @type {CustomEvent} */ (event).detail;
    if (boosted) newest.set(target, xhr);
  });
  // The window hears it last, so a form that was saved has forgotten its draft by then.
  window.addEventListener("htmx:beforeSwap", (event) => {
    const { detail } = /** @type {CustomEvent} */ (event);
    if (detail.boosted && (newest.get(detail.target) ?? detail.xhr) !== detail.xhr) detail.shouldSwap = false;
  });
}
