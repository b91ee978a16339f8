/** @import { Render, Scope } from "../component.js" */
import { Misfit, titled } from "../component.js";
import { toJson } from "../readers/values.js";
import { codeBlock } from "../widgets/text.js";

/** @type {Render} */
export function render(node, scope) {
  const { data } = scope;
  const [text, language] = typeof data === "string" ? [textOf(scope, "code")] : [toJson(data, 2), "json"];
  return titled(node, scope, codeBlock(text, node.language ?? language));
}

/**
 * The result's parts of this kind, or else the bound text.
 * @param {Scope} scope
 * @param {string} kind
 */
export function textOf({ parts, data }, kind) {
  const texts = parts.flatMap((part) => (part.kind === kind && "text" in part ? part.text : []));
  if (texts.length) return texts.join("\n\n");
  if (typeof data !== "string") throw new Misfit("It is not text.");
  return data;
}
