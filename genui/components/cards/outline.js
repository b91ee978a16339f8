/** @import { Outline } from "../../runtime/outline/blocks.js" */
import { rowsOf } from "../../runtime/component.js";
import { noResults, stack } from "../../runtime/outline/blocks.js";
import { sortedRows } from "../../runtime/outline/common.js";
import { outlineCard } from "../card/outline.js";
import { cardFor } from "./render.js";

/** @type {Outline} */
export function outline(node, scope) {
  const rows = rowsOf(scope.data);
  if (!rows.length) return noResults();
  const card = cardFor(node, rows);
  return sortedRows(rows, node.sort, "card", (some) => stack(...some.map((row) => outlineCard(card, row, scope))));
}
