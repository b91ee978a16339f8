/** @import { Column } from "../../runtime/fields.js" */
/** @import { Fields } from "../../runtime/readers/types.js" */
import { CLOSE_ICON } from "../../runtime/actions.js";
import { h, iconButton } from "../../runtime/dom.js";
import { isNumeric, isTime, rankOf } from "../../runtime/fields.js";
import { shorten, shownDay, searchable } from "../../runtime/format.js";
import { fieldOf, toText } from "../../runtime/readers/values.js";

/** @typedef {{controls: HTMLElement[], accepts: (row: Fields) => boolean}} Filter */

const MAX_CHOICES = 20;

/**
 * A search, and the filters that the user adds to it.
 * @param {Fields[]} rows
 * @param {Column[]} columns
 * @param {string[]} pinned Fields whose filters show from the start.
 * @param {() => void} oninput
 */
export function createFilters(rows, columns, pinned, oninput) {
  /** @type {Map<Column, Filter>} */
  const active = new Map();
  /** @type {Map<Fields, string>} */
  const haystacks = new Map();
  const search = h("input", { type: "search", placeholder: "Search", "aria-label": "Search rows", oninput });
  const options = columns.map(({ label }) => h("option", {}, label));
  const adder = h("select", { "aria-label": "Add a filter" }, h("option", {}, "Filter"), options);
  const element = h("div", { class: "row table-filters" }, search, adder);

  /** @param {Column} column */
  function add(column) {
    const filter = filterFor(column, rows);
    const remove = () => {
      active.delete(column);
      chip.remove();
      adder.focus();
      oninput();
    };
    const remover = iconButton(`Remove the filter on ${column.label}`, CLOSE_ICON, remove);
    const chip = h("div", { class: "row table-filter", oninput }, column.label, filter.controls, remover);
    active.set(column, filter);
    element.append(chip);
    return filter;
  }

  adder.addEventListener("change", () => {
    const column = columns[adder.selectedIndex - 1];
    (active.get(column) ?? add(column)).controls[0].focus();
    adder.selectedIndex = 0;
  });
  columns.filter(({ field }) => pinned.includes(field)).forEach(add);

  /** @param {Fields} row */
  function haystackOf(row) {
    const texts = () => columns.map((column) => `${toText(fieldOf(row, column.field))}\n${column.text(row)}`);
    if (!haystacks.has(row)) haystacks.set(row, searchable(texts().join("\n")));
    return haystacks.get(row) ?? "";
  }

  return {
    element,
    /** @param {Fields[]} candidates */
    apply(candidates) {
      const words = searchable(search.value).split(/\s+/).filter(Boolean);
      const filters = [...active.values()];
      return candidates.filter(
        (row) => filters.every(({ accepts }) => accepts(row)) && words.every((word) => haystackOf(row).includes(word)),
      );
    },
  };
}

/** @type {(column: Column, rows: Fields[]) => Filter} */
function filterFor(column, rows) {
  if (isNumeric(column) || isTime(column)) return rangeFilter(column);
  const choices = [...new Set(rows.map(column.text))];
  if (choices.length > MAX_CHOICES) {
    const input = h("input", { placeholder: "contains", "aria-label": `${column.label} contains` });
    return { controls: [input], accepts: (row) => searchable(column.text(row)).includes(searchable(input.value)) };
  }
  const options = choices.sort().map((choice) => h("option", {}, shorten(choice, 60) || "No value"));
  const select = h("select", { "aria-label": column.label }, h("option", {}, "All"), options);
  return {
    controls: [select],
    accepts: (row) => !select.selectedIndex || column.text(row) === choices[select.selectedIndex - 1],
  };
}

/** @type {(column: Column) => Filter} */
function rangeFilter(column) {
  const type = isTime(column) ? "date" : "number";
  const [low, high] = ["from", "to"].map((end) =>
    h("input", { type, step: "any", placeholder: end, "aria-label": `${column.label} ${end}` }),
  );
  /** @param {Fields} row */
  const positionOf = (row) => {
    if (type === "date") return shownDay(fieldOf(row, column.field) ?? null, column.format === "datetime");
    const number = Number(rankOf(column, row) ?? NaN);
    return column.format === "percent" ? Number((number * 100).toPrecision(14)) : number;
  };
  return {
    controls: [low, high],
    accepts: (row) =>
      (!low.value || positionOf(row) >= low.valueAsNumber) && (!high.value || positionOf(row) <= high.valueAsNumber),
  };
}
