/** @import { Coverage, Render, SpecNode } from "../../runtime/component.js" */
/** @import { Column } from "../../runtime/fields.js" */
/** @import { Fields, Value } from "../../runtime/readers/types.js" */
import { interpolate, Misfit, requireFields, rowsOf } from "../../runtime/component.js";
import { h } from "../../runtime/dom.js";
import { describeColumns, profileOf, renderField } from "../../runtime/fields.js";
import { formatNumber } from "../../runtime/format.js";
import { fieldOf, isScalar, keysOf, toNumber } from "../../runtime/readers/values.js";
import "./style.css";

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @type {Record<string, (numbers: number[]) => number>} */
const AGGREGATES = {
  sum,
  average: (numbers) => sum(numbers) / numbers.length,
  min: (numbers) => numbers.reduce((a, b) => Math.min(a, b)),
  max: (numbers) => numbers.reduce((a, b) => Math.max(a, b)),
};

/** @type {Coverage} */
export const coverage = { showsEveryField: (node) => !node.field && !node.aggregate, isSummary: true };

/** @type {Render} */
export function render(node, { data, host }) {
  const value = measure(node, data);
  const figure = h("dd", {}, typeof value === "string" ? value : renderField(value.column, value.row, host));
  figure.style.setProperty("--length", String(figure.textContent?.length || 1));
  return h("dl", { class: "box metric" }, h("dt", { class: "muted" }, interpolate(node.label, data)), figure);
}

/**
 * A figure as text, or else the one field that is to be shown.
 * @type {(node: SpecNode, data: Value) => string | {column: Column, row: Fields}}
 */
export function measure(node, data) {
  const items = Array.isArray(data) ? data : [data];
  requireFields(items, node.field);
  if (node.aggregate === "count") {
    if (!Array.isArray(data)) throw new Misfit("It has no rows to count.");
    return formatNumber(items.filter((item) => !node.field || fieldOf(item, node.field) != null).length);
  }
  if (!items.length) return "–";

  const rows = items.every(isScalar) ? items.map((value) => ({ value })) : rowsOf(data);
  const [onlyKey, ...otherKeys] = keysOf(rows[0]);
  const field = node.field ?? (otherKeys.length ? undefined : onlyKey);
  if (!field || (rows.length > 1 && !node.aggregate)) throw new Misfit(`It has no single value for “${node.label}”.`);
  const spec = { field, format: node.format, currency: node.currency };
  const [column] = describeColumns(rows, [spec]);
  if (!node.aggregate) return { column, row: rows[0] };

  const value = aggregate(rows, field, node.aggregate);
  if (value === null) return "–";
  const currencyKey = profileOf(rows).columns.find(({ key }) => key === field)?.currencyKey ?? "currency";
  const isMixed = column.format === "money" && new Set(rows.map((row) => fieldOf(row, currencyKey))).size > 1;
  if (isMixed && !node.currency) throw new Misfit(`“${node.label}” would mix currencies.`);
  const isMeasure = ["money", "percent"].includes(column.format);
  const digits = node.aggregate === "average" && Math.abs(value) >= 1 ? { maximumFractionDigits: 2 } : undefined;
  return isMeasure ? column.text({ ...rows[0], [field]: value }) : formatNumber(value, digits);
}

/** @type {(rows: Fields[], field: string, name: string) => number | null} */
function aggregate(rows, field, name) {
  const values = rows.map((row) => fieldOf(row, field)).filter((value) => value != null && value !== "");
  const numbers = values.map(toNumber).filter((number) => number !== null);
  if (numbers.length < values.length) throw new Misfit(`“${field}” does not hold only numbers.`);
  return numbers.length ? AGGREGATES[name](numbers) : null;
}
