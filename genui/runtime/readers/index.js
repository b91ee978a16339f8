/** @import { Part, Reading, ToolResult } from "./types.js" */
import { NOTHING } from "./types.js";
import { isRecord, parseJson } from "./values.js";

/**
 * @param {ToolResult} result
 * @returns {Reading}
 */
export function readResult(result) {
  /** @type {Part[]} */
  const parts = [];
  for (const block of Array.isArray(result.content) ? result.content : []) {
    if (block.type === "text" && block.text) {
      try {
        parts.push({ kind: "data", value: parseJson(block.text) });
      } catch {
        parts.push({ kind: "text", text: block.text });
      }
    } else if (block.data) parts.push({ kind: "media", mimeType: block.mimeType, base64: block.data });
  }
  if (!parts.length && isRecord(result.structuredContent))
    parts.push({ kind: "data", value: result.structuredContent });
  const [main] = parts;
  if (!main) return NOTHING;
  const data = main.kind === "data" ? main.value : "text" in main ? main.text : null;
  return { status: result.isError ? "error" : "ok", parts, data };
}
