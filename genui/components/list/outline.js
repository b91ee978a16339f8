/** @import { Value } from "../../runtime/readers/types.js" */
import { firstRows, noResults, row, text, titled } from "../../runtime/outline/blocks.js";
import { buttonsFor } from "../../runtime/outline/common.js";
import { asRow, itemsOf, lineOf } from "./render.js";

export const outline = titled((node, scope) => {
  const items = itemsOf(node, scope.data);
  /** @param {Value} item */
  const line = (item) => row(text(lineOf(node, item)), buttonsFor(node.actions, asRow(item), scope));
  return items.length ? firstRows(items, "item", (some) => some.map(line)) : noResults();
});
