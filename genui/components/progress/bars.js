/** @import { SpecNode } from "../../runtime/component.js" */
/** @import { Field } from "../../runtime/fields/types.js" */
/** @import { Fields, Value } from "../../runtime/readers/types.js" */
import { interpolate, Misfit, requireFields } from "../../runtime/component.js";
import { counterpartOf, describeAs } from "../../runtime/fields/comparing.js";
import { describeFields } from "../../runtime/fields/describe.js";
import { measureOf } from "../../runtime/fields/series.js";
import { settingsInView } from "../../runtime/fields/settings.js";
import { combine } from "../../runtime/fields/totals.js";
import { rolesOf } from "../../runtime/roles/index.js";
import { percentOf } from "../../runtime/ui/progress.js";

/** @typedef {{text: string, fraction: number | null}} Share A row with no value or no maximum has no fraction. */

/** @type {(node: SpecNode, data: Value) => (Share & {label: string})[]} */
export function barsOf(node, data) {
  const { rows, field } = measureOf(node, data);
  if (!rows.length) return [];
  const shareOf = node.max || node.remaining ? outOfMaximum(node, rows, field) : asPercent(node, rows, field);
  const texts = Array.isArray(data) ? describeFields(rows).filter(({ meaning }) => !meaning.combines) : [];
  const [title] = texts.length ? rolesOf(rows).title : [];
  const name = title ?? texts.find(({ kind }) => kind === "text") ?? texts[0];
  return rows.map((row) => ({
    label: (node.label ? interpolate(node.label, row) : name?.text(row)) || field.label,
    ...(field.number(row) === null ? { text: "–", fraction: null } : shareOf(row)),
  }));
}

/** @typedef {(node: SpecNode, rows: Fields[], field: Field) => (row: Fields) => Share} ShareReader */

/** @type {ShareReader} */
function asPercent(node, rows, field) {
  const isScaleKnown =
    field.kind === "percent" ||
    settingsInView(field.field)?.scale ||
    (field.kind === "number" && !rows.some(field.unit) && !field.meaning.needsScale?.includes("percent")) ||
    !rows.some(field.number);
  if (!isScaleKnown) throw new Misfit(`It does not say what “${field.field}” is out of.`);
  const percent = describeAs(rows, field.field, { format: "percent", scale: node.scale });
  return (row) => ({ text: percent.text(row), fraction: percent.number(row) });
}

/** @type {ShareReader} */
function outOfMaximum(node, rows, field) {
  const key = typeof node.max === "number" ? undefined : (node.max ?? node.remaining);
  requireFields(rows, key);
  const other = key && counterpartOf(rows, field, key, node);
  return (row) => {
    const [value, text] = [Number(field.number(row)), field.text(row)];
    if (other && !other.isComparable(row))
      throw new Misfit(`“${field.field}” and “${key}” have different currencies or units.`);
    const given = other ? other.number(row) : node.max / field.divisor(row);
    const max = given !== null && node.remaining ? combine([value, given], "sum") : given;
    // Services write a maximum that does not exist as null, 0 or -1.
    if (max === null || max <= 0) return { text, fraction: null };
    const figures = `${text} of ${field.format(max, field.unit(row))}`;
    return {
      text: field.kind === "percent" ? figures : `${figures} (${percentOf(value / max)})`,
      fraction: value / max,
    };
  };
}
