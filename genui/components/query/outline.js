/** @import { Outline } from "../../runtime/outline/blocks.js" */
import { interpolate } from "../../runtime/component.js";
import { humanize } from "../../runtime/format.js";
import { sendable } from "../../runtime/outline/abridged.js";
import { row, text } from "../../runtime/outline/blocks.js";
import { callOfQuery, linkTo } from "../../runtime/outline/calls.js";

/** @type {Outline} */
export function outline(node, scope) {
  const tool = linkTo(node.tool, scope);
  const name = interpolate(node.title ?? "", scope.data) || tool?.title || humanize(tool?.name ?? node.tool);
  if (!tool?.readOnly) return !node.$isOnRow && text(`“${name}” is not available here.`, "muted");
  const effect = callOfQuery(node, sendable(scope.data), scope);
  return effect && row({ kind: "button", label: `Load “${name}”`, effect });
}
