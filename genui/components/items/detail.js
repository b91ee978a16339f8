// Shows the chosen thing beside its list where there is room, and otherwise under its row.

/** @import { Memory } from "../../runtime/memory.js" */
/** @import { Fields } from "../../runtime/readers/types.js" */
import { assign, fill, h, iconButton } from "../../runtime/dom.js";
import { keepingPlace } from "../../runtime/state/live.js";
import { keysOfRows } from "../../runtime/state/rows.js";
import { CLOSE_ICON } from "../../runtime/ui/notice.js";

const MIN_WIDTH_FOR_BOTH = 900;

/**
 * @param {HTMLElement} list
 * @param {Fields[]} rows
 * @param {(row: Fields, key: string) => HTMLElement | null} draw
 * @param {Memory} memory Keeps the chosen row's key under "open".
 */
export function createDetail(list, rows, draw, memory) {
  /** @type {Map<number, {row: HTMLElement, opener: HTMLElement}>} */
  const entries = new Map();
  const pane = h("section", { class: "things-detail", "aria-label": "Details" });
  const element = h("div", { class: "things-browser" }, list);
  /** @type {number | undefined} */
  let chosen = memory.get("open") && keysOfRows(rows).indexOf(memory.get("open"));
  /** @type {number | undefined} */
  let drawn;

  /** @param {number} index */
  function toggle(index) {
    chosen = chosen === index ? undefined : index;
    memory.set("open", keysOfRows(rows)[chosen ?? -1]);
    place();
  }

  function close() {
    const { opener } = entries.get(chosen ?? -1) ?? {};
    toggle(chosen ?? -1);
    opener?.focus();
  }

  function markRepeat() {
    const [own, repeat] = [entries.get(chosen ?? -1)?.row, pane].map((each) => each?.querySelector(".thing-heading"));
    if (repeat?.firstChild?.textContent === own?.textContent) repeat?.parentElement?.classList.add("things-repeat");
  }
  pane.addEventListener("redrawn", markRepeat);

  function place() {
    const entry = entries.get(chosen ?? -1);
    const isOpen = entry && list.contains(entry.row);
    // Until the list is in the page, it is taken to be as wide as the view, so that a refresh does not flicker.
    const { clientWidth } = (!element.isConnected && isOpen && document.querySelector(".output")) || element;
    const isBeside = Boolean(isOpen) && clientWidth >= MIN_WIDTH_FOR_BOTH;
    for (const [index, { opener }] of entries) assign(opener, { "aria-expanded": index === chosen });
    element.classList.toggle("things-beside", isBeside);
    if (!isOpen) return pane.remove();
    if (drawn !== chosen) {
      drawn = Number(chosen);
      fill(
        pane,
        assign(iconButton("Close details", CLOSE_ICON, close), { class: "quiet square things-close" }),
        draw(rows[drawn], keysOfRows(rows)[drawn]),
      );
      pane.scrollTop = 0;
      markRepeat();
    }
    const parent = isBeside ? element : entry.row;
    if (pane.parentElement !== parent) keepingPlace(pane, () => parent.append(pane));
  }

  // Moving the pane changes the size, which inside an observer's callback would be reported as a loop.
  new ResizeObserver(() => chosen !== undefined && requestAnimationFrame(place)).observe(element);

  return {
    element,
    toggle,
    place,
    chosenRow: () => rows[chosen ?? -1],
    /** @type {(index: number, row: HTMLElement, opener: HTMLElement) => void} */
    add(index, row, opener) {
      entries.set(index, { row, opener: assign(opener, { "aria-expanded": index === chosen }) });
    },
  };
}
