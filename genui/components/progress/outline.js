import { shorten } from "../../runtime/format.js";
import { firstOf, MAX_CELL, noResults, titled } from "../../runtime/outline/blocks.js";
import { barsOf } from "./bars.js";

export const outline = titled((node, { data }) => {
  const bars = barsOf(node, data);
  if (!bars.length) return noResults();
  return firstOf(bars, "row", (some) => ({
    kind: "fields",
    pairs: some.map(({ label, text }) => [shorten(label, MAX_CELL), text]),
  }));
});
