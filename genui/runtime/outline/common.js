// What several components' outlines share: tables, fields, pictures and buttons.

/** @import { Action } from "../actions/bar.js" */
/** @import { SpecNode } from "../component.js" */
/** @import { Field, ColumnSpec } from "../fields/types.js" */
/** @import { Fields, Value } from "../readers/types.js" */
/** @import { Block, Effect, Piece, Scope } from "./blocks.js" */
import { interpolate } from "../component.js";
import { describeFields } from "../fields/describe.js";
import { sortedBy } from "../fields/order.js";
import { counted, shorten } from "../format.js";
import { isOpenable } from "../hosts/types.js";
import { mayLoad } from "../origins.js";
import { isScalar, toJson } from "../readers/values.js";
import { holds } from "../state/conditions.js";
import { addressFor, argumentsFor, bind, fillIn } from "../state/values.js";
import { isCut, sendable } from "./abridged.js";
import { firstOf, firstRows, link, MAX_CELL, noResults, stack, text } from "./blocks.js";
import { callAfter, callOf, callsInDetail, linkTo } from "./calls.js";

const MAX_COLUMNS = 12;
const MAX_FIELD = 2000;

/** @type {(column: Field, row: Value, length?: number) => string} */
export function cellOf(column, row, length = MAX_CELL) {
  const value = column.value(row);
  // The preview of a list counts its items.
  if (!isScalar(value) && isCut(column.field, value)) return "Not read in full";
  return (value !== null && shorten(column.text(row), length)) || "–";
}

/**
 * Outlines the first rows in the order that a spec's "sort" gives.
 * @type {(rows: Fields[], sort: Parameters<typeof sortedBy>[1], noun: string, draw: (some: Fields[]) => Piece) => Block}
 */
export const sortedRows = (rows, sort, noun, draw) =>
  firstRows(rows, noun, draw, sort && ((all) => sortedBy(all, sort)));

/** @type {(rows: Fields[], node: {columns?: (string | ColumnSpec)[], sort?: any, actions?: Action[], detail?: SpecNode}, scope: Scope) => Piece} */
export function tableOf(rows, { columns: chosen, sort, ...node }, scope) {
  if (!rows.length) return noResults();
  const all = describeFields(rows, chosen);
  const [columns, others] = [all.slice(0, MAX_COLUMNS), all.slice(MAX_COLUMNS).map(({ label }) => label)];
  const table = sortedRows(rows, sort, "row", (some) => ({
    kind: "table",
    columns: columns.map(({ label }) => label),
    rows: some.map((row) => ({
      cells: columns.map((column) => cellOf(column, row)),
      buttons: buttonsOfRow(node, row, scope),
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
 * The buttons for the queries and forms in a row's detail, and then those of its actions.
 * @type {(node: {actions?: Action[], detail?: SpecNode, [property: string]: unknown}, row: Value, scope: Scope) => Block[]}
 */
export function buttonsOfRow({ actions, detail }, row, scope) {
  const ofDetail = stack(...callsInDetail(detail).map((part) => scope.draw(part, row)));
  /** @type {(block: Block) => Block[]} */
  const buttonsIn = (block) => ("children" in block ? block.children.flatMap(buttonsIn) : [block]);
  return [...buttonsIn(ofDetail), ...buttonsFor(actions, row, scope)];
}

/**
 * An action has no button if its condition is false, the endpoint lacks its tool, or the row lacks its field.
 * @type {(actions: Action[] | undefined, row: Value, scope: Scope) => Block[]}
 */
export function buttonsFor(actions = [], row, scope) {
  return actions.flatMap((action) => {
    try {
      const effect = holds(action.when, row) && effectOf(action, sendable(row), scope);
      return effect ? { kind: "button", label: interpolate(action.label, row) || "–", effect } : [];
    } catch {
      return [];
    }
  });
}

/** @type {(action: Action, row: Value, scope: Scope) => Effect | false | undefined} */
function effectOf(action, row, scope) {
  const { tool, input } = scope;
  if (action.message) return { message: fillIn(action.message, row) };
  if (action.context) return { context: `${fillIn(action.context, row)}\n${shorten(toJson(row), MAX_FIELD)}` };
  if (action.url) return isOpenable(addressFor(action.url, row)) && { url: addressFor(action.url, row) };
  const changes = bind(action.set, row, true);
  if (!action.tool && !action.rerun) {
    if (action.set) return callAfter(changes, scope);
    // A query has a button of its own, which loads it again.
    const isOfOwnCall = action.refresh?.includes("result") && tool.readOnly;
    return isOfOwnCall && input ? callOf(tool, argumentsFor({ rerun: true }, row, input), undefined, scope) : false;
  }
  const target = action.tool === undefined ? tool : linkTo(action.tool, scope);
  if (!target || (action.rerun && !input)) return false;
  return callOf(target, argumentsFor(action, row, input ?? {}, target.readOnly), action.show, scope, changes);
}
