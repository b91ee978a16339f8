/** @import { SpecNode } from "../../runtime/component.js" */
/** @import { Piece, Scope } from "../../runtime/outline/blocks.js" */
/** @import { Fields } from "../../runtime/readers/types.js" */
/** @import { Roles } from "../../runtime/roles/index.js" */
import { rowsOf } from "../../runtime/component.js";
import { fieldsForRows } from "../../runtime/design/fields.js";
import { isPartial } from "../../runtime/outline/abridged.js";
import { badge, card, heading, link, noResults, row, stack, text, titled } from "../../runtime/outline/blocks.js";
import { buttonsOfRow, cellOf, sortedRows } from "../../runtime/outline/common.js";
import { excerptOf } from "../../runtime/richtext/index.js";
import { filled, headOf, rolesShown } from "./face.js";
import { statesOf } from "./states.js";
import { nounFor, remarkOnPage } from "./wording.js";

export const outline = titled((node, scope) => {
  const rows = rowsOf(scope.data);
  if (!rows.length) return noResults();
  const roles = rolesShown(node, rows, () => fieldsForRows(rows));
  const cards = sortedRows(rows, node.sort, nounFor(rows, "item"), (some) =>
    stack(...some.map((each) => outlineThing(roles, each, node, scope))),
  );
  return stack(cards, outlineRemarkOnPage(rows));
});

/** Without all the rows, an envelope's "total" cannot be told from their sum. @param {Fields[]} rows */
export const outlineRemarkOnPage = (rows) => !isPartial() && text(remarkOnPage(rows), "muted");

/**
 * A thing's heading and states, and its other fields with their labels.
 * @type {(roles: Roles, thing: Fields) => {top: Piece, pairs: string[][], opener: Piece}}
 */
export function partsOfThing(roles, thing) {
  const { heading: words, reference, url, standIn } = headOf(roles, thing);
  const { priority, amount, author, assignee, progress, start, end, time, due, labels, error, others } = roles;
  const listed = [priority, amount, author, assignee, progress, start, end, time, due, labels, error, others].flat();
  return {
    top: row(
      heading(`${reference} ${words}`.trim(), 3),
      ...statesOf(roles, thing).map((state) => badge(state.text, state.tone)),
    ),
    pairs: filled(listed, thing).flatMap((field) => (field === standIn ? [] : [[field.label, cellOf(field, thing)]])),
    opener: url && link("Open", url),
  };
}

/** @type {(roles: Roles, thing: Fields, node: SpecNode, scope: Scope) => Piece} */
export function outlineThing(roles, thing, node, scope) {
  const { top, pairs, opener } = partsOfThing(roles, thing);
  return card(
    top,
    text(pairs.map((pair) => pair.join(": ")).join(" · "), "muted"),
    ...filled(roles.body, thing).map(({ value }) => text(excerptOf(value(thing)))),
    row(opener, buttonsOfRow(node, thing, scope)),
  );
}
