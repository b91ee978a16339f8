/** @import { Outline } from "../../runtime/outline/blocks.js" */
import { interpolate } from "../../runtime/component.js";
import { sendable } from "../../runtime/outline/abridged.js";
import { heading, stack } from "../../runtime/outline/blocks.js";
import { callOf, linkTo } from "../../runtime/outline/calls.js";
import { toJson } from "../../runtime/readers/values.js";
import { bind } from "../../runtime/state/values.js";
import { firstValues } from "./render.js";

/** @type {Outline} */
export function outline(node, scope) {
  const tool = linkTo(node.tool, scope);
  if (!tool) return null;
  let fixed;
  try {
    fixed = bind(node.arguments, sendable(scope.data), tool.readOnly);
  } catch {
    return null; // As for a button, a call with a value left out could do something else entirely.
  }
  const label = interpolate(node.label, scope.data) || "–";
  const others = Object.keys(fixed).length ? ` and ${toJson(fixed)}` : "";
  const message = `Ask me for ${node.fields.join(", ")}, and then call ${tool.name} with my answer${others}.`;
  /** @type {import("../../runtime/outline/blocks.js").Block} */
  const fallback = { kind: "button", label: `${label}…`, effect: { message } };
  // Inputs on each of 50 rows would bury the rows.
  if (node.$isOnRow) return fallback;
  const [effect, values] = [callOf(tool, fixed, node.show, scope), firstValues(node, sendable(scope.data))];
  return stack(heading(interpolate(node.title ?? "", scope.data)), {
    kind: "call",
    label,
    fields: node.fields,
    values,
    effect,
    fallback,
  });
}
