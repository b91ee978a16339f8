/** @import { Outline } from "../../runtime/outline/blocks.js" */
import { rowsOf } from "../../runtime/component.js";
import { sortedBy } from "../../runtime/fields/order.js";
import { firstOf, noResults, stack } from "../../runtime/outline/blocks.js";
import { outlineCard } from "../card/outline.js";
import { cardFor } from "./render.js";

/** @type {Outline} */
export function outline(node, scope) {
  const rows = rowsOf(scope.data);
  if (!rows.length) return noResults();
  const card = cardFor(node, rows);
  return firstOf(sortedBy(rows, node.sort), "card", (some) =>
    stack(...some.map((row) => outlineCard(card, row, scope))),
  );
}
