/** @import { Render, Scope, SpecNode } from "../component.js" */
/** @import { Fields } from "../readers/types.js" */
import { actionBar } from "../actions.js";
import { fieldsIn, interpolate, requireFields } from "../component.js";
import { h } from "../dom.js";
import { isRows } from "../readers/values.js";
import { badge } from "../widgets/badge.js";
import { picture } from "../widgets/picture.js";
import { fieldTable, recordOf } from "./record.js";

/** @type {Render} */
export function render(node, scope) {
  requireFields([scope.data].flat(), ...fieldsIn(node.title));
  // A card that names no field is only a box, around any data.
  return drawCard(
    node,
    node.fields || (isRows(scope.data) && scope.data.length === 1) ? recordOf(scope.data) : scope.data,
    scope,
  );
}

/** @type {(node: SpecNode, data: Scope["data"], scope: Scope) => HTMLElement} */
export function drawCard(node, data, scope) {
  const [title, subtitle, status, image] = [node.title, node.subtitle, node.badge, node.image].map((template) =>
    interpolate(template ?? "", data),
  );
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
    node.children?.length > 0 && scope.render({ type: "stack", children: node.children }, data),
    actionBar(node.actions, data, scope),
  );
}
