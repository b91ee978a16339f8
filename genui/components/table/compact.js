// The table in a card: its first rows, with as many of its first columns as fit.

/** @import { Scope, SpecNode } from "../../runtime/component.js" */
/** @import { Field } from "../../runtime/fields/types.js" */
/** @import { Fields } from "../../runtime/readers/types.js" */
import { actionBar, actionsLeftOut, actionsOfRows } from "../../runtime/actions/bar.js";
import { fill, h } from "../../runtime/dom.js";
import { isOpaque } from "../../runtime/roles/plumbing.js";
import { countRows, firstFew, troubleIn } from "../../runtime/ui/compact.js";
import { alignmentOf, cellFor, isOnRow } from "./cells.js";

const MAX_COLUMNS = 10;
const MIN_TELLING_COLUMNS = 3;
/** Longer text gives up some of its width before a column is dropped. */
const MAX_UNSHORTENED = 18;

/**
 * @param {Fields[]} rows
 * @param {Field[]} columns
 * @param {SpecNode} node
 * @param {Scope} scope
 * @param {(position: number) => void} openAt Opens the full view at a row.
 */
export function compactTable(rows, columns, node, scope, openAt) {
  const few = firstFew(rows);
  // Where room is short, it does not go to ids that say nothing to a person.
  const telling = columns.filter(({ name, value }) => !(/\b(?:uu|g)?id$/.test(name) && few.map(value).some(isOpaque)));
  const built = (telling.length >= MIN_TELLING_COLUMNS ? telling : columns).slice(0, MAX_COLUMNS);

  /** @type {(column: Field, row: Fields) => HTMLElement} */
  function cell(column, row) {
    const element = cellFor(column, row, scope.host);
    if (column.kind === "date") return fill(element, h("div", { class: "table-date" }, [...element.childNodes]));
    const isLong = !element.className && element.textContent.length > MAX_UNSHORTENED;
    return isLong ? fill(element, h("div", { class: "table-long" }, h("div", {}, [...element.childNodes]))) : element;
  }

  const headers = built.map((column) =>
    h(
      "th",
      { scope: "col", class: alignmentOf(column), title: column.field },
      h("div", { class: column.label.length > MAX_UNSHORTENED && "table-long-label" }, column.label || "–"),
    ),
  );
  const body = few.map((row, position) =>
    h(
      "tr",
      { class: "table-row", onclick: (event) => isOnRow(event) && openAt(position) },
      built.map((column) => cell(column, row)),
    ),
  );
  const table = h(
    "table",
    { "aria-label": node.title, "data-unbuilt-columns": columns.length - built.length },
    h("thead", {}, h("tr", {}, headers)),
    countRows(h("tbody", {}, body), rows.length, "row"),
  );
  const states = few.length < rows.length ? columns.filter(({ kind }) => kind === "status") : [];
  return [
    troubleIn(states.flatMap(({ text, tone }) => rows.map((row) => ({ text: text(row), tone: tone(row) })))),
    h("div", { class: "box table table-glance" }, table),
    ...actionBar(actionsOfRows(node.actions, rows, scope), rows[0], scope),
    actionsLeftOut(node.actions, rows, scope),
  ];
}
