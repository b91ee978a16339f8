/** @import { Coverage, Render } from "../../runtime/component.js" */
/** @import { Field, ColumnSpec } from "../../runtime/fields/types.js" */
/** @import { Fields } from "../../runtime/readers/types.js" */
import { availableActions } from "../../runtime/actions/bar.js";
import { requireFields, rowsOf, titled } from "../../runtime/component.js";
import { assign, fill, h, icon, iconButton } from "../../runtime/dom.js";
import { asColumnSpec, describeFields } from "../../runtime/fields/describe.js";
import { counted, formatNumber } from "../../runtime/format.js";
import { fieldOf } from "../../runtime/readers/values.js";
import { keysOfRows } from "../../runtime/state/rows.js";
import { surface } from "../../runtime/ui/compact.js";
import { copyButton } from "../../runtime/ui/copy.js";
import { emptyState } from "../../runtime/ui/notice.js";
import { alignmentOf } from "./cells.js";
import { compactTable } from "./compact.js";
import { exportButton, toDelimited } from "./export.js";
import { createFilters } from "./filters.js";
import { createRow, RIGHT_ICON } from "./row.js";
import { createSorting } from "./sorting.js";
import "./style.css";

const PAGE_SIZE = 15;
const ROW_HEIGHT = 33;
/** What the title, the search, the table's head and foot, and the folded form take of a screen. */
const HEIGHT_AROUND_ROWS = 240;
const MAX_ROWS_UNPAGED = 25;
const MAX_ROWS_UNSEARCHED = 8;
const MAX_COLUMNS_AT_FIRST = 40;
const COLUMNS_ICON = "M2 3h12v10H2zM6 3v10M10 3v10";
const LEFT_ICON = "M10 4L6 8l4 4";
const UP_ICON = "M8 12V4M5 7l3-3 3 3";

const rowsOnScreen = () => Math.max(PAGE_SIZE, Math.floor(((surface.height ?? 0) - HEIGHT_AROUND_ROWS) / ROW_HEIGHT));

/** @type {Coverage} */
export const coverage = { showsEveryField: () => true, replacesFallback: true };

/** @type {Render} */
export function render(node, scope) {
  const rows = rowsOf(scope.data);
  if (!rows.length) return titled(node, scope, emptyState());
  const { columns, visible } = chooseColumns(rows, node.columns);
  const shownColumns = () => columns.filter((column) => visible.has(column));
  const { memory } = scope;
  /** @param {Fields} row */
  const keyOf = (row) => keysOfRows(rows)[rows.indexOf(row)];
  const pageSize = node.pageSize ?? (rows.length > MAX_ROWS_UNPAGED ? rowsOnScreen() : MAX_ROWS_UNPAGED);
  if (scope.isCard) {
    const ordered = createSorting(columns, node.sort).apply(rows);
    /** The card shows the rows as the spec has them, so the row is found only with nothing else chosen. */
    const openAt = (/** @type {number} */ position) => {
      for (const name of ["sort", "search", "filters"]) memory.set(name, undefined);
      memory.set("first", position);
      memory.set("open", [keyOf(ordered[position])]);
      scope.open();
    };
    return titled(node, scope, compactTable(ordered, shownColumns(), node, scope, openAt));
  }

  const chosen = memory.get("columns");
  if (Array.isArray(chosen))
    for (const column of columns) visible[chosen.includes(column.field) ? "add" : "delete"](column);
  const hasActions = availableActions(node.actions, scope).length > 0;
  /** @type {Map<Fields, ReturnType<typeof createRow>>} */
  const drawers = new Map();
  const sorting = createSorting(columns, node.sort, memory);
  const filters = createFilters(rows, columns, node.filters ?? [], refilter, memory);
  let sorted = sorting.apply(rows);
  let matching = filters.apply(sorted);
  let page = 0;

  const headers = new Map(columns.map((column) => [column, headerFor(column, () => sortBy(column))]));
  const [head, body] = [h("tr"), h("tbody")];
  const count = h("span", { class: "muted grow", "aria-live": "polite" });
  const previous = iconButton("Previous page", LEFT_ICON, () => turnTo(page - 1));
  const next = iconButton("Next page", RIGHT_ICON, () => turnTo(page + 1));
  const [chooserButton, chooser] = columnChooser(columns, visible, () => {
    memory.set(
      "columns",
      shownColumns().map(({ field }) => field),
    );
    drawHead();
    showPage(page);
  });

  /** @param {Field} column */
  function sortBy(column) {
    sorting.cycle(column);
    sorted = sorting.apply(rows);
    markSort();
    refilter();
  }

  function markSort() {
    for (const [column, header] of headers) {
      const order = sorting.orderOf(column);
      assign(header, { "aria-sort": order && `${order}ending` });
    }
  }

  function refilter() {
    matching = filters.apply(sorted);
    turnTo(0);
  }

  /** The first row is remembered rather than the page, since pages are longer on a taller screen. @param {number} wanted */
  function turnTo(wanted) {
    showPage(wanted);
    memory.set("first", page * pageSize || undefined);
  }

  function drawHead() {
    /** @type {(text: string, look?: string) => HTMLElement} */
    const unseen = (text, look) =>
      h("th", { scope: "col", class: look }, h("span", { class: "visually-hidden" }, text));
    fill(
      head,
      unseen("Details"),
      shownColumns().map((column) => headers.get(column)),
      hasActions && unseen("Actions", "table-actions"),
    );
  }

  /** @param {number} wanted */
  function showPage(wanted) {
    const last = Math.max(0, Math.ceil(matching.length / pageSize) - 1);
    page = Math.max(0, Math.min(wanted, last));
    const start = page * pageSize;
    const slice = matching.slice(start, start + pageSize);
    for (const row of slice)
      if (!drawers.has(row))
        drawers.set(
          row,
          createRow(row, () => keyOf(row), node, scope),
        );
    fill(
      body,
      slice.flatMap((row) => drawers.get(row)?.(shownColumns(), hasActions)),
    );
    const range = last ? `${formatNumber(start + 1)}–${formatNumber(start + slice.length)} of ` : "";
    const total = matching.length < rows.length ? `, filtered from ${formatNumber(rows.length)}` : "";
    count.textContent = range + counted(matching.length, "row") + total;
    assign(previous, { "aria-disabled": page === 0, hidden: !last });
    assign(next, { "aria-disabled": page === last, hidden: !last });
  }

  drawHead();
  markSort();
  showPage(Math.floor(Number(memory.get("first")) / pageSize) || 0);
  const table = h("table", { "aria-label": node.title }, h("thead", {}, head), body);
  const footer = h(
    "div",
    { class: "row table-footer" },
    count,
    copyButton(() => toDelimited(matching, shownColumns(), "\t")),
    exportButton(() => toDelimited(matching, shownColumns(), ","), scope.host),
    columns.length > 1 && chooserButton,
    previous,
    next,
  );
  const frame = h("div", { class: "box table" }, h("div", { class: "table-scroll" }, table), footer, chooser);
  return titled(node, scope, (rows.length > MAX_ROWS_UNSEARCHED || node.filters?.length > 0) && filters.element, frame);
}

/**
 * The spec's columns that these rows have, then the rest, which start hidden.
 * @param {Fields[]} rows
 * @param {(string | ColumnSpec)[]} [named]
 */
function chooseColumns(rows, named = []) {
  const specs = named.map(asColumnSpec);
  const present = specs.filter(({ field }) => rows.some((row) => fieldOf(row, field) !== undefined));
  // An optional field may be absent, but with most of them gone these are other rows than the spec was written for.
  if (present.length * 2 < specs.length) requireFields(rows, ...specs.map(({ field }) => field));
  const others = describeFields(rows).filter(({ field }) => !present.some((spec) => spec.field === field));
  const columns = [...describeFields(rows, present), ...others];
  return { columns, visible: new Set(columns.slice(0, present.length || MAX_COLUMNS_AT_FIRST)) };
}

/** @type {(column: Field, onSort: () => void) => HTMLElement} */
function headerFor(column, onSort) {
  // The button is for the keyboard. Its click reaches the cell, all of which sorts.
  const control = h("button", { type: "button", title: column.field }, column.label || "–");
  control.append(icon(UP_ICON));
  return h("th", { scope: "col", class: alignmentOf(column), onclick: onSort }, control);
}

/** @type {(columns: Field[], visible: Set<Field>, onChange: () => void) => HTMLElement[]} */
function columnChooser(columns, visible, onChange) {
  const panel = h("div", { class: "row table-columns", role: "group", "aria-label": "Columns", hidden: true });
  /** @param {Field} column */
  const checkbox = (column) => {
    const onchange = () => {
      if (!visible.delete(column)) visible.add(column);
      onChange();
    };
    const box = h("input", { type: "checkbox", checked: visible.has(column), onchange });
    return h("label", { class: "row" }, box, column.label || "–");
  };
  const opener = iconButton("Choose columns", COLUMNS_ICON, () => {
    panel.hidden = !panel.hidden;
    assign(opener, { "aria-expanded": !panel.hidden });
    fill(panel, columns.map(checkbox));
  });
  return [assign(opener, { "aria-expanded": false }), panel];
}
