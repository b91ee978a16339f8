// What a builder tool's arguments stand for, in every dialect.

/** @import { SpecNode } from "../component.js" */

/** @typedef {Record<string, any>} Arguments As `genui/builder.py` has checked them. */

/** @type {Record<string, object>} */
const FIELD_TYPES = {
  email: { type: "string", format: "email" },
  number: { type: "number" },
  textarea: { type: "string", format: "textarea" },
};

/** @type {Record<string, (args: Arguments) => SpecNode>} */
export const NODES = {
  createDataTable: ({ columns }) => ({
    type: "table",
    columns: columns.map((/** @type {Arguments} */ { key, label }) => ({ field: key, label })),
  }),
  createChart: ({ type, x, y, group }) => ({
    type: "chart",
    kind: (type === "pie" ? "donut" : type) ?? undefined,
    x: x ?? undefined,
    y: y ?? undefined,
    group: group ?? undefined,
  }),
};

/** @param {Arguments} form */
export const schemaOf = ({ fields }) => ({
  type: "object",
  properties: Object.fromEntries(
    fields.map((/** @type {Arguments} */ { name, label, type }) => [
      name,
      { title: label, ...(FIELD_TYPES[type] ?? { type: "string" }) },
    ]),
  ),
  required: fields.flatMap((/** @type {Arguments} */ { name, required }) => (required ? name : [])),
  additionalProperties: false,
});

/** @param {Arguments} product */
export const stockOf = ({ inStock }) => (inStock === false ? "Out of stock" : "In stock");

/** @param {Arguments} product */
export const cartMessage = ({ productName, price }) => `Add ${productName} (${price}) to my cart.`;
