import { recordOf, requireSomeField } from "../../runtime/component.js";
import { row, stack, titled } from "../../runtime/outline/blocks.js";
import { buttonsFor, fieldsOf } from "../../runtime/outline/common.js";

export const outline = titled((node, scope) => {
  const record = recordOf(scope.data);
  requireSomeField([record], node.fields);
  return stack(fieldsOf(record, node.fields), row(buttonsFor(node.actions, record, scope)));
});
