/** @import { Child } from "../dom.js" */
import { button, h } from "../dom.js";
import { countRows, firstFew, leaveOut, MORE_DETAILS, surface } from "./compact.js";

const MAX_IN_CARD = 12;

/**
 * Draws a long series a step at a time, so that no result is too large to show at once. A card gets only the first few.
 * @template Item
 * @param {HTMLElement} container
 * @param {Item[]} items
 * @param {number} step
 * @param {(item: Item, index: number) => Node | string} draw
 * @param {{rows?: number, noun?: string}} [inCard] How many items a card shows, and the noun that it counts them by.
 * @returns {Child} The button that draws the next step, if there is one.
 */
export function drawInSteps(container, items, step, draw, { rows = Math.min(step, MAX_IN_CARD), noun } = {}) {
  if (surface.isCard) {
    const few = firstFew(items, rows);
    container.append(...few.map(draw));
    if (noun) countRows(container, items.length, noun);
    else leaveOut(container, few.length < items.length && MORE_DETAILS);
    return null;
  }
  let drawn = 0;
  const drawStep = () => container.append(...items.slice(drawn, drawn + step).map((item) => draw(item, drawn++)));
  drawStep();
  if (drawn === items.length) return null;
  const more = h(
    "div",
    {},
    button("Show more", () => {
      drawStep();
      if (drawn < items.length) return;
      more.remove();
      container.tabIndex = Math.max(container.tabIndex, -1);
      container.focus({ preventScroll: true });
    }),
  );
  return more;
}
