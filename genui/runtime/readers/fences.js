/** @import { Part, Reader } from "./types.js" */
import { claimLines, endOfRun } from "./lines.js";

const MAY_HOLD_DATA = /^(?:|json\w*|ndjson|geojson|[ct]sv|ya?ml|te?xt|plain\w*|log|table)$/;

/**
 * Fenced blocks. One that holds data gives it; in a document that only cites it, it stays part of the Markdown.
 * @type {Reader}
 */
export function readFences(text, context) {
  return claimLines(text, (lines, start) => {
    const [, fence, language] = /^(`{3,9}|~{3,9}) ?([\w+#-]*)/.exec(lines[start]) ?? [];
    if (!fence || lines[start].includes(fence[0], fence.length)) return null;
    const close = endOfRun(lines, start + 1, (line) => !line.startsWith(fence) || /[^`~\s]/.test(line));
    const body = lines.slice(start + 1, close).join("\n");
    const source = lines.slice(start, close + 1).join("\n");
    /** @returns {Part[]} */
    const read = () => {
      if (/^(?:diff|patch)$/.test(language)) return [{ kind: "diff", text: body }];
      if (!context.standsOut(source)) return [{ kind: "markdown", text: source }];
      if (/^(?:md|markdown)$/.test(language)) return context.read(body);
      const parts = MAY_HOLD_DATA.test(language.toLowerCase()) ? context.read(body) : [];
      if (parts.some(({ kind }) => ["data", "log", "diff", "note"].includes(kind))) return parts;
      return [{ kind: "code", text: body, ...(language && { language }) }];
    };
    return { end: close + 1, pieces: read() };
  });
}
