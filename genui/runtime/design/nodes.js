// The small arrangements of components that `auto` builds its specs from.

/** @import { SpecNode } from "../component.js" */
/** @import { ColumnSpec } from "../fields/types.js" */
/** @import { Fields, Value } from "../readers/types.js" */
/** @import { Options } from "./auto.js" */
import { profileOf } from "../fields/profile.js";
import { wordsOf } from "../fields/vocabulary.js";

const ROWS_BELOW_A_FIGURE = 10;
const MAX_ROWS_UNPAGED_BELOW_A_FIGURE = 12;

/** @type {(data: Value, node: SpecNode) => SpecNode} */
export const showing = (data, node) => ({ $source: { data, parts: [] }, ...node });

/** @type {(title: string, child: SpecNode) => SpecNode} */
export const folded = (title, child) => ({ type: "section", title, collapsed: true, children: [child] });

/**
 * A fold for what is there for programs. A card does not mention it.
 * @type {(title: string, child: SpecNode) => SpecNode}
 */
export const plumbing = (title, child) => ({ ...folded(title, child), $isPlumbing: true });

/** A reading's highest and lowest values belong in one chart. @param {string} field */
const withoutBound = (field) => wordsOf(field).replace(/\b(?:min|max)(?:imum)?\b/, "bound");

/**
 * A table, under a chart if the rows are readings, or under a map if they are places.
 * @type {(rows: Fields[], columns: (string | ColumnSpec)[] | undefined, options: Options) => SpecNode[]}
 */
export function figureAndTable(rows, columns, { figures, charts = true, storable }) {
  const table = { type: "table", ...(columns && { columns }) };
  const { points, series, comparison } = figures ? profileOf(rows, columns) : {};
  const axes = charts ? (series ?? comparison) : undefined;
  if (!points && !axes) return [table];
  // A chart chooses only among the rows' own keys, so it is told of nested ones. A map finds those by itself.
  const y = axes ? axes.y.filter((field) => withoutBound(field) === withoutBound(axes.y[0])) : [];
  const named = axes && (columns || y.length > 1) && { ...axes, y };
  const isLong = storable || rows.length > MAX_ROWS_UNPAGED_BELOW_A_FIGURE;
  return [
    { type: points ? "map" : "chart", ...named, $otherwise: null },
    { ...table, ...(isLong && { pageSize: ROWS_BELOW_A_FIGURE }) },
  ];
}
