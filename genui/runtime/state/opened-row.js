/** @import { Scope, SpecNode } from "../component.js" */

/**
 * What an opened row shows. A query that stands for the row itself must not leave it blank where its tool is missing,
 * as on an endpoint that offers only the list.
 * @param {SpecNode} node The component that has the rows.
 * @param {string} type The component that shows a row's own fields.
 * @param {Scope} scope
 * @returns {SpecNode}
 */
export function detailOf({ detail }, type, scope) {
  if (!detail) return { type };
  const first = detail.type === "stack" ? detail.children[0] : detail;
  const cannotLoad = first.type === "query" && !scope.findTool(first.tool)?.readOnly;
  return cannotLoad ? { type: "stack", children: [{ type }, detail] } : detail;
}
