// How a component tells the card what its compact form leaves out. The card's foot says it in words.

import { assign } from "../dom.js";

/** How many rows a list shows in a card. */
export const CARD_ROWS = 5;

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
