// How `auto` shows rich text: as the text that it stands for, with its source a click away.

/** @import { SpecNode } from "../component.js" */
/** @import { Value } from "../readers/types.js" */
import { toJson } from "../readers/values.js";
import { isRichText } from "../richtext/index.js";
import { plumbing, showing } from "./nodes.js";

/**
 * A whole page, or markup with scripts or templates in it, is more likely asked for as code.
 * @param {Value} value
 */
export const isReadable = (value) =>
  isRichText(value) && !(typeof value === "string" && /<(?:!doctype|html|script|template)\b/i.test(value));

/** @type {(value: Value) => SpecNode[]} */
export function forRichText(value) {
  const [source, language] = typeof value === "string" ? [value] : [toJson(value, 2), "json"];
  return [showing(value, { type: "markdown" }), plumbing("Source", showing(source, { type: "code", language }))];
}
