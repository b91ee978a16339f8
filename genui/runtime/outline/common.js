// What several components' outlines share: tables, fields, pictures and buttons.

/** @import { Action } from "../actions/bar.js" */
/** @import { Field, ColumnSpec } from "../fields/types.js" */
/** @import { Fields, Value } from "../readers/types.js" */
/** @import { Block, Effect, Piece, Scope } from "./blocks.js" */
import { interpolate } from "../component.js";
import { describeFields } from "../fields/describe.js";
import { sortedBy } from "../fields/order.js";
import { counted, shorten } from "../format.js";
import { isOpenable } from "../hosts/types.js";
import { mayLoad } from "../origins.js";
import { toJson } from "../readers/values.js";
import { addressFor, argumentsFor, fillIn } from "../state/values.js";
import { firstOf, link, MAX_CELL, noResults, stack, text } from "./blocks.js";

const MAX_COLUMNS = 12;
const MAX_FIELD = 2000;

/** @type {(column: Field, row: Value, length?: number) => string} */
export const cellOf = (column, row, length = MAX_CELL) =>
  (column.value(row) !== null && shorten(column.text(row), length)) || "–";

/** @type {(rows: Fields[], node: {columns?: (string | ColumnSpec)[], sort?: any, actions?: Action[]}, scope: Scope) => Piece} */
export function tableOf(rows, { columns: chosen, sort, actions }, scope) {
  if (!rows.length) return noResults();
  const all = describeFields(rows, chosen);
  const [columns, others] = [all.slice(0, MAX_COLUMNS), all.slice(MAX_COLUMNS).map(({ label }) => label)];
  const table = firstOf(sortedBy(rows, sort), "row", (some) => ({
    kind: "table",
    columns: columns.map(({ label }) => label),
    rows: some.map((row) => ({
      cells: columns.map((column) => cellOf(column, row)),
      buttons: buttonsFor(actions, row, scope),
    })),
  }));
  const leftOut = `Left out: ${counted(others.length, "column")} (${shorten(others.join(", "), MAX_CELL)}).`;
  return stack(table, others.length > 0 && text(leftOut, "muted"));
}

/** @type {(record: Fields, chosen?: (string | ColumnSpec)[]) => Piece} */
export const fieldsOf = (record, chosen) =>
  firstOf(
    describeFields([record], chosen),
    "field",
    (columns) =>
      columns.length > 0 && {
        kind: "fields",
        pairs: columns.map((column) => [column.label || "–", cellOf(column, record, MAX_FIELD)]),
      },
  );

/** @type {(url: string, alt: string, scope: {imageOrigins: string[]}) => Piece} */
export const pictureOf = (url, alt, { imageOrigins }) =>
  url && (mayLoad(url, imageOrigins) ? { kind: "image", url, alt } : link(alt, url));

/**
 * An action whose tool the endpoint lacks, or whose field the row lacks, has no button.
 * @type {(actions: Action[] | undefined, row: Value, scope: Scope) => Block[]}
 */
export function buttonsFor(actions = [], row, scope) {
  return actions.flatMap((action) => {
    try {
      const effect = effectOf(action, row, scope);
      return effect ? { kind: "button", label: interpolate(action.label, row) || "–", effect } : [];
    } catch {
      return [];
    }
  });
}

/** @type {(action: Action, row: Value, scope: Scope) => Effect | false} */
function effectOf(action, row, { tool, tools, input }) {
  if (action.message) return { message: fillIn(action.message, row) };
  if (action.context) return { context: `${fillIn(action.context, row)}\n${shorten(toJson(row), MAX_FIELD)}` };
  if (action.url) return isOpenable(addressFor(action.url, row)) && { url: addressFor(action.url, row) };
  const target = action.tool === undefined ? tool : Object.hasOwn(tools, action.tool) && tools[action.tool];
  if (!target || (action.rerun && !input)) return false;
  return {
    tool: target.name,
    readOnly: target.readOnly,
    arguments: argumentsFor(action, row, input ?? {}),
    show: action.show,
  };
}
