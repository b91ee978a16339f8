// Lets a call's card cover the page. The card is not moved, since a moved frame reloads.
import { byId } from "./dom.js";

/** @param {HTMLElement} card @returns {() => void} Puts the card back. */
export function coverPage(card) {
  const { scrollTop } = byId("scroller");
  /** What the card hides, and what the Tab key must therefore skip. @type {Element[]} */
  const covered = [];
  for (let inner = card; inner !== document.body && inner.parentElement; inner = inner.parentElement) {
    const others = [...inner.parentElement.children].filter((each) => each !== inner);
    covered.push(...others.filter((each) => !each.matches("dialog, [role=status]")));
  }
  for (const element of covered) element.toggleAttribute("inert", true);
  card.classList.add("fullscreen");
  return () => {
    for (const element of covered) element.removeAttribute("inert");
    card.classList.remove("fullscreen");
    byId("scroller").scrollTop = scrollTop; // The thread was shorter without the card.
  };
}
