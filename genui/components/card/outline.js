/** @import { SpecNode } from "../../runtime/component.js" */
/** @import { Outline, Piece, Scope } from "../../runtime/outline/blocks.js" */
/** @import { Fields, Value } from "../../runtime/readers/types.js" */
import { badge, card, childrenOf, heading, row, text } from "../../runtime/outline/blocks.js";
import { buttonsFor, fieldsOf, pictureOf } from "../../runtime/outline/common.js";
import { dataOfCard, textsOfCard } from "./render.js";

/** @type {Outline} */
export const outline = (node, scope) => outlineCard(node, dataOfCard(node, scope.data), scope);

/** @type {(node: SpecNode, data: Value, scope: Scope) => Piece} */
export function outlineCard(node, data, scope) {
  const [title, subtitle, status, image] = textsOfCard(node, data);
  return card(
    pictureOf(image, title ? `Picture of ${title}` : "Picture", scope),
    row(heading(title, 3), badge(status)),
    text(subtitle, "muted"),
    node.fields && fieldsOf(/** @type {Fields} */ (data), node.fields),
    ...childrenOf(node, scope, data),
    row(buttonsFor(node.actions, data, scope)),
  );
}
