/** @import { SpecNode } from "../../runtime/component.js" */
/** @import { Aggregate, Field } from "../../runtime/fields/types.js" */
/** @import { Fields, Value } from "../../runtime/readers/types.js" */
import { Misfit, requireFields, rowsOf } from "../../runtime/component.js";
import { describeField } from "../../runtime/fields/describe.js";
import { pageRemark } from "../../runtime/fields/pages.js";
import { byUnit, combine, withoutTotalRows } from "../../runtime/fields/totals.js";
import { NO_VALUE } from "../../runtime/fields/vocabulary.js";
import { formatNumber } from "../../runtime/format.js";
import { fieldOf, isRows, isScalar, keysOf } from "../../runtime/readers/values.js";

/**
 * What a metric shows: one field of a record, or else a figure for each currency or unit.
 * @type {(node: SpecNode, data: Value) => {field: Field, row: Fields} | {figures: string[], remark: string}}
 */
export function figuresOf(node, data) {
  const items = Array.isArray(data) ? data : [data];
  requireFields(items, node.field);
  const remark = node.aggregate && isRows(data) ? remarkOn(data) : "";
  if (node.aggregate === "count") {
    if (!Array.isArray(data)) throw new Misfit("It has no rows to count.");
    const counted = isRows(data) ? withoutTotalRows(data) : data;
    return {
      figures: [formatNumber(counted.filter((item) => !node.field || fieldOf(item, node.field) != null).length)],
      remark,
    };
  }
  if (!items.length) return { figures: ["–"], remark };

  const rows = items.every(isScalar) ? items.map((value) => ({ value })) : rowsOf(data);
  const [onlyKey, ...otherKeys] = keysOf(rows[0]);
  const key = node.field ?? (otherKeys.length ? undefined : onlyKey);
  if (!key || (rows.length > 1 && !node.aggregate)) throw new Misfit(`It has no single value for “${node.label}”.`);
  const { format, currency, scale, unit } = node;
  const field = describeField(rows, { field: key, format, currency, scale, unit });
  if (!node.aggregate) return { field, row: rows[0] };

  const details = withoutTotalRows(rows);
  const isBlank = (/** @type {Fields} */ row) => !field.exact(row) || NO_VALUE.test(field.exact(row));
  if (details.some((row) => field.number(row) === null && !isBlank(row)))
    throw new Misfit(`“${key}” does not hold only numbers.`);
  const groups = [...byUnit(details, field)];
  const figures = groups.map(([each, some]) => {
    const figure = aggregateOf(some, field, node.aggregate, each);
    return groups.length > 1 && !(each && field.showsUnit) ? `${figure} (${each || "no unit"})` : figure;
  });
  return { figures: figures.length ? figures : ["–"], remark };
}

/** @param {Fields[]} rows */
function remarkOn(rows) {
  const hasTotals = withoutTotalRows(rows).length < rows.length;
  return [pageRemark(rows), hasTotals && "without the result's own totals"].filter(Boolean).join(", ");
}

/** @type {(rows: Fields[], field: Field, aggregate: Aggregate, unit: string) => string} */
function aggregateOf(rows, field, aggregate, unit) {
  const numbers = rows.map((row) => Number(field.number(row)));
  const figure = combine(numbers, aggregate);
  if (aggregate === "min" || aggregate === "max") return field.text(rows[numbers.indexOf(figure)]);
  if (!field.meaning.combines) throw new Misfit(`“${field.field}” is no quantity, so it has no ${aggregate}.`);
  if (aggregate === "average" && field.kind === "duration") return field.format(Number(figure.toPrecision(4)), unit);
  // Past 2^53, only a bigint keeps every digit of a sum.
  const isLong = aggregate === "sum" && Math.abs(figure) > Number.MAX_SAFE_INTEGER;
  const areWhole =
    isLong && rows.every((row, n) => /^-?\d+$/.test(field.exact(row)) && +field.exact(row) === numbers[n]);
  return field.format(areWhole ? rows.reduce((sum, row) => sum + BigInt(field.exact(row)), 0n) : figure, unit);
}
