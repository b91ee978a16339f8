/** @import { Child } from "../dom.js" */
import { button, h } from "../dom.js";
import { countRows, firstFew, leaveOut, MORE_DETAILS, surface } from "./compact.js";

const MAX_IN_CARD = 12;

/** @type {WeakSet<object>} */
const askedFor = new WeakSet();

/** A row that came by "Load more" is drawn at once, rather than wait behind "Show more". @param {object} row */
export const markAsAskedFor = (row) => askedFor.add(row);

/**
 * Draws a long series a step at a time, so that no result is too large to show at once. A card gets only the first few.
 * @template Item
 * @param {HTMLElement} container
 * @param {Item[]} items
 * @param {number} step
 * @param {(item: Item, index: number) => Node | string} draw
 * @param {object} [options]
 * @param {number} [options.rows] How many items a card shows.
 * @param {string} [options.noun] What a card counts them as.
 * @param {import("../memory.js").Memory} [options.memory] Keeps how many are drawn over a refresh.
 * @returns {Child} The button that draws the next step, if there is one.
 */
export function drawInSteps(container, items, step, draw, { rows = Math.min(step, MAX_IN_CARD), noun, memory } = {}) {
  if (surface.isCard) {
    const few = firstFew(items, rows);
    container.append(...few.map(draw));
    if (noun) countRows(container, items.length, noun);
    else leaveOut(container, few.length < items.length && MORE_DETAILS);
    return null;
  }
  let drawn = 0;
  /** @param {number} count */
  const drawUpTo = (count) => container.append(...items.slice(drawn, count).map((item) => draw(item, drawn++)));
  const wanted = items.findLastIndex((item) => askedFor.has(/** @type {object} */ (item))) + 1;
  drawUpTo(Math.max(step, wanted, Number(memory?.get("drawn")) || 0));
  if (drawn === items.length) return null;
  const more = h(
    "div",
    {},
    button("Show more", () => {
      drawUpTo(drawn + step);
      memory?.set("drawn", drawn);
      if (drawn < items.length) return;
      more.remove();
      container.tabIndex = Math.max(container.tabIndex, -1);
      container.focus({ preventScroll: true });
    }),
  );
  return more;
}
