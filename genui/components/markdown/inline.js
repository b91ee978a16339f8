/** @import { Child } from "../../runtime/dom.js" */
/** @import { Host } from "../../runtime/hosts/types.js" */
import { h } from "../../runtime/dom.js";
import { emojiFor } from "../../runtime/richtext/emoji.js";
import { decodeEntities } from "../../runtime/richtext/encodings.js";
import { MAX_SPAN_DEPTH, SPAN } from "../../runtime/richtext/marks.js";
import { link, withLinks } from "../../runtime/ui/link.js";
import { picture } from "../../runtime/ui/picture.js";

/**
 * Emphasis, code and links. HTML stays text, but for entities and a search's highlights.
 * @param {string} text
 * @param {Host} host
 * @returns {Child[]}
 */
export function renderInline(text, host, depth = 0) {
  /** @type {Child[]} */
  const pieces = [];
  let end = 0;
  for (const match of depth < MAX_SPAN_DEPTH ? text.matchAll(SPAN) : []) {
    pieces.push(text.slice(end, match.index), renderSpan(match.groups ?? {}, host, depth + 1));
    end = match.index + match[0].length;
  }
  return [...pieces, text.slice(end)];
}

/** @type {(groups: Record<string, string>, host: Host, depth: number) => Child} */
function renderSpan(
  { escaped, code, bang, label, url, address, bare, note, marks, inner, highlight, entity, emoji },
  host,
  depth,
) {
  if (emoji) return emojiFor(emoji);
  if (escaped || note) return escaped ?? note;
  if (entity) return decodeEntities(entity);
  if (highlight) return h("strong", {}, renderInline(highlight, host, depth));
  if (code) return h("code", {}, code);
  if (address || bare) return h("span", {}, withLinks(address ?? bare, host));
  if (bang) return picture(url, label, host);
  // Only the empty comment that parts two spans is left without a group.
  if (!marks && url === undefined) return "";
  // A link within a link's label is only text.
  if (!marks) return link(url, label ? renderInline(label, {}, depth) : url, host);
  const content = renderInline(inner, host, depth);
  if (marks.length === 3) return h("strong", {}, h("em", {}, content));
  return h(marks === "~~" ? "s" : marks.length === 2 ? "strong" : "em", {}, content);
}
