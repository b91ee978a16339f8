/** @import { Coverage, Render } from "../../runtime/component.js" */
import { rowsOf, titled } from "../../runtime/component.js";
import { fieldsForRows } from "../../runtime/design/fields.js";
import { emptyState } from "../../runtime/ui/notice.js";
import { rolesShown } from "./face.js";
import { drawList } from "./list.js";
import { drawRow } from "./row.js";
import { nounFor } from "./wording.js";

/** @type {Coverage} */
export const coverage = { showsEveryField: () => true, replacesFallback: true };

/** @type {Render} */
export function render(node, scope) {
  const rows = rowsOf(scope.data);
  if (!rows.length) return titled(node, scope, emptyState());
  const roles = rolesShown(node, rows, () => fieldsForRows(rows));
  const noun = nounFor(rows, "item");
  return titled(
    node,
    scope,
    drawList({ rows, roles, noun, draw: (row) => drawRow(roles, row, scope.host) }, node, scope),
  );
}
