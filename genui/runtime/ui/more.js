/** @import { Child } from "../dom.js" */
import { button, h } from "../dom.js";

/**
 * Draws a long series a step at a time, so that no result is too large to show at once.
 * @template Item
 * @param {HTMLElement} container
 * @param {Item[]} items
 * @param {number} step
 * @param {(item: Item, index: number) => Node | string} draw
 * @returns {Child} The button that draws the next step, if there is one.
 */
export function drawInSteps(container, items, step, draw) {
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
