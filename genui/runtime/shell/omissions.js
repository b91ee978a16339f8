// Says in words what a card leaves out: what its components never built, and what was dropped to make it fit.

import { counted, formatNumber } from "../format.js";
import { more, MORE_DETAILS } from "../ui/compact.js";

const MAX_PHRASES = 2;
const NOUNS = Object.entries({
  ".chart": "chart",
  ".map": "map",
  ".metric": "figure",
  ".picture": "image",
  ".actions > button": "action",
});
const NAMED = NOUNS.map(([selector]) => selector).join();

/** @param {Element} element */
const isShown = (element) => !element.closest("[data-dropped]");

/** @param {Element} list */
function rowsIn(list) {
  const marked = [...list.querySelectorAll("[data-row]")].filter(
    (row) => row.parentElement?.closest("[data-total]") === list,
  );
  return marked.length ? marked : [...list.children];
}

/**
 * @param {HTMLElement} root
 * @returns {string} Such as "5 of 48 rows · 3 more columns". It is empty if the card shows everything.
 */
export function describeOmissions(root) {
  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
  /** @type {Map<string, number[]>} */
  const counts = new Map();
  /** @type {(noun: string, shown: number, total: number) => void} */
  function count(noun, shown, total) {
    const [shownSoFar, totalSoFar] = counts.get(noun) ?? [0, 0];
    counts.set(noun, [shownSoFar + shown, totalSoFar + total]);
  }
  /** What is inside a missing row goes with that row. @param {Element} element */
  const standsAlone = (element) => isShown(element) || !element.parentElement?.closest("[data-total]");

  for (const list of all("[data-total]").filter(standsAlone))
    count(list.dataset.noun ?? "", rowsIn(list).filter(isShown).length, Number(list.dataset.total));
  const phrases = [...counts].map(
    ([noun, [shown, total]]) =>
      shown < total &&
      (shown ? `${formatNumber(shown)} of ${counted(total, noun)}` : `${counted(total, noun)} not shown`),
  );
  const columns = all("table")
    .filter(isShown)
    .map(
      (table) => Number(table.dataset.unbuiltColumns ?? 0) + table.querySelectorAll("thead th[data-dropped]").length,
    );
  phrases.push(more(Math.max(0, ...columns), "column"));
  for (const [selector, noun] of NOUNS)
    phrases.push(more(all(selector).filter((each) => !isShown(each) && standsAlone(each)).length, noun));

  const rest = all("[data-dropped=piece]").filter(
    (piece) => !piece.closest(`[data-total], thead, .actions, h2, ${NAMED}`) && !piece.querySelector(NAMED),
  );
  const isText = (/** @type {Element} */ piece) => piece.matches(".prose, .block, .markdown *");
  const isClamped = all("[data-lines], .prose, .block").some(
    (text) => text.scrollHeight > text.clientHeight + 2 || text.scrollWidth > text.clientWidth + 2,
  );
  phrases.push(
    ...all("[data-left-out]").map((element) => standsAlone(element) && (element.dataset.leftOut ?? "")),
    (isClamped || rest.some(isText)) && "more text",
  );
  const hasOthers = rest.some((piece) => !isText(piece)) || all("iframe[inert]").length > 0;
  const isVague = hasOthers || phrases.includes(MORE_DETAILS);
  const said = [...new Set(phrases)].filter((phrase) => phrase && phrase !== MORE_DETAILS);
  const words = said.slice(0, MAX_PHRASES);
  if (isVague || said.length > MAX_PHRASES) words.push(MORE_DETAILS);
  return words.join(" · ").replace(/^./, (first) => first.toUpperCase());
}
