// Decides what to draw: what the spec asks for where the rows have it, and otherwise what the rows suggest.

/** @import { SpecNode } from "../../runtime/component.js" */
/** @import { Column } from "../../runtime/fields/profile.js" */
/** @import { Aggregate } from "../../runtime/fields/types.js" */
/** @import { Fields } from "../../runtime/readers/types.js" */
/** @import { Measure } from "./measures.js" */
/** @import { Period } from "./time.js" */
import { Misfit, requireFields } from "../../runtime/component.js";
import { pageRemark } from "../../runtime/fields/pages.js";
import { measuresIn, profileOf } from "../../runtime/fields/profile.js";
import { withoutTotalRows } from "../../runtime/fields/totals.js";
import { NUMERIC_KINDS } from "../../runtime/fields/types.js";
import { columnsOf } from "../../runtime/readers/values.js";
import { COUNT, measuresOf } from "./measures.js";

/** @typedef {"line" | "area" | "bar" | "scatter" | "donut"} Kind */

/**
 * @typedef {object} Plan
 * @property {Kind} kind
 * @property {Fields[]} rows Without any row of totals.
 * @property {Column} x
 * @property {Measure[]} y
 * @property {Column} [group]
 * @property {Aggregate} [aggregate]
 * @property {Period} [bucket]
 * @property {boolean} [stacked]
 * @property {"asc" | "desc"} [sort]
 * @property {Column} [label] The column that names a row.
 * @property {Measure[]} metrics The measures that the user can choose among.
 * @property {Column[]} groupings The columns that the user can group by.
 * @property {string} page Says so if the rows are one page of a longer list.
 * @property {string[]} remarks Sentences on what the chart leaves out.
 */

const LABELS = ["status", "text", "boolean"];
const MAX_FIELDS = 8;
const MAX_GROUPS = 12;

/** @type {(column: Column) => boolean} */
export const isTime = ({ kind }) => kind === "date" || kind === "year";
/** @type {(column: Column) => boolean} */
export const isNumber = ({ kind }) => NUMERIC_KINDS.includes(kind);

/**
 * Throws a Misfit if the rows cannot be charted.
 * @type {(all: Fields[], spec: SpecNode) => Plan}
 */
export function planChart(all, spec) {
  const isCount = spec.aggregate === "count";
  /** @type {string[]} */
  const wanted = [spec.x, ...((!isCount && spec.y) || []), spec.group].filter((field) => field !== undefined);
  const { columns, series, comparison } = profileOf(all, [...new Set([...columnsOf(all), ...wanted])]);
  const rows = withoutTotalRows(all);
  /** @type {(field?: string) => Column | undefined} */
  const named = (field) => columns.find((each) => each.field === field && !["nested", "empty"].includes(each.kind));
  /** @type {Column[]} */
  const askedFor = isCount ? [] : (spec.y ?? []).flatMap((/** @type {string} */ field) => named(field) ?? []);
  const asked = askedFor.filter(({ meaning }) => meaning.combines);
  const free = columns.filter((column) => !asked.includes(column) && column.field !== spec.group);
  const x =
    named(spec.x) ??
    (spec.kind === "scatter" && free.filter(isNumber).length + asked.length > 1 ? free.find(isNumber) : undefined) ??
    (spec.kind === "donut" ? free.find(({ kind }) => LABELS.includes(kind)) : undefined) ??
    named((series ?? comparison)?.x) ??
    free.find(isTime) ??
    free.find(({ kind }) => LABELS.includes(kind)) ??
    free.find(({ field }) => named(field));

  const suggested = (series ?? comparison)?.y.flatMap((field) => named(field) ?? []) ?? [];
  const sure = measuresIn(columns);
  const others = [...suggested, ...(sure.length ? sure : columns.filter(({ meaning }) => meaning.combines))].filter(
    (each) => each !== x && each.field !== spec.group,
  );
  const fields = [...new Set([...asked, ...others])].slice(0, MAX_FIELDS);
  const metrics = isCount ? [COUNT] : fields.flatMap((field) => measuresOf(rows, field));
  const refusals = askedFor.filter((column) => !asked.includes(column));
  const reasons = refusals.map(({ field }) => `“${field}” is no quantity, so it is not charted.`);
  const missing = wanted.filter((field) => !named(field));
  // A chart adapts if some of its columns are missing, but does not fit if all are.
  if (!x || !metrics.length || missing.length === wanted.length) requireFields(all, ...wanted);
  if (!x || !metrics.length || (refusals.length && !asked.length))
    throw new Misfit(reasons[0] ?? "It has no numbers to chart.");

  const group =
    named(spec.group) ?? (series?.x === x.field && !spec.bucket && !spec.aggregate ? named(series.group) : undefined);
  const groupings = columns.filter(
    (column) =>
      column === group ||
      (column !== x &&
        LABELS.includes(column.kind) &&
        column.distinct > 1 &&
        column.distinct <= Math.min(MAX_GROUPS, rows.length / 2)),
  );
  const kind = spec.kind ?? (isTime(x) ? "line" : isNumber(x) ? "scatter" : "bar");
  const plotted = metrics.filter(({ field }) => asked.some((each) => each === field) || field === metrics[0].field);
  return {
    kind,
    rows,
    x,
    y: kind === "donut" ? plotted.slice(0, 1) : plotted,
    group: kind === "donut" ? undefined : group,
    aggregate: spec.aggregate,
    bucket: x.kind === "date" ? spec.bucket : undefined,
    stacked: spec.stacked,
    sort: spec.sort,
    label: free.find((column) => column !== x && ["text", "id"].includes(column.kind)),
    metrics,
    groupings: kind === "donut" ? [] : groupings,
    page: pageRemark(all),
    remarks: [
      ...(missing.length ? [`This result has no ${missing.join(", ")} to chart.`] : []),
      ...reasons,
      ...(rows.length < all.length ? ["Totals in the result are not counted again."] : []),
    ],
  };
}
