// Components that show one field of a record in one format, such as `person`.

/** @import { Render, SpecNode } from "../../runtime/component.js" */
/** @import { Outline } from "../../runtime/outline/blocks.js" */
/** @import { Value } from "../../runtime/readers/types.js" */
import { recordOf, requireFields, titled } from "../../runtime/component.js";
import { h } from "../../runtime/dom.js";
import { describeField } from "../../runtime/fields/describe.js";
import { renderField } from "../../runtime/fields/render.js";
import { text, titled as withHeading } from "../../runtime/outline/blocks.js";

/**
 * @param {SpecNode} node
 * @param {Value} data
 * @param {string} format
 */
function read({ field }, data, format) {
  const record = recordOf(data);
  requireFields([record], field);
  return { record, field: describeField([record], { field, format }) };
}

/** @type {(format: string) => Render} */
export const renderOneField = (format) => (node, scope) => {
  const { record, field } = read(node, scope.data, format);
  return titled(node, scope, h("p", {}, renderField(field, record, scope.host)));
};

/** @type {(format: string) => Outline} */
export const outlineOneField = (format) =>
  withHeading((node, { data }) => {
    const { record, field } = read(node, data, format);
    return text(field.text(record) || "–");
  });
