/** @import { Piece, Reader } from "./types.js" */

const OPENING = /^[ \t]{0,20}<([\w-]{0,40}(?:untrusted|insecure|unsafe)[\w-]{0,80})(?: [^<>\n]{0,200})?>/gim;

/**
 * Data between tags that warn a model not to obey it. The tags, and the lines that explain them, are the wrapper.
 * @type {Reader}
 */
export function readWarningWrappers(text, context) {
  /** @type {Piece[][]} */
  const found = [];
  const names = new Set();
  /** @param {string} outside */
  const withoutWarnings = (outside) =>
    outside
      .split("\n")
      .filter((line) => !names.has(/<\/?([\w-]{1,130})>/.exec(line)?.[1]))
      .join("\n");
  let unclaimed = 0;
  for (const opening of text.matchAll(OPENING)) {
    if (opening.index < unclaimed) continue;
    const start = opening.index + opening[0].length;
    const closing = `</${opening[1]}>`;
    const end = text.indexOf(closing, start);
    if (end < 0) break;
    names.add(opening[1]);
    found.push([withoutWarnings(text.slice(unclaimed, opening.index))], context.read(text.slice(start, end)));
    unclaimed = end + closing.length;
  }
  return found.length ? [...found.flat(), withoutWarnings(text.slice(unclaimed))] : null;
}
