// Reads a second field in the terms of a first, such as last month's revenue or the quota of some usage.

/** @import { SpecNode } from "../component.js" */
/** @import { Fields } from "../readers/types.js" */
/** @import { Field } from "./types.js" */
import { toNumber } from "../readers/values.js";
import { describeField } from "./describe.js";
import { withoutNoise } from "./numbers.js";
import { settingsInView } from "./settings.js";
import { UNIT_IN_NAME } from "./vocabulary.js";

/** @type {Record<string, string>} */
const UNIT_OF_KIND = { bytes: "B", percent: "%" };

/**
 * The unit by which two fields are kept apart. For that, a name such as "quota_gb" is evidence enough.
 * @type {(field: Field, row: Fields) => string}
 */
function unitOf(field, row) {
  const shown = UNIT_OF_KIND[field.kind] ?? (field.showsUnit ? field.unit(row) : "");
  return (shown || (UNIT_IN_NAME.exec(field.name)?.[0] ?? "")).trim().toLowerCase();
}

/**
 * Describes a field with the format that a component gives it.
 * @type {(rows: Fields[], field: string, node: Partial<SpecNode>) => Field}
 */
export const describeAs = (rows, field, { format, currency, scale, unit }) =>
  describeField(rows, { field, format, currency, scale, unit });

/**
 * The field `key`, to be compared with `field`. Where it shows no unit or scale of its own, it has those of `field`.
 * `isComparable` is false for a row in which the two have different currencies or units.
 * @param {Fields[]} rows
 * @param {Field} field
 * @param {string} key
 * @param {SpecNode} node
 */
export function counterpartOf(rows, field, key, node) {
  const other = describeField(rows, key);
  // A name such as "previous" does not say that it is money, so its currency is looked for only beside money.
  const asMoney = field.kind === "money" ? describeField(rows, { field: key, format: "money" }) : other;
  const isScaleGiven = (node.scale ?? settingsInView(field.field)?.scale) && !settingsInView(key)?.scale;
  const hasOwnScale = other.kind === field.kind && !other.meaning.needsScale?.includes(other.kind) && !isScaleGiven;
  return {
    label: other.label,
    /** @param {Fields} row */
    isComparable(row) {
      const [unit, otherUnit] = [unitOf(field, row), unitOf(other, row) || unitOf(asMoney, row)];
      if (unit || otherUnit) return !unit || !otherUnit || unit === otherUnit;
      // Amounts of an unknown scale show no currency, but may have one.
      return !field.unit(row) || !other.unit(row) || field.unit(row) === other.unit(row);
    },
    /** @param {Fields} row */
    number(row) {
      const given = toNumber(other.value(row));
      const isScaled = hasOwnScale || (other.kind === field.kind && other.divisor(row) > 1);
      return given === null || isScaled ? other.number(row) : withoutNoise(given / field.divisor(row));
    },
  };
}
