/** @import { SpecNode } from "../../runtime/component.js" */
/** @import { Aggregate, Field } from "../../runtime/fields/types.js" */
/** @import { Fields, Value } from "../../runtime/readers/types.js" */
/** @import { Change } from "./change.js" */
import { Misfit, requireFields, rowsOf } from "../../runtime/component.js";
import { counterpartOf, describeAs } from "../../runtime/fields/comparing.js";
import { pageRemark } from "../../runtime/fields/pages.js";
import { seriesOf } from "../../runtime/fields/series.js";
import { byUnit, combine, withoutTotalRows } from "../../runtime/fields/totals.js";
import { NO_VALUE } from "../../runtime/fields/vocabulary.js";
import { formatNumber } from "../../runtime/format.js";
import { fieldOf, isRows, isScalar, keysOf } from "../../runtime/readers/values.js";
import { changeOf, unknownChange } from "./change.js";

const NONE = { text: "–" };

/** @typedef {({text: string} | {field: Field, row: Fields}) & {change?: Change}} Figure A text, or a row's field. */

/**
 * What a metric shows: one field of a record or of the latest row, or else a figure for each currency or unit.
 * @type {(node: SpecNode, data: Value) => {figures: Figure[], remark: string}}
 */
export function figuresOf(node, data) {
  const items = Array.isArray(data) ? data : [data];
  requireFields(items, node.field, node.against);
  const remark = (node.aggregate || node.over) && isRows(data) ? remarkOn(data) : "";
  if (node.aggregate === "count") {
    if (!Array.isArray(data)) throw new Misfit("It has no rows to count.");
    const counted = isRows(data) ? withoutTotalRows(data) : data;
    const count = counted.filter((item) => !node.field || fieldOf(item, node.field) != null).length;
    return { figures: [{ text: formatNumber(count) }], remark };
  }
  if (!items.length) return { figures: [NONE], remark };
  if (node.over) return latestOf(node, data, remark);

  const rows = items.every(isScalar) ? items.map((value) => ({ value })) : rowsOf(data);
  const [onlyKey, ...otherKeys] = keysOf(rows[0]);
  const key = node.field ?? (otherKeys.length ? undefined : onlyKey);
  if (!key || (rows.length > 1 && !node.aggregate)) throw new Misfit(`It has no single value for “${node.label}”.`);
  const field = describeAs(rows, key, node);
  if (!node.aggregate) return { figures: [{ field, row: rows[0], change: changeAgainst(node, rows, field) }], remark };

  const details = withoutTotalRows(rows);
  const isBlank = (/** @type {Fields} */ row) => !field.exact(row) || NO_VALUE.test(field.exact(row));
  if (details.some((row) => field.number(row) === null && !isBlank(row)))
    throw new Misfit(`“${key}” does not hold only numbers.`);
  const groups = [...byUnit(details, field)];
  const figures = groups.map(([each, some]) => {
    const figure = aggregateOf(some, field, node.aggregate, each);
    const text = groups.length > 1 && !(each && field.showsUnit) ? `${figure} (${each || "no unit"})` : figure;
    // A row that has only the earlier value still counts towards the earlier figure.
    const alike = details.filter((row) => field.unit(row) === each);
    return { text, change: changeAgainst(node, alike, field) };
  });
  return { figures: figures.length ? figures : [NONE], remark };
}

/**
 * The latest value of a series, with its change from the value before it, or from the field "against".
 * @type {(node: SpecNode, data: Value, remark: string) => {figures: Figure[], remark: string}}
 */
function latestOf(node, data, remark) {
  const { known, field, time } = seriesOf(node, data);
  const [row, earlier] = known.slice(-2).reverse();
  if (!row || !time) return { figures: [NONE], remark };
  let change = changeAgainst(node, [row], field);
  if (earlier && !node.against) {
    const [unit, source] = [field.unit(row), time.text(earlier)];
    const figures = { now: Number(field.number(row)), before: field.number(earlier), unit, source };
    change = field.unit(earlier) === unit ? changeOf(field, figures, node.good) : notComparable(source);
  }
  return { figures: [{ field, row, change }], remark: [`As of ${time.text(row)}`, remark].filter(Boolean).join(", ") };
}

/** @param {string} source */
const notComparable = (source) => unknownChange(`Not compared, as the currency or unit differs (${source})`);

/**
 * The change from the field "against", if the metric has one.
 * @type {(node: SpecNode, rows: Fields[], field: Field) => Change | undefined}
 */
function changeAgainst(node, rows, field) {
  if (!node.against) return undefined;
  const other = counterpartOf(rows, field, node.against, node);
  const [now, before] = [field, other].map(({ number }) => {
    const numbers = rows.map(number).filter((each) => each !== null);
    return numbers.length > 1 ? combine(numbers, node.aggregate) : (numbers[0] ?? null);
  });
  if (now === null) return undefined;
  if (!field.meaning.combines) throw new Misfit(`“${field.field}” is no quantity, so it has no change.`);
  if (!rows.every(other.isComparable)) return notComparable(other.label);
  return changeOf(field, { now, before, unit: field.unit(rows[0]), source: other.label }, node.good);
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
