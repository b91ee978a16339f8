// Reads HTML without a DOM. Only text and the addresses of links come out, so nothing in the source can run or load.

/** @import { Element, Node } from "./nodes.js" */
import { decodeEntities } from "./encodings.js";
import { checkbox, element } from "./nodes.js";

// A tag stops at the next "<", and a comment at the end of the text, so that no text takes more than linear time.
const TAG = /<(\/?)([a-z][\w:-]*)([\s/](?:[^<>"]|"[^"<]*"){0,5000})?>/gi;
const TOKEN = new RegExp(String.raw`${TAG.source}|<!\[CDATA\[([^]*?)(?:]]>|$)|<!--[^]*?(?:-->|$)|<[!?][^<>]*>`, "gi");
const INLINE = /^(?:[abisu]|em|strong|mark|span|code|del|ins|strike|su[bp]|small|font|kbd|tt|abbr|cite|time)$/;
const BLOCK =
  /^(?:p|div|h[1-6]|[uod]l|li|d[td]|pre|blockquote|table|t[rdh]|section|article|header|footer|main|nav|aside|figure|figcaption|caption|center|details|summary|address|html)$/;
const OTHER = /^(?:body|t(?:head|body|foot)|colgroup|label|button|form|picture|video|audio|q|big|var|samp)$|[:-]/;
const VOID = /^(?:br|hr|img|meta|link|input|col|wbr|source|base|area)$/;
const UNSEEN = /^(?:script|style|head|title|template|svg|noscript|iframe|object|select|xml|ac:parameter|ac:task-id)$/;
const HIDDEN_STYLE = /(?:^|[\s;])(?:display: ?none|visibility: ?hidden|(?:max-height|opacity): ?0(?:px)?(?![.\w]))/i;
const MAX_DEPTH = 100;

/** @type {Record<string, string>} */
const SYNONYMS = {
  strong: "b",
  em: "i",
  del: "s",
  strike: "s",
  kbd: "code",
  tt: "code",
  th: "td",
  mark: "b",
  "ac:plain-text-body": "pre",
  "ac:task": "li",
};

/**
 * The names of the elements that the text closes.
 * @param {string} text
 */
const closedIn = (text) => new Set(text.match(/(?<=<\/)[\w:-]+(?=\s*>)/g)?.map((name) => name.toLowerCase()));

/** @param {string} name */
const isKnown = (name) => [INLINE, BLOCK, OTHER, UNSEEN].some((names) => names.test(name));

/**
 * Whether the tags in a text are its markup. They are not in XML, or in a sentence that is about a tag.
 * @param {string} text
 */
export function isHtml(text) {
  if (/^\s*<(?:!doctype html|html[\s>])/i.test(text)) return true;
  const [first] = text.matchAll(TAG);
  const closed = [...closedIn(text)];
  if (!first || !closed.every(isKnown) || /<\?|<%|<\/[A-Z][a-z]/.test(text)) return false;
  const before = text.slice(0, first.index);
  const isBlock = (/** @type {string} */ name) => BLOCK.test(name);
  const hasBlocks = closed.some(isBlock);
  // Some sites separate paragraphs by a lone <p> or <br>.
  const hasBreaks = /[^\s"'`(]<(?:br ?\/?|p)>(?![,.;)>])|<br ?\/?>(?:\r?\n|<)/i.test(text);
  if (hasBlocks && (!before.trim() || !/ $/.test(before) || !isBlock(first[2].toLowerCase()))) return true;
  return hasBreaks || (!hasBlocks && closed.some((name) => INLINE.test(name)) && /[^>]<\//.test(text));
}

/** @type {(attributes: string, name: string) => string | undefined} */
function attributeOf(attributes, name) {
  for (const [, key, double, single, bare] of attributes.matchAll(/([\w:-]+)(?:=(?:"([^"]*)"|'([^']*)'|(\S*)))?/g))
    if (key.toLowerCase() === name) return decodeEntities(double ?? single ?? bare ?? "");
  return undefined;
}

/**
 * What an element shows besides its children: an image's description, a task's box, or the name of what it refers to.
 * @type {(tag: string, attribute: (name: string) => string | undefined) => string | undefined}
 */
function labelOf(tag, attribute) {
  if (tag === "input") return attribute("type") === "checkbox" ? checkbox(attribute("checked") !== undefined) : "";
  return tag === "img" ? attribute("alt") : (attribute("ri:content-title") ?? attribute("ri:filename"));
}

/**
 * @param {string} html
 * @returns {Node[]}
 */
export function parseHtml(html) {
  const closed = closedIn(html);
  // A text with inline tags alone, such as a search's excerpt, keeps its own line breaks.
  const keepsLines = !/<br/i.test(html) && ![...closed].some((name) => BLOCK.test(name));
  /** @type {(Element & {name?: string})[]} */
  const open = [element("")];
  /** @param {Node} node */
  const add = (node) => open[open.length - 1].children.push(node);
  /** @param {string} text */
  function addText(text) {
    /** @param {string} space Outside every element, a blank line still ends a paragraph. */
    const collapse = (space) => (open.length < 2 && space.split("\n").length > 2 ? "\n\n" : " ");
    const isAsWritten = keepsLines || open.some(({ tag }) => tag === "pre");
    if (text) add(decodeEntities(isAsWritten ? text : text.replace(/[ \t\r\n]+/g, collapse)));
  }

  let end = 0;
  for (const token of html.matchAll(TOKEN)) {
    const [source, slash, spelled = "", attributes = "", data] = token;
    const name = spelled.toLowerCase();
    const isEmpty = VOID.test(name) || attributes.endsWith("/");
    const isMarkup = isEmpty || closed.has(name) || !name || BLOCK.test(spelled) || attributes.includes("=");
    // What is never closed, such as the <String> of List<String>, is text.
    if (token.index < end || !isMarkup) continue;
    addText(html.slice(end, token.index));
    end = token.index + source.length;
    if (data) add(data);
    if (!name) continue;
    if (/^(?:script|style)$/.test(name) && !slash) {
      const closing = new RegExp(`</${name}[^<>]*>|$`, "gi");
      closing.lastIndex = end;
      closing.test(html);
      end = closing.lastIndex;
      continue;
    }
    // An item or a cell ends the one before it, but not one in an outer list or table.
    const endsSibling = !slash && /^(?:p|li|t[rdh]|d[td])$/.test(name);
    const at = open.findLastIndex((each) => each.name === name || (endsSibling && /^(?:.l|table)$/.test(each.tag)));
    if ((slash || endsSibling) && open[at]?.name === name) open.length = at;
    if (slash) continue;

    /** @param {string} key */
    const attribute = (key) => (attributes.toLowerCase().includes(key) ? attributeOf(attributes, key) : undefined);
    const tag = Object.hasOwn(SYNONYMS, name) ? SYNONYMS[name] : name;
    const node = element(
      tag,
      [labelOf(tag, attribute) ?? (tag === "time" && isEmpty ? attribute("datetime") : "") ?? ""],
      {
        url: attribute("href"),
        start: Number(attribute("start")) || undefined,
        isHeader: name === "th",
      },
    );
    const isHidden =
      UNSEEN.test(name) || attribute("hidden") !== undefined || HIDDEN_STYLE.test(attribute("style") ?? "");
    if (!isHidden) add(node);
    if (!isEmpty && open.length < MAX_DEPTH) open.push(Object.assign(node, { name }));
  }
  addText(html.slice(end));
  return open[0].children;
}

/** @param {string} tag */
export const isBlockTag = (tag) => BLOCK.test(tag) || tag === "hr" || tag === "markdown";
