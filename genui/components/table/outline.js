import { requireSomeField, rowsOf } from "../../runtime/component.js";
import { titled } from "../../runtime/outline/blocks.js";
import { tableOf } from "../../runtime/outline/common.js";

export const outline = titled((node, scope) => {
  const rows = rowsOf(scope.data);
  requireSomeField(rows, node.columns);
  return tableOf(rows, /** @type {object} */ (node), scope);
});
