// What a chart can plot. A field whose rows differ in currency or unit gives one measure for each, so they never mix.

/** @import { Field } from "../../runtime/fields/types.js" */
/** @import { Fields } from "../../runtime/readers/types.js" */
import { byUnit } from "../../runtime/fields/totals.js";
import { UNIT_IN_NAME } from "../../runtime/fields/vocabulary.js";
import { formatNumber } from "../../runtime/format.js";

/**
 * @typedef {object} Measure
 * @property {Field} [field] A count of rows has none.
 * @property {string} label
 * @property {string} unit
 * @property {string} dimension Measures may share an axis, or be stacked, only if this is the same.
 * @property {"sum" | "average"} combines
 * @property {(row: Fields) => boolean} covers False for a row in another unit.
 * @property {(row: Fields) => number | null} number
 * @property {(number: number) => string} format
 */

/** @type {Measure} */
export const COUNT = {
  label: "Count",
  unit: "",
  dimension: "",
  combines: "sum",
  covers: () => true,
  number: () => 1,
  format: (number) => formatNumber(number),
};

/** @type {(rows: Fields[], field: Field) => Measure[]} */
export function measuresOf(rows, field) {
  const { combines } = field.meaning;
  const units = combines ? [...byUnit(rows, field).keys()] : [];
  const sort = ["percent", "bytes"].includes(field.kind)
    ? field.kind
    : (UNIT_IN_NAME.exec(field.name)?.[0].trim() ?? "");
  return units.map((unit) => ({
    field,
    label: units.length > 1 ? `${field.label} (${unit || "no unit"})` : field.label,
    unit,
    dimension: unit || sort,
    combines: combines ?? "sum",
    covers: (row) => units.length === 1 || field.unit(row) === unit,
    number: field.number,
    format: (number) => field.format(number, unit),
  }));
}
