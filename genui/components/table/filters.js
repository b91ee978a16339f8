/** @import { Field } from "../../runtime/fields/types.js" */
/** @import { Memory } from "../../runtime/memory.js" */
/** @import { Fields } from "../../runtime/readers/types.js" */
import { assign, h, iconButton } from "../../runtime/dom.js";
import { shownDay } from "../../runtime/fields/dates.js";
import { withoutNoise } from "../../runtime/fields/numbers.js";
import { parseTypedNumber } from "../../runtime/form/numbers.js";
import { searchable, shorten } from "../../runtime/format.js";
import { CLOSE_ICON } from "../../runtime/ui/notice.js";

/** @typedef {{controls: HTMLElement[], accepts: (row: Fields) => boolean}} Filter */

const MAX_CHOICES = 20;

/**
 * A search, and the filters that the user adds to it.
 * @param {Fields[]} rows
 * @param {Field[]} columns
 * @param {string[]} pinned Fields whose filters show from the start.
 * @param {() => void} onChange
 * @param {Memory} [memory] Keeps them under "search" and "filters".
 */
export function createFilters(rows, columns, pinned, onChange, memory) {
  /** @type {Map<Field, Filter>} */
  const active = new Map();
  /** @type {Map<Fields, string>} */
  const haystacks = new Map();
  const search = h("input", { type: "search", placeholder: "Search", "aria-label": "Search rows", oninput });
  const options = columns.map(({ label }) => h("option", {}, label));
  const adder = h("select", { "aria-label": "Add a filter" }, h("option", {}, "Filter"), options);
  const element = h("div", { class: "row table-filters" }, search, adder);

  /** @param {Filter} filter */
  const inputsOf = ({ controls }) => /** @type {HTMLInputElement[]} */ (controls.filter((each) => "value" in each));

  function oninput() {
    const values = [...active].map(([{ field }, filter]) => [field, ...inputsOf(filter).map(({ value }) => value)]);
    memory?.set("search", search.value || undefined);
    memory?.set("filters", values.length || pinned.length ? values : undefined);
    onChange();
  }

  /** @param {Field} column */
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
  search.value = memory?.get("search") ?? "";
  const remembered = memory?.get("filters");
  if (!Array.isArray(remembered)) columns.filter(({ field }) => pinned.includes(field)).forEach(add);
  for (const [field, ...values] of Array.isArray(remembered) ? remembered.filter(Array.isArray) : []) {
    const column = columns.find((each) => each.field === field);
    for (const [index, input] of column ? inputsOf(add(column)).entries() : []) {
      input.value = values[index] ?? "";
      if (input instanceof HTMLSelectElement && input.selectedIndex < 0) input.selectedIndex = 0;
      input.dispatchEvent(new Event("input"));
    }
  }

  /** @param {Fields} row */
  function haystackOf(row) {
    const texts = () => columns.map((column) => `${column.exact(row)}\n${column.text(row)}`);
    if (!haystacks.has(row)) haystacks.set(row, searchable(texts().join("\n")));
    return haystacks.get(row) ?? "";
  }

  return {
    element,
    /** @param {Fields[]} candidates */
    apply(candidates) {
      const words = searchable(search.value).split(/\s+/).filter(Boolean);
      const filters = [...active.values()];
      if (!words.length && !filters.length) return candidates;
      return candidates.filter(
        (row) => filters.every(({ accepts }) => accepts(row)) && words.every((word) => haystackOf(row).includes(word)),
      );
    },
  };
}

/** @type {(column: Field, rows: Fields[]) => Filter} */
function filterFor(column, rows) {
  if (column.kind === "date") return dayFilter(column);
  if (column.hasSize()) return rangeFilter(column);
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

/** @type {(column: Field) => Filter} */
function dayFilter(column) {
  const [low, high] = ["from", "to"].map((end) => h("input", { type: "date", "aria-label": `${column.label} ${end}` }));
  /** @param {Fields} row */
  function accepts(row) {
    const clock = (low.value || high.value) && column.clock(row);
    const day = clock ? shownDay(clock) : NaN;
    return (!low.value || day >= low.valueAsNumber) && (!high.value || day <= high.valueAsNumber);
  }
  return { controls: [low, high], accepts };
}

/**
 * A bound is typed as the column shows its values: in major units, in percent, or with a unit such as "5 MB".
 * @type {(column: Field) => Filter}
 */
function rangeFilter(column) {
  const bounds = [-Infinity, Infinity];
  const problem = h("small", { class: "table-problem", "aria-live": "polite" });
  const inputs = ["from", "to"].map((end) =>
    h("input", { class: "table-bound", placeholder: end, "aria-label": `${column.label} ${end}`, oninput: readBounds }),
  );

  function readBounds() {
    const problems = inputs.map((input, index) => {
      const typed = parseTypedNumber(column.kind === "percent" ? input.value.replace("%", "") : input.value);
      const number =
        typed && "number" in typed ? withoutNoise(typed.number / (column.kind === "percent" ? 100 : 1)) : null;
      const bound = number ?? (/[^\d\s.,-]/.test(input.value) ? column.parseQuantity(input.value) : null);
      bounds[index] = bound ?? (index ? Infinity : -Infinity);
      const message = bound === null && typed && "problem" in typed ? typed.problem : "";
      assign(input, { "aria-invalid": Boolean(message) });
      return message;
    });
    problem.textContent = problems.find(Boolean) ?? "";
  }

  /** @param {Fields} row */
  function accepts(row) {
    if (!bounds.some(Number.isFinite)) return true;
    const size = column.sortKey(row);
    return typeof size === "number" && size >= bounds[0] && size <= bounds[1];
  }
  return { controls: [...inputs, problem], accepts };
}
