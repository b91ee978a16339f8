// What a spec says about fields. A field has one label and one format in the whole view.

/** @import { SpecNode } from "../component.js" */
/** @import { Value } from "../readers/types.js" */
/** @import { FieldSettings } from "./types.js" */
import { isRecord, resolvePointer } from "../readers/values.js";
import { groupOf } from "./groups.js";

/** The spec's top-level "fields". A page shows one view, so like the locale these are set once. */
export const view = { fields: /** @type {Record<string, FieldSettings>} */ ({}) };

/** @param {string} field */
export const settingsInView = (field) => (Object.hasOwn(view.fields, field) ? view.fields[field] : undefined);

/**
 * Passes what a component says about a field on to the other components that show the same data.
 * @type {(node: SpecNode, outer: Value | undefined) => void}
 */
export function shareSettings(node, outer) {
  const data = resolvePointer(outer, node.from ?? "");
  const records = [data].flat().filter(isRecord);
  const columns = [node.columns, node.fields].flat().filter(isRecord);
  // A metric's label names its figure, but its currency is that of the field.
  if (node.field && node.currency) columns.push({ field: node.field, currency: node.currency, scale: node.scale });
  for (const { field, ...settings } of records.length ? columns : []) {
    const shared = groupOf(records).settings;
    shared.set(String(field), { ...settings, ...shared.get(String(field)) });
  }
  for (const { children = [] } of node.tabs ?? [node]) for (const child of children) shareSettings(child, data);
}
