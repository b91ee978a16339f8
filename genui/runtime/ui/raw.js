/** @import { ToolResult } from "../readers/types.js" */
import { h } from "../dom.js";
import { toJson } from "../readers/values.js";
import { codeBlock } from "./text.js";

/**
 * A result as it arrived, with no reader involved.
 * @param {ToolResult} result
 */
export function rawResult(result) {
  const blocks = (Array.isArray(result.content) ? result.content : []).map((block) =>
    typeof block?.text === "string" ? block.text : asJson(block),
  );
  const text = blocks.length > 0 && codeBlock(blocks.join("\n\n"), "content");
  const structured = result.structuredContent != null && codeBlock(asJson(result.structuredContent), "structured");
  return h("div", { class: "stack tight" }, text || structured ? [text, structured] : codeBlock(asJson(result)));
}

/** @param {unknown} value */
function asJson(value) {
  try {
    return toJson(value, 2);
  } catch {
    return "This is nested too deeply to show.";
  }
}
