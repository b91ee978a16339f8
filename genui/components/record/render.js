/** @import { Coverage, Render, Scope } from "../../runtime/component.js" */
/** @import { Child } from "../../runtime/dom.js" */
/** @import { ColumnSpec, Field } from "../../runtime/fields/types.js" */
/** @import { Fields } from "../../runtime/readers/types.js" */
import { actionBar } from "../../runtime/actions/bar.js";
import { recordOf, requireSomeField, titled } from "../../runtime/component.js";
import { isBrief, isRichLine, MAX_SHORT_TEXT } from "../../runtime/design/records.js";
import { h } from "../../runtime/dom.js";
import { describeFields } from "../../runtime/fields/describe.js";
import { groupOf } from "../../runtime/fields/groups.js";
import { renderField } from "../../runtime/fields/render.js";
import { isRows, isScalar } from "../../runtime/readers/values.js";
import { isRichText } from "../../runtime/richtext/index.js";
import { leaveOut, MORE_DETAILS } from "../../runtime/ui/compact.js";
import { drawInSteps } from "../../runtime/ui/more.js";
import { textBlock } from "../../runtime/ui/text.js";
import "./style.css";

const FIELDS_PER_STEP = 100;
const FIELDS_IN_CARD = 8;
const MAX_INLINE_TEXT = 200;

/** @type {Coverage} */
export const coverage = { showsEveryField: (node) => !node.fields, replacesFallback: true };

/** @type {Render} */
export function render(node, scope) {
  const record = recordOf(scope.data);
  requireSomeField([record], node.fields);
  const fields = node.compact
    ? fieldLine(record, node.fields, scope)
    : h("div", { class: "box record" }, fieldTable(record, node.fields, scope));
  return titled(node, scope, fields, actionBar(node.actions, record, scope));
}

/** @type {(record: Fields, chosen: (string | ColumnSpec)[] | undefined, scope: Scope) => HTMLElement} */
function fieldLine(record, chosen, { host }) {
  const pairs = describeFields([record], chosen).map((column) =>
    h(
      "div",
      { class: "row" },
      h("dt", { class: "muted" }, column.label),
      h("dd", {}, renderField(column, record, host, MAX_SHORT_TEXT) || "–"),
    ),
  );
  return h("dl", { class: "row facts" }, pairs);
}

/** @type {(column: Field, record: Fields, scope: Scope) => Child} */
function briefValue(column, record, { host, isCard }) {
  const value = renderField(column, record, host) || h("span", { class: "muted" }, "Empty");
  return isCard && typeof value === "string" ? h("p", { class: "prose" }, value) : value;
}

/**
 * @param {Fields} record
 * @param {(string | ColumnSpec)[] | undefined} chosen
 * @param {Scope} scope
 */
export function fieldTable(record, chosen, scope) {
  const body = h("tbody");
  const more = drawInSteps(
    body,
    describeFields([record], chosen),
    FIELDS_PER_STEP,
    (column, index) => {
      const value = column.value(record);
      const isRich = isRichText(value) && !(isScalar(value) && groupOf([record]).isQuery);
      const isProse = isRich
        ? !isRichLine(value)
        : typeof value === "string" && (value.length > MAX_INLINE_TEXT || value.includes("\n"));
      const content = isProse
        ? isRich
          ? scope.render({ type: "markdown" }, value, index)
          : textBlock(String(value), scope.host)
        : isBrief(value) || scope.isCard
          ? briefValue(column, record, scope)
          : scope.render({ type: isRows(value) ? "table" : "tree" }, value, index);
      const title = !isProse && isScalar(value) && column.exact(record);
      return h(
        "tr",
        {},
        h("th", { scope: "row", title: column.field }, column.label || "–"),
        leaveOut(h("td", { title }, content), scope.isCard && !isProse && !isBrief(value) && MORE_DETAILS),
      );
    },
    { rows: FIELDS_IN_CARD, noun: "field" },
  );
  return [h("table", { class: "fields" }, body), more];
}
