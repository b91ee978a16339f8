import { rowsOf } from "../../runtime/component.js";
import { fieldsForMessages } from "../../runtime/design/fields.js";
import { badge, card, noResults, row, stack, text, titled } from "../../runtime/outline/blocks.js";
import { buttonsFor, sortedRows } from "../../runtime/outline/common.js";
import { filled, rolesShown } from "../items/face.js";
import { outlineRemarkOnPage } from "../items/outline.js";
import { statesOf } from "../items/states.js";
import { nounFor } from "../items/wording.js";

export const outline = titled((node, scope) => {
  const rows = rowsOf(scope.data);
  if (!rows.length) return noResults();
  const roles = rolesShown(node, rows, () => fieldsForMessages(rows));
  const { author, time, others, title, body, error } = roles;
  const messages = sortedRows(rows, node.sort, nounFor(rows, "message"), (some) =>
    stack(
      ...some.map((message) =>
        card(
          row(
            text(
              filled([...author, ...time, ...others], message)
                .map((field) => field.text(message))
                .join(" · "),
              "muted",
            ),
            ...statesOf(roles, message).map((state) => badge(state.text, state.tone)),
          ),
          ...filled([...error, ...title, ...body], message).map((field) => text(field.text(message))),
          row(buttonsFor(node.actions, message, scope)),
        ),
      ),
    ),
  );
  return stack(messages, outlineRemarkOnPage(rows));
});
