// Makes a card fit by dropping whole columns, rows and blocks from its end. Only text and frames are shortened: text by
// whole lines. All of it happens between two frames, so nobody sees the card change.

import { assign } from "../dom.js";

const MAX_ACTIONS = 2;
const MIN_LINES = 2;
const MIN_FRAME_HEIGHT = 96;
/** A taller row is taken apart, since it could be all that the card has to show. */
const MAX_WHOLE_ROW = 240;

const NEVER_SPLIT = "figure, svg, .metric, .actions, .skeleton, summary";
const ROWS = "[data-row], tr, .card, .callout, .row:not(.across, .media, .facts), .diff-lines > *";
/** These mean nothing without what they stand beside. */
const HEADINGS = "h2, h3, h4, h5, h6, thead > tr, summary, .diff-name";
/** What the person must be able to read and press. */
const PINNED = "[role=alertdialog], .built-form, .failure > b, .answer > button, .actions:has(+ .outlet > *)";
/** What is dropped only once nothing else is left. */
const FAVOURED = ".outlet, .actions, [data-favoured]";

/** @type {(root: Element, selector: string) => HTMLElement[]} */
const all = (root, selector) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
/** @param {Element} element */
const boxOf = (element) => element.getBoundingClientRect();
/** @type {(element: Element, as?: string) => void} */
const drop = (element, as = "piece") => element.setAttribute("data-dropped", as);
/** @param {Element} element */
const isKept = (element) => !element.closest("[data-dropped]");

/** Undoes all fitting. @param {HTMLElement} root */
export function restore(root) {
  for (const element of all(root, "[data-dropped], [data-lines], [data-unreachable]")) {
    if (element.hasAttribute("data-unreachable")) element.inert = false;
    assign(element, { "data-dropped": null, "data-lines": null, "data-unreachable": null });
    for (const property of ["--lines", "max-height"]) element.style.removeProperty(property);
  }
}

/** Drops each table's last columns until the table fits its width. @param {Element} root */
export function dropColumns(root) {
  for (const table of root.querySelectorAll("table")) {
    const room = table.parentElement?.clientWidth ?? 0;
    if (table.offsetWidth <= room + 1) continue;
    // In a table that is too wide, each column is already as narrow as it can be.
    let width = 0;
    const fitting = [...(table.tHead?.rows[0]?.cells ?? [])].filter((cell) => (width += cell.offsetWidth) <= room + 1);
    for (const { cells } of table.tHead ? table.rows : [])
      for (const cell of [...cells].slice(Math.max(fitting.length, 1))) drop(cell, "column");
  }
}

/** @param {Element} element */
const isText = (element) =>
  [...element.childNodes].every((node) => !(node instanceof Element) || getComputedStyle(node).display === "inline");

/**
 * The parts that are kept or dropped as one.
 * @param {Element} parent
 * @returns {HTMLElement[]}
 */
function piecesOf(parent) {
  return /** @type {HTMLElement[]} */ ([...parent.children]).flatMap((child) => {
    const { height } = boxOf(child);
    if (height <= 1) return getComputedStyle(child).display === "contents" ? piecesOf(child) : [];
    const hasOwnText = [...child.childNodes].some((node) => node instanceof Text && node.data.trim());
    const isWholeRow = child.matches(ROWS) && height <= MAX_WHOLE_ROW && !child.querySelector(PINNED);
    const isWhole = child.matches(`${PINNED}, ${NEVER_SPLIT}`) || isWholeRow || hasOwnText || isText(child);
    return isWhole ? child : piecesOf(child);
  });
}

/** Keeps the keyboard from what is out of sight. @param {HTMLElement} element */
const makeUnreachable = (element) => assign(element, { inert: true, "data-unreachable": true });

/**
 * Takes this many pixels off a frame or a text, if enough of it would be left.
 * @type {(piece: HTMLElement, excess: number) => boolean}
 */
function shorten(piece, excess) {
  if (piece.matches("iframe")) {
    const height = Math.floor(piece.offsetHeight - excess);
    if (height >= MIN_FRAME_HEIGHT) makeUnreachable(piece).style.maxHeight = `${height}px`;
    return height >= MIN_FRAME_HEIGHT;
  }
  if (!piece.matches("p, pre, li, blockquote, dd, div") || piece.matches(`${ROWS}, ${NEVER_SPLIT}`)) return false;
  const before = piece.clientHeight;
  const lines = Math.floor((before - excess) / parseFloat(getComputedStyle(piece).lineHeight) + 0.05);
  if (!(lines >= MIN_LINES)) return false;
  assign(piece, { "data-lines": true }).style.setProperty("--lines", String(lines));
  return piece.clientHeight < before;
}

/**
 * Drops a piece, and the boxes and headings that it leaves with nothing to show.
 * @type {(piece: HTMLElement, pieces: HTMLElement[], root: HTMLElement) => void}
 */
function dropPiece(piece, pieces, root) {
  drop(piece);
  const content = pieces.filter(
    (each) =>
      isKept(each) && (each.matches(PINNED) || !each.matches(`${HEADINGS}, .actions`) || each.matches(".action > *")),
  );
  for (let box = piece.parentElement; box && box !== root; box = box.parentElement) {
    if (content.some((each) => box?.contains(each))) break;
    drop(box, "box");
  }
  const later = content.filter((each) => pieces.indexOf(each) > pieces.indexOf(piece) && !each.closest(FAVOURED));
  for (let index = pieces.indexOf(piece) - 1; pieces[index]?.matches(HEADINGS); index--) {
    const section = pieces[index].closest("table") ?? pieces[index].parentElement;
    if (later.some((each) => section?.contains(each))) break;
    drop(pieces[index], "box");
  }
}

/**
 * Shortens the content of `root` until the card fits, or only what is pinned is left.
 * @param {HTMLElement} root
 * @param {() => number} measureExcess By how many pixels the card is too tall.
 */
export function dropRows(root, measureExcess) {
  if (measureExcess() <= 0) return;
  const pieces = piecesOf(root);
  const loose = pieces.filter((piece) => !piece.matches(PINNED));
  // What would not fit even by itself must not push out what comes after it.
  const room = root.offsetHeight - measureExcess();
  for (const piece of loose)
    if (piece.matches(NEVER_SPLIT) && piece.offsetHeight > room) dropPiece(piece, pieces, root);
  // A long text has hundreds of pieces, and each measurement costs a layout, so those far past the end go at once.
  const end = boxOf(root).bottom - measureExcess();
  const beyond = loose.filter((piece) => boxOf(piece).top > end && !piece.closest(FAVOURED));
  if (!root.querySelector(".outlet > *")) {
    for (const piece of beyond) drop(piece);
    for (const piece of beyond) if (isKept(piece.parentElement ?? root)) dropPiece(piece, pieces, root);
  }
  for (let excess; (excess = measureExcess()) > 0;) {
    const kept = loose.filter(isKept);
    const ordinary = kept.filter((piece) => !piece.closest(FAVOURED));
    // The lowest goes first, which is not the last where blocks stand side by side.
    const lowest = (ordinary.length ? ordinary : kept).sort((a, b) => boxOf(a).bottom - boxOf(b).bottom).at(-1);
    if (!lowest) return;
    if (!shorten(lowest, excess)) dropPiece(lowest, pieces, root);
  }
}

/** Keeps the first actions, and an action whose question or answer is shown. @param {HTMLElement} root */
export function dropActions(root) {
  for (const action of all(root, ".actions > button").slice(MAX_ACTIONS)) {
    const bar = /** @type {HTMLElement} */ (action.parentElement);
    if (bar.matches(PINNED) || bar.closest(".outlet")) continue;
    drop(action);
    if (![...bar.children].some(isKept)) drop(bar.closest(".action") ?? bar, "box");
  }
}

/** Takes the links in cut-off text, and blocks that no longer scroll, out of the tab order. @param {HTMLElement} root */
export function skipUnseen(root) {
  for (const block of all(root, ":is(.block, .markdown-table)[tabindex]")) block.removeAttribute("tabindex");
  const unseen = all(root, "a[href]").filter((link) => {
    const [start] = link.getClientRects();
    for (let box = link.parentElement; start && box && box !== root; box = box.parentElement) {
      const { width, right, bottom } = boxOf(box);
      if (width && (start.top > bottom - start.height / 2 || start.left >= right)) return true;
    }
    return false;
  });
  unseen.forEach(makeUnreachable);
}
