import { rowsOf } from "../../runtime/component.js";
import { fieldsForRows } from "../../runtime/design/fields.js";
import { firstRows, heading, noResults, stack, titled } from "../../runtime/outline/blocks.js";
import { rolesShown } from "../items/face.js";
import { outlineThing } from "../items/outline.js";
import { calendarOf } from "./days.js";

export const outline = titled((node, scope) => {
  const rows = rowsOf(scope.data);
  if (!rows.length) return noResults();
  const roles = rolesShown(node, rows, () => fieldsForRows(rows));
  const { arrange, dayOf } = calendarOf(roles, rows);
  /** @param {typeof rows} some */
  const underDays = (some) =>
    stack(
      ...some.flatMap((event, index) => [
        (!index || dayOf(event) !== dayOf(some[index - 1])) && heading(dayOf(event), 3),
        outlineThing(roles, event, node, scope),
      ]),
    );
  return firstRows(rows, "event", underDays, arrange);
});
