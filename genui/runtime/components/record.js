/** @import { Render, Scope } from "../component.js" */
/** @import { ColumnSpec } from "../fields.js" */
/** @import { Fields, Value } from "../readers/types.js" */
import { actionBar } from "../actions.js";
import { fieldOf, Misfit, requireFields, rowsOf, titled } from "../component.js";
import { h } from "../dom.js";
import { asColumnSpec, describeColumns, renderField } from "../fields.js";
import { isRows, isScalar, toText } from "../readers/values.js";
import { drawInSteps } from "../widgets/more.js";
import { textBlock } from "../widgets/text.js";

const FIELDS_PER_STEP = 100;
const MAX_INLINE_TEXT = 200;

/** @type {Render} */
export function render(node, scope) {
  const record = recordOf(scope.data);
  /** @type {string[]} */
  const named = node.fields?.map((/** @type {ColumnSpec} */ column) => asColumnSpec(column).field) ?? [];
  if (named.every((field) => fieldOf(record, field) === undefined)) requireFields([record], ...named);
  const fields = h("div", { class: "box record" }, fieldTable(record, node.fields, scope));
  return titled(node, scope, fields, actionBar(node.actions, record, scope));
}

/** @param {Value} data */
export function recordOf(data) {
  const rows = rowsOf(data);
  if (rows.length !== 1) throw new Misfit("It is not a single record.");
  return rows[0];
}

/**
 * Whether a value can be written out in full on a line or two.
 * @param {Value} value
 */
export const isBrief = (value) =>
  isScalar(value) ||
  (Object.values(value ?? {}).every(isScalar) && toText(value).length < (Array.isArray(value) ? 120 : 3));

/**
 * @param {Fields} record
 * @param {(string | ColumnSpec)[] | undefined} chosen
 * @param {Scope} scope
 */
export function fieldTable(record, chosen, scope) {
  const body = h("tbody");
  const more = drawInSteps(body, describeColumns([record], chosen), FIELDS_PER_STEP, (column) => {
    const value = fieldOf(record, column.field) ?? null;
    const isProse = typeof value === "string" && (value.length > MAX_INLINE_TEXT || value.includes("\n"));
    const content = isProse
      ? textBlock(value, scope.host)
      : isBrief(value)
        ? renderField(column, record, scope.host) || h("span", { class: "muted" }, "Empty")
        : scope.render({ type: isRows(value) ? "table" : "tree" }, value);
    const title = !isProse && isScalar(value) && toText(value);
    return h(
      "tr",
      {},
      h("th", { scope: "row", title: column.field }, column.label || "–"),
      h("td", { title }, content),
    );
  });
  return [h("table", { class: "fields" }, body), more];
}
