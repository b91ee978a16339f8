/** @import { Render, Source } from "../../runtime/component.js" */
import { coversParts, textOf, titled } from "../../runtime/component.js";
import { toJson } from "../../runtime/readers/values.js";
import { codeBlock } from "../../runtime/ui/text.js";

export const coverage = { ...coversParts("code"), replacesFallback: true };

/** @type {Render} */
export function render(node, scope) {
  const [text, language] = codeIn(scope);
  return titled(node, scope, codeBlock(text, node.language ?? language));
}

/** @type {(source: Source) => [text: string, language?: string]} */
export function codeIn(source) {
  const isText = typeof source.data === "string" || source.parts.some(({ kind }) => kind === "code");
  return isText ? [textOf(source, "code")] : [toJson(source.data, 2), "json"];
}
