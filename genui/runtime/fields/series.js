// One measure over time, as a sparkline draws it and as a metric takes its latest value from it.

/** @import { SpecNode } from "../component.js" */
/** @import { Fields, Value } from "../readers/types.js" */
/** @import { Field } from "./types.js" */
import { Misfit, requireFields, rowsOf } from "../component.js";
import { isScalar, stepsOf } from "../readers/values.js";
import { describeAs } from "./comparing.js";
import { describeField, describeFields } from "./describe.js";
import { sortRows } from "./order.js";
import { withoutTotalRows } from "./totals.js";

/**
 * The data as rows, and the field that a component names. Plain values become rows, under the name that the result
 * has them by, since a name such as "latency_ms" gives their unit.
 * @type {(node: SpecNode, data: Value) => {rows: Fields[], field: Field}}
 */
export function measureOf(node, data) {
  const items = [data].flat();
  const arePlain = items.every(isScalar);
  const key = node.field ?? (arePlain ? stepsOf(node.from ?? "").at(-1) || "value" : undefined);
  if (!key) throw new Misfit("It has several fields, and the view names none.");
  const rows = arePlain && !node.field ? items.map((value) => ({ [key]: value })) : rowsOf(data);
  requireFields(rows, key);
  const field = describeAs(rows, key, node);
  if (!field.meaning.combines && rows.some(field.exact)) throw new Misfit(`“${key}” is no quantity.`);
  return { rows: withoutTotalRows(rows), field };
}

/**
 * The rows from the earliest to the latest: by the field `over`, or else by their first date, or else as they came.
 * `known` are those that have a number.
 * @type {(node: SpecNode, data: Value) => {rows: Fields[], known: Fields[], field: Field, time?: Field}}
 */
export function seriesOf(node, data) {
  const { rows: given, field } = measureOf(node, data);
  requireFields(given, node.over);
  const time = node.over
    ? describeField(given, node.over)
    : describeFields(given).find(({ kind }) => kind === "date" || kind === "year");
  let rows = given;
  if (time) {
    rows = given.filter((row) => time.sortKey(row) !== null);
    // Names such as "Jan" and "Feb" would sort by their letters, so they keep the order that they came in.
    if (rows.every((row) => typeof time.sortKey(row) === "number")) rows = sortRows(rows, time);
    if (new Set(rows.map(time.exact)).size < rows.length)
      throw new Misfit(`It has several rows for one “${time.field}”, so it is not one series.`);
  }
  return { rows, known: rows.filter((row) => field.number(row) !== null), field, time };
}
