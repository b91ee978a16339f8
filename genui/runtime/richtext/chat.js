// Reads the markup of chat messages: <url|label>, <@U123|name>, *bold*, _italic_ and ~struck~.

/** @import { Node } from "./nodes.js" */
import { withEmoji } from "./emoji.js";
import { decodeEntities } from "./encodings.js";
import { element } from "./nodes.js";

const REFERENCE =
  /<(?:(?:https?|mailto):[^\s<>|]+\|[^<>]+|[@#][A-Z][A-Z\d]{2,}(?:\|[^<>]*)?|!(?:here|channel|everyone|\w+\^)[^<>]*)>/;
const SPAN =
  /```([^]*?)```|`([^`\n]+)`|<([@#!]|(?=https?:|mailto:))([^<>|]+)(?:\|([^<>]*))?>|(?<![\w*~])([*_~])(?![\s*_~])([^\n]{1,300}?)(?<!\s)\6(?!\w)/g;
/** Some chats write Markdown, with long numbers for people, roles, channels and their own emoji. */
export const NUMBERED_MENTION = /<(@[!&]?|#|a?(:\w+:))\d{15,20}>/;
/** @type {Record<string, string>} */
const MENTIONED = { "@&": "@role", "#": "#channel" };
/** @type {Record<string, string>} */
const TAGS = { "*": "b", _: "i", "~": "s" };

/** @param {string} text */
export const withoutNumberedMentions = (text) =>
  text.replace(new RegExp(NUMBERED_MENTION, "g"), (_, sigil, emoji) => emoji ?? MENTIONED[sigil] ?? "@user");

/** @param {string} text */
const readable = (text) => withEmoji(decodeEntities(text));

/**
 * Only a link or a mention tells this markup from Markdown.
 * @param {string} text
 */
export const isChatMarkup = (text) => REFERENCE.test(text);

/**
 * @param {string} text
 * @returns {Node[]}
 */
export function parseChat(text) {
  /** @type {Node[]} */
  const nodes = [];
  let end = 0;
  for (const match of text.matchAll(SPAN)) {
    const [source, block, code, sigil, target, label, mark, inner] = match;
    nodes.push(readable(text.slice(end, match.index)));
    end = match.index + source.length;
    const words = decodeEntities(block ?? code ?? (label || target) ?? "");
    if (mark) nodes.push(element(TAGS[mark], parseChat(inner)));
    else if (!target) nodes.push(element(code ? "code" : "pre", [words]));
    else if (!sigil) nodes.push(element("a", [words], { url: decodeEntities(target) }));
    else nodes.push(target.startsWith("date^") ? words : (sigil === "#" ? "#" : "@") + words.replace(/^@/, ""));
  }
  return [...nodes, readable(text.slice(end))];
}
