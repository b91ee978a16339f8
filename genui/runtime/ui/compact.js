// What the compact forms of components share, and how they tell the card what they leave out.

/** @import { Tone } from "../fields/types.js" */
import { assign, h } from "../dom.js";
import { isTrouble, withoutDetail } from "../fields/states.js";
import { counted, formatNumber, singularOf } from "../format.js";
import { badge } from "./badge.js";
import "./compact.css";

/** How many rows a list shows in a card. */
export const CARD_ROWS = 5;
/** The words for what is left out and cannot be counted. */
export const MORE_DETAILS = "more details";
/** A card that is too tall drops rows, but seldom these. */
export const ROWS_SURELY_SHOWN = 3;
const MAX_TROUBLES = 3;

/**
 * What is being drawn on, for helpers that have no scope. `height` is known only in a full screen of a fixed height.
 * `unfolds` is set while a card is drawn that would be blank without its collapsed sections.
 * @type {{isCard: boolean, height?: number, unfolds?: boolean}}
 */
export const surface = { isCard: false };

/**
 * The items that a card shows. A single further item takes no more room than saying that it is missing.
 * @type {<Item>(items: Item[], count?: number) => Item[]}
 */
export const firstFew = (items, count = CARD_ROWS) => (items.length > count + 1 ? items.slice(0, count) : items);

/**
 * Marks an element whose rows are the first of `total`. Its rows are the `data-row` elements in it, or else its
 * children. The card may drop more of them to fit, and then says, for example, "4 of 48 issues".
 * @template {Element} Target
 * @param {Target} list
 * @param {number} total
 * @param {string} noun In the singular.
 */
export const countRows = (list, total, noun) => assign(list, { "data-total": total, "data-noun": noun });

/**
 * Marks an element that leaves something else out, in words such as "3 more columns". Empty words mark nothing.
 * @template {Element} Target
 * @param {Target} element
 * @param {string | false | 0} words
 */
export const leaveOut = (element, words) => assign(element, { "data-left-out": words || null });

/** Stands in for something that the card does not show at all. */
export const leftOut = (words = MORE_DETAILS) => leaveOut(h("div", { hidden: true }), words);

/**
 * "3 more columns", or nothing for none.
 * @type {(count: number, noun: string) => string}
 */
export const more = (count, noun) => (count > 0 ? `${formatNumber(count)} more ${noun}${count > 1 ? "s" : ""}` : "");

/**
 * Counts the states that mean trouble, the worst first. A card must show them even if their rows are not among its first.
 * @param {{text: string, tone: Tone}[]} states Those of all the rows.
 */
export function troubleIn(states) {
  /** @type {Map<string, {text: string, tone: Tone, count: number}>} */
  const counts = new Map();
  for (const { text: state, tone } of states.filter((each) => each.tone === "danger" || each.tone === "warning")) {
    const text = withoutDetail(state);
    counts.set(text, { text, tone, count: (counts.get(text)?.count ?? 0) + 1 });
  }
  const badges = [...counts.values()]
    .filter(({ text, tone }) => isTrouble(text, tone))
    .sort((a, b) => Number(b.tone === "danger") - Number(a.tone === "danger"))
    .slice(0, MAX_TROUBLES)
    .map(({ text, tone, count }) => badge(countOf(count, text), tone));
  return badges.length > 0 && h("p", { class: "row" }, badges);
}

/** "2 down", "3 failures". @type {(count: number, state: string) => string} */
function countOf(count, state) {
  const words = /^[A-Z](?:[a-z ]*|[A-Z]{3,})$/.test(state) ? state.toLowerCase() : state;
  return /^(?:failure|error|warning|alert|alarm)s?$/.test(words)
    ? counted(count, singularOf(words))
    : `${formatNumber(count)} ${words}`;
}
