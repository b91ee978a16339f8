import { recordOf } from "../../runtime/component.js";
import { fieldsForPage } from "../../runtime/design/fields.js";
import { componentForList } from "../../runtime/design/things.js";
import { row, stack, titled } from "../../runtime/outline/blocks.js";
import { buttonsFor } from "../../runtime/outline/common.js";
import { rolesShown } from "../items/face.js";
import { partsOfThing } from "../items/outline.js";
import { bodiesOf, listsOf } from "./content.js";

export const outline = titled((node, scope) => {
  const record = recordOf(scope.data);
  const roles = rolesShown(node, [record], () => fieldsForPage(record));
  const { top, pairs, opener } = partsOfThing(roles, record);
  return stack(
    top,
    pairs.length > 0 && { kind: "fields", pairs },
    row(opener, buttonsFor(node.actions, record, scope)),
    ...bodiesOf(roles, record).map((body) => scope.draw({ type: "markdown" }, body)),
    ...listsOf(record).map(({ title, rows }) => scope.draw({ ...componentForList(rows), title }, rows)),
  );
});
