// Decides what to draw: what the spec asks for where the rows have it, and otherwise what the rows suggest.
import { rowsOf } from "../../runtime/component.js";
import { profileRows } from "../../runtime/readers/profile.js";
import { columnsOf, distinctNames, fieldOf, toNumber } from "../../runtime/readers/values.js";

/** @import {SpecNode} from "../../runtime/component.js" */
/** @import {Column} from "../../runtime/readers/profile.js" */
/** @import {Fields, Value} from "../../runtime/readers/types.js" */
/** @import {Period} from "./time.js" */

/** @typedef {"line" | "area" | "bar" | "scatter" | "donut"} Kind */
/** @typedef {"sum" | "average" | "min" | "max" | "count"} Aggregate */

/**
 * @typedef {object} ChartSpec
 * @property {Kind} [kind]
 * @property {string} [x]
 * @property {string[]} [y]
 * @property {string} [group]
 * @property {Aggregate} [aggregate]
 * @property {Period} [bucket]
 * @property {boolean} [stacked]
 * @property {"asc" | "desc"} [sort]
 */

/**
 * @typedef {object} Choices
 * @property {Column} x
 * @property {Column[]} y
 * @property {Column} [group]
 * @property {string} [label] The column that names a row.
 * @property {Kind} kind
 * @property {Column[]} metrics The measures that the user can choose among.
 * @property {Column[]} groupings The columns that the user can group by.
 * @property {string[]} missing Columns that the spec names and the rows cannot supply.
 *
 * @typedef {Omit<ChartSpec, keyof Choices> & Choices} Plan
 */

/** @type {Column} */
export const COUNT = { key: "count", kind: "number", distinct: 0 };
const MEASURES = ["money", "number", "percent"];
const NUMERIC = [...MEASURES, "year", "id", "latitude", "longitude", "text"];
const LABELS = ["status", "text", "boolean"];
const MAX_METRICS = 8;
const MAX_GROUPS = 12;

/** @type {(column: Column) => boolean} */
export const isTime = ({ kind }) => kind === "date" || kind === "year";
/** @type {(column: Column) => boolean} */
export const isMeasure = ({ kind }) => MEASURES.includes(kind);

/** @type {(spec: ChartSpec) => string[]} */
export const fieldsOf = ({ x, y = [], group }) => [x, ...y, group].filter((field) => field !== undefined);

/**
 * The rows to chart, and the spec for them. A field that the node names by a pointer becomes a key of each row, under
 * the pointer's last name if that is free, since the key is also its label.
 * @type {(node: SpecNode, data: Value) => {rows: Fields[], spec: ChartSpec}}
 */
export function resolvePointers(node, data) {
  const rows = rowsOf(data);
  const keys = columnsOf(rows);
  const pointers = [...new Set(fieldsOf(/** @type {ChartSpec} */ (node)))].filter(
    (field) => field[0] === "/" && !keys.includes(field),
  );
  if (!pointers.length) return { rows, spec: /** @type {ChartSpec} */ (node) };
  const names = distinctNames([...keys, ...pointers.map((pointer) => pointer.replace(/.*\//, ""))]).slice(keys.length);
  /** @param {string} field */
  const keyOf = (field) => names[pointers.indexOf(field)] ?? field;
  /** @param {Fields} row */
  const resolved = (row) => Object.fromEntries(pointers.map((field) => [keyOf(field), fieldOf(row, field) ?? null]));
  return {
    rows: rows.map((row) => ({ ...row, ...resolved(row) })),
    spec: { ...node, x: keyOf(node.x), y: node.y?.map(keyOf), group: keyOf(node.group) },
  };
}

/**
 * An axis can name a currency only if every row has the same one.
 * @type {(column: Column, rows: Fields[]) => Column}
 */
function withCurrency(column, rows) {
  const { currencyKey } = column;
  const [code, other] = new Set(currencyKey ? rows.map((row) => row[currencyKey]) : []);
  return typeof code === "string" && code && other === undefined ? { ...column, currency: code } : column;
}

/**
 * @param {Fields[]} rows
 * @param {ChartSpec} spec
 * @returns {Plan | undefined} Nothing if the rows cannot be charted.
 */
export function planChart(rows, spec) {
  const profile = profileRows(rows);
  const { series, comparison } = profile;
  const columns = profile.columns.map((column) => withCurrency(column, rows));
  /** @type {(key?: string) => Column | undefined} */
  const named = (key) => columns.find((column) => column.key === key && !["nested", "empty"].includes(column.kind));
  const isCount = spec.aggregate === "count";
  const asked = (isCount ? [] : (spec.y ?? []))
    .flatMap((key) => named(key) ?? [])
    .filter((column) => NUMERIC.includes(column.kind) && rows.some((row) => toNumber(row[column.key]) !== null));
  const free = columns.filter((column) => !asked.includes(column) && column.key !== spec.group);
  const x =
    named(spec.x) ??
    (spec.kind === "scatter" && free.filter(isMeasure).length + asked.length > 1 ? free.find(isMeasure) : undefined) ??
    (spec.kind === "donut" ? free.find(({ kind }) => LABELS.includes(kind)) : undefined) ??
    named((series ?? comparison)?.x) ??
    free.find(isTime) ??
    free.find(({ kind }) => LABELS.includes(kind)) ??
    free.find(({ key }) => named(key));
  if (!x) return undefined;

  const suggested = (series ?? comparison)?.y.flatMap((key) => named(key) ?? []) ?? [];
  const others = [...suggested, ...columns.filter(isMeasure)].filter(({ key }) => key !== x.key && key !== spec.group);
  const metrics = isCount ? [COUNT] : [...new Set([...asked, ...others])].slice(0, MAX_METRICS);
  if (!metrics.length) return undefined;

  const group =
    named(spec.group) ?? (series?.x === x.key && !spec.bucket && !spec.aggregate ? named(series.group) : undefined);
  const groupings = columns.filter(
    (column) =>
      column === group ||
      (column !== x &&
        LABELS.includes(column.kind) &&
        column.distinct > 1 &&
        column.distinct <= Math.min(MAX_GROUPS, rows.length / 2)),
  );
  const kind = spec.kind ?? (isTime(x) ? "line" : isMeasure(x) ? "scatter" : "bar");
  const used = [x, group, ...asked].map((column) => column?.key);
  const wanted = [spec.x, spec.group, ...((!isCount && spec.y) || [])];
  return {
    ...spec,
    kind,
    x,
    y: asked.length && kind !== "donut" ? asked.slice(0, MAX_METRICS) : metrics.slice(0, 1),
    group: kind === "donut" ? undefined : group,
    bucket: x.kind === "date" ? spec.bucket : undefined,
    label: free.find((column) => column !== x && ["text", "id"].includes(column.kind))?.key,
    metrics,
    groupings: kind === "donut" ? [] : groupings,
    missing: wanted.flatMap((key) => (key === undefined || used.includes(key) ? [] : key)),
  };
}
