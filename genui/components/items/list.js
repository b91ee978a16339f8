// A list of things in both of its forms: a few rows in a card, and in the full view all of them, with a search and
// the chosen thing beside the list. An agenda is such a list too.

/** @import { Scope, SpecNode } from "../../runtime/component.js" */
/** @import { Fields } from "../../runtime/readers/types.js" */
/** @import { Roles } from "../../runtime/roles/index.js" */
import { actionBar, actionsOfRows } from "../../runtime/actions/bar.js";
import { assign, fill, h, iconButton } from "../../runtime/dom.js";
import { describeFields } from "../../runtime/fields/describe.js";
import { counted, formatNumber } from "../../runtime/format.js";
import { detailOf } from "../../runtime/state/opened-row.js";
import { keysOfRows } from "../../runtime/state/rows.js";
import { countRows, firstFew, leaveOut, ROWS_SURELY_SHOWN, troubleIn } from "../../runtime/ui/compact.js";
import { copyButton } from "../../runtime/ui/copy.js";
import { drawInSteps } from "../../runtime/ui/more.js";
import { isOnRow } from "../table/cells.js";
import { exportButton, toDelimited } from "../table/export.js";
import { createFilters } from "../table/filters.js";
import { RIGHT_ICON } from "../table/row.js";
import { createDetail } from "./detail.js";
import { createOrder } from "./order.js";
import { firstFailed, signalsOf } from "./states.js";
import { remarkOnPage } from "./wording.js";
import "./style.css";

/**
 * @typedef {object} Listing
 * @property {Fields[]} rows In the order that the tool gave them.
 * @property {Roles} roles
 * @property {string} noun What one row is called.
 * @property {(row: Fields) => HTMLElement} draw
 * @property {(rows: Fields[]) => Fields[]} [arrange] Puts the rows in an order that the person cannot change.
 * @property {(row: Fields) => string} [groupOf] The heading that a row stands under.
 */

const ROWS_PER_STEP = 50;
const MAX_ROWS_UNSEARCHED = 8;

/** @type {(listing: Listing, node: SpecNode, scope: Scope) => HTMLElement} */
export const drawList = (listing, node, scope) => (scope.isCard ? drawCard : drawFull)(listing, node, scope);

/**
 * A row, under its group's heading if it is the first of its group.
 * @type {(listing: Listing, rows: Fields[], index: number, content: HTMLElement) => HTMLElement}
 */
function entry({ groupOf }, rows, index, content) {
  const group = groupOf?.(rows[index]);
  const isFirst = group && (!index || group !== groupOf?.(rows[index - 1]));
  return h("li", { "data-row": true }, isFirst && h("h3", { class: "things-group" }, group), content);
}

/** @type {(listing: Listing, node: SpecNode, scope: Scope) => HTMLElement} */
function drawCard(listing, node, scope) {
  const { rows, roles, noun, draw, arrange } = listing;
  const ordered = arrange?.(rows) ?? createOrder(rows, roles, node.sort).apply(rows);
  const failed = arrange ? undefined : firstFailed(roles, ordered);
  const first = firstFew(ordered);
  const few = failed && !first.includes(failed) ? first.with(-1, failed) : first;
  /** @param {Fields} row */
  function openAt(row) {
    for (const name of ["search", "filters"]) scope.memory.set(name, undefined);
    scope.memory.set("open", keysOfRows(rows)[rows.indexOf(row)]);
    scope.open();
  }
  const entries = few.map((row, index) =>
    entry(
      listing,
      few,
      index,
      h("div", { class: "things-row", onclick: (event) => isOnRow(event) && openAt(row) }, draw(row)),
    ),
  );
  if (failed) assign(entries[few.indexOf(failed)], { "data-favoured": true, class: few !== first && "things-later" });
  return h(
    "div",
    { class: "stack tight" },
    rows.length > ROWS_SURELY_SHOWN && troubleIn(signalsOf(roles, rows)),
    leaveOut(countRows(h("ul", { class: "things" }, entries), rows.length, noun), remarkOnPage(rows)),
    actionBar(actionsOfRows(node.actions, rows, scope), rows[0], scope),
  );
}

/** @type {(listing: Listing, node: SpecNode, scope: Scope) => HTMLElement} */
function drawFull(listing, node, scope) {
  const { rows, roles, noun, draw, arrange } = listing;
  const shown = Object.values(roles).flat();
  const columns = [
    ...shown,
    ...describeFields(rows).filter(({ field }) => !shown.some((each) => each.field === field)),
  ];
  const order = createOrder(rows, roles, node.sort, scope.memory, update);
  const filters = createFilters(rows, shown, node.filters ?? [], update, scope.memory);
  const count = h("span", { class: "muted grow", "aria-live": "polite" });
  const body = h("div", { class: "stack tight" });
  const detail = createDetail(
    body,
    rows,
    (row, key) => scope.render(detailOf(node, "item", scope), row, key),
    scope.memory,
  );
  /** A row keeps its actions' answers while the list is searched or sorted. @type {Map<Fields, HTMLElement>} */
  const drawn = new Map();
  let matching = rows;

  /** @param {Fields} row */
  function drawOpenable(row) {
    const index = rows.indexOf(row);
    const [buttons, outlet] = actionBar(node.actions, row, scope);
    const opener = iconButton("Details", RIGHT_ICON, () => detail.toggle(index));
    const line = h(
      "div",
      { class: "things-row", onclick: (event) => isOnRow(event) && detail.toggle(index) },
      draw(row),
      buttons,
      opener,
    );
    const element = h("div", {}, line, outlet);
    detail.add(index, element, opener);
    return element;
  }

  function update() {
    matching = filters.apply(arrange?.(rows) ?? order.apply(rows));
    const list = h("ul", { class: "things" });
    const step = Math.max(ROWS_PER_STEP, matching.indexOf(detail.chosenRow()) + 1);
    const more = drawInSteps(
      list,
      matching,
      step,
      (row, index) => {
        if (!drawn.has(row)) drawn.set(row, drawOpenable(row));
        return entry(listing, matching, index, /** @type {HTMLElement} */ (drawn.get(row)));
      },
      { memory: scope.memory },
    );
    fill(body, list, more);
    const part = matching.length < rows.length ? `${formatNumber(matching.length)} of ` : "";
    count.textContent = [part + counted(rows.length, noun), remarkOnPage(rows)].filter(Boolean).join(" · ");
    detail.place();
  }

  update();
  const isSearched = rows.length > MAX_ROWS_UNSEARCHED || node.filters;
  // A few rows under a heading are a part of something else, such as an order's lines.
  if (!isSearched && node.title && !remarkOnPage(rows)) return detail.element;
  if (isSearched && !arrange) filters.element.append(order.element);
  return h(
    "div",
    { class: "stack tight" },
    isSearched && h("div", { class: "row things-tools" }, filters.element, troubleIn(signalsOf(roles, rows))),
    detail.element,
    h(
      "div",
      { class: "row things-summary" },
      count,
      copyButton(() => toDelimited(matching, shown, "\t")),
      exportButton(() => toDelimited(matching, columns, ","), scope.host),
    ),
  );
}
