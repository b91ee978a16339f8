/** @import { Part, Reader } from "./types.js" */

const STATEMENT =
  /^(?:def \w+\(|class \w+[:( ]|import [\w{*"]|from \S+ import |(?:export|function|func|fn|package|public|private) \w|(?:const|let|var) \S+ =|return\b|#include|(?:if|for|while|with|elif) .*:$|[\w.]+ = \S)|[\w)\]'"];$|\) ?\{$/;

/** @param {string} text */
export const hasHeadings = (text) => /^#{1,6} \S/m.test(text);

/**
 * Whether the text holds Markdown's bold, links or code spans.
 * @param {string} text
 */
export const hasInlineMarkup = (text) =>
  /(?<![\w*/])\*\*[^\s*/][^*\n]{0,200}\*\*|\]\([^\s()]{1,500}\)|`[^`\n]{1,200}`/.test(text);

/**
 * Source code, whose comments would otherwise pass for headings and whose constants for data.
 * @type {Reader}
 */
export function readCode(text) {
  const lines = text.split("\n").flatMap((line) => line.trim() || []);
  const statements = lines.filter((line) => line.length < 300 && STATEMENT.test(line)).length;
  const isCode = text.startsWith("#!/") || (statements > 1 && statements * 5 >= lines.length && !/^##+ /m.test(text));
  return isCode ? [{ kind: "code", text }] : null;
}

/**
 * What no reader claimed: Markdown if it shows signs of that, else text.
 * @param {string} text
 * @param {boolean} isDocument Whether it is a piece of a Markdown document.
 * @returns {Part}
 */
export function toProse(text, isDocument) {
  const bullets = text.match(/^ {0,8}(?:[-*]|\d{1,3}\.) \S/gm) ?? [];
  const isMarkdown =
    isDocument ||
    bullets.length > 1 ||
    /:\n\n?[-*] \S/.test(text) ||
    hasInlineMarkup(text) ||
    /\S\n={3,}$|^\*\w[^*\n]+\*$/m.test(text);
  return { kind: isMarkdown ? "markdown" : "text", text };
}
