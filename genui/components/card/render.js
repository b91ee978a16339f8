/** @import { Render, Scope, SpecNode } from "../../runtime/component.js" */
/** @import { Fields, Value } from "../../runtime/readers/types.js" */
import { actionBar } from "../../runtime/actions/bar.js";
import { fieldsIn, interpolate, recordOf, requireFields } from "../../runtime/component.js";
import { h } from "../../runtime/dom.js";
import { isRows } from "../../runtime/readers/values.js";
import { badge } from "../../runtime/ui/badge.js";
import { picture } from "../../runtime/ui/picture.js";
import { fieldTable } from "../record/render.js";
import "./style.css";

/** @type {Render} */
export const render = (node, scope) => drawCard(node, dataOfCard(node, scope.data), scope, 0);

/** @type {(node: SpecNode, data: Value) => Value} */
export function dataOfCard(node, data) {
  requireFields([data].flat(), ...fieldsIn(node.title));
  // A card that names no field is only a box, around any data.
  return node.fields || (isRows(data) && data.length === 1) ? recordOf(data) : data;
}

/** @type {(node: SpecNode, data: Value) => string[]} */
export const textsOfCard = ({ title, subtitle, badge, image }, data) =>
  [title, subtitle, badge, image].map((template) => interpolate(template ?? "", data));

/** @type {(node: SpecNode, data: Value, scope: Scope, key: number) => HTMLElement} */
export function drawCard(node, data, scope, key) {
  const [title, subtitle, status, image] = textsOfCard(node, data);
  const heading = h(
    "div",
    { class: "grow" },
    title && h("h2", {}, title),
    subtitle && h("p", { class: "muted" }, subtitle),
  );
  return h(
    "div",
    { class: "box stack tight card" },
    image && picture(image, title ? `Picture of ${title}` : "Picture", scope.host),
    (title || subtitle || status) && h("div", { class: "row card-head" }, heading, status && badge(status)),
    node.fields && fieldTable(/** @type {Fields} */ (data), node.fields, scope),
    node.children?.length > 0 && scope.render({ type: "stack", children: node.children }, data, key),
    actionBar(node.actions, data, scope),
  );
}
