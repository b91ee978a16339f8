// Shows the chosen thing beside its list where there is room, and otherwise under its row.

/** @import { Memory } from "../../runtime/memory.js" */
import { CLOSE_ICON } from "../../runtime/actions.js";
import { assign, fill, h, iconButton } from "../../runtime/dom.js";

const MIN_WIDTH_FOR_BOTH = 900;

/**
 * @param {HTMLElement} list
 * @param {(index: number) => HTMLElement | null} draw Draws the thing at this position in the result.
 * @param {Memory} memory Keeps that position under "open".
 */
export function createDetail(list, draw, memory) {
  /** @type {Map<number, {row: HTMLElement, opener: HTMLElement}>} */
  const entries = new Map();
  const pane = h("section", { class: "things-detail", "aria-label": "Details" });
  const element = h("div", { class: "things-browser" }, list);
  /** @type {number | undefined} */
  let chosen = memory.get("open");
  /** @type {number | undefined} */
  let drawn;

  /** @param {number} index */
  function toggle(index) {
    memory.set("open", (chosen = chosen === index ? undefined : index));
    place();
  }

  function close() {
    const { opener } = entries.get(chosen ?? -1) ?? {};
    toggle(chosen ?? -1);
    opener?.focus();
  }

  function place() {
    const entry = entries.get(chosen ?? -1);
    const isOpen = entry && list.contains(entry.row);
    const isBeside = Boolean(isOpen) && element.clientWidth >= MIN_WIDTH_FOR_BOTH;
    for (const [index, { opener }] of entries) assign(opener, { "aria-expanded": index === chosen });
    element.classList.toggle("things-beside", isBeside);
    if (!isOpen) return pane.remove();
    if (drawn !== chosen) {
      fill(
        pane,
        assign(iconButton("Close details", CLOSE_ICON, close), { class: "quiet square things-close" }),
        draw(Number((drawn = chosen))),
      );
      pane.scrollTop = 0;
    }
    const parent = isBeside ? element : entry.row;
    if (pane.parentElement !== parent) parent.append(pane);
  }

  // Moving the pane changes the size, which inside an observer's callback would be reported as a loop.
  new ResizeObserver(() => chosen !== undefined && requestAnimationFrame(place)).observe(element);

  return {
    element,
    toggle,
    place,
    /** @type {(index: number, row: HTMLElement, opener: HTMLElement) => void} */
    add(index, row, opener) {
      entries.set(index, { row, opener: assign(opener, { "aria-expanded": index === chosen }) });
    },
  };
}
