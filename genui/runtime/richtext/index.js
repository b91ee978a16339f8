// Turns HTML, entities, chat markup, editors' documents and mail bodies into readable text.
// The value itself never changes, so Raw and the exports still have it as it arrived.

/** @import { Node } from "./nodes.js" */
import { shorten } from "../format.js";
import { parseJson } from "../readers/values.js";
import { isChatMarkup, NUMBERED_MENTION, parseChat, withoutNumberedMentions } from "./chat.js";
import { decodeEntities, decodeWords } from "./encodings.js";
import { isHtml, parseHtml } from "./html.js";
import { hasMailBody, parseMail } from "./mail.js";
import { stripMarkdown } from "./marks.js";
import { element } from "./nodes.js";
import { isTree, parseTree } from "./trees.js";
import { isWikiMarkup, wikiToMarkdown } from "./wiki.js";
import { write } from "./write.js";

/** @typedef {(() => Node[]) | undefined} Parser Recognising a value is cheap, so reading it is a separate step. */

const MARKDOWN =
  /^ {0,3}(?:#{1,6} \S|```|[-*] \S.*\n {0,8}[-*] )|\*\*[^\s*][^*\n]{0,200}\*\*|\]\([^\s()]{1,500}\)|`[^`\n]{1,200}`/m;
const CODE = /^\s*(?:\{\s*"|\[\s*[{"])|(?:[=(+] ?["'`]|(?:=>?|return) \(?)<\w|(?:[)'"];|\) ?\{)\r?$/m;
/** A code fence, a comment, or the lines from a tag to the next blank line. Each may run to the end of the text. */
const HTML_BLOCK =
  /^ *(```|~~~)[^]*?(?:^ *\1|(?![^]))|^(<!--)[^]*?(?:-->|(?![^]))|^<\/?(?:details|summary|p|div|[uo]l|li|h\d|table|blockquote|picture|img|br)(?:(?: [^<>]*=[^<>]*| ?\/?)>)(?! \w)[^]*?(?=\n\r?\n|\n#|\n```|(?![^]))/gm;
/** A record with any other key says more than its text, and so is data. */
const WRAPPER_KEY =
  /^(?:rendered|raw|html|text|plain(?:_?text)?|markdown|markup|value|processed|format|type|content(?:_?type)?|representation|storage|view|atlas_doc_format|protected|block_version|emoji|verbatim|embeddedContent|_expandable|root|json|ops)$/i;

/** @type {(text: string) => Parser} */
function parserForText(text) {
  if (isWikiMarkup(text)) return () => [element("markdown", [wikiToMarkdown(text)])];
  if (text.includes("@@@endhl@@@")) return () => [decodeEntities(text.replace(/@@@(?:end)?hl@@@/g, ""))];
  if (!/[<&]|=\?/.test(text)) return undefined;
  // A page that is written for a model may have its Markdown inside tags of its own.
  const [, content] =
    (text.includes("\n</content>") && /\n<content>\n([^]*)\n<\/content>\n<\/\w+>\s*$/.exec(text)) || [];
  if (content) return () => [element("markdown", [content])];
  if (NUMBERED_MENTION.test(text)) return () => [element("markdown", [withoutNumberedMentions(text)])];
  // Markdown may open with a comment and close with a tag.
  const isEnclosed =
    /^\s*<(?!!--[^>]*>\s*[^\s<])/.test(text) &&
    text.trimEnd().endsWith(">") &&
    !/\n\n(?:#+ |```|\*\*|[-*] )/.test(text);
  if (isEnclosed && isHtml(text)) return () => parseHtml(text);
  if (isChatMarkup(text) && !/\]\(|^#+ /m.test(text)) return () => parseChat(text);
  if (MARKDOWN.test(text) || CODE.test(text)) return undefined;
  if (isHtml(text)) return () => parseHtml(text);
  // Text that has a bare ampersand or a tag was never escaped, so an entity in it is meant as written.
  const decoded = /&(?!#?\w{1,10};)|<[\w/]/.test(text) ? decodeWords(text) : decodeEntities(decodeWords(text));
  return decoded === text ? undefined : () => [decoded];
}

/**
 * A record that only holds one text, perhaps in several formats.
 * @type {(record: any) => Parser}
 */
function parserForWrapper(record) {
  const { rendered, processed, html, markdown, text, raw, value, content, type, representation } = record;
  // A property of a page has its spans under the name of its type.
  if (/^(?:title|rich_text)$/.test(type) && Object.keys(record).length <= 3) return parserFor(record[type]);
  if (!Object.keys(record).every((key) => WRAPPER_KEY.test(key))) return undefined;
  /** @type {(source: unknown, parse: (text: string) => Node[]) => Parser} */
  const read = (source, parse) => (typeof source === "string" ? () => parse(source) : undefined);
  const format = String(record.contentType ?? record.content_type ?? representation ?? type).toLowerCase();
  const inner = record.storage ?? record.view ?? record.atlas_doc_format ?? record.root ?? record.json ?? record.ops;
  if (inner && typeof inner === "object") return parserFor(inner);
  if (format === "atlas_doc_format") return parserFor(parsedOrNull(value));
  if (format === "mrkdwn") return read(text, parseChat);
  if (format === "plain_text" || (format === "text" && !type)) return read(content ?? text, (words) => [words]);
  if (/^(?:html|storage|\w*view)$/.test(format)) return read(content ?? value, parseHtml);
  const other = markdown ?? text ?? raw ?? record.plain ?? record.plaintext ?? record.plain_text ?? record.plainText;
  if (typeof html !== "string" || other === undefined) return read(rendered ?? processed, parseHtml);
  return (
    read(markdown, (source) => [element("markdown", [source])]) ??
    read(html || null, parseHtml) ??
    read(other, (words) => [words])
  );
}

/** @param {string} json */
function parsedOrNull(json) {
  try {
    return parseJson(json);
  } catch {
    return null;
  }
}

/** @type {(value: unknown) => Parser} */
function parserFor(value) {
  if (typeof value === "string") return parserForText(value);
  if (!value || typeof value !== "object") return undefined;
  if (isTree(value)) return () => parseTree(value);
  const mail = Array.isArray(value)
    ? {
        mimeType: value.length === 2 && !value[1]?.filename ? "multipart/alternative" : "multipart/mixed",
        parts: value.slice(0, 100),
      }
    : value;
  if (hasMailBody(mail)) return () => parseMail(mail);
  return Array.isArray(value) ? undefined : parserForWrapper(value);
}

/**
 * Whether a value must be shown as text, and not as its source or as nested data. Markdown is not rich text.
 * A mail's top part is rich text, and also holds the mail's `headers`, which its text leaves out.
 * @param {unknown} value
 */
export const isRichText = (value) => parserFor(value) !== undefined;

/**
 * Markdown in which the source's own characters are escaped, or null if the value is not rich text.
 * @param {unknown} value
 */
export function toMarkdown(value) {
  const parse = parserFor(value);
  return parse ? write(parse(), false) : null;
}

/**
 * The words of rich text. Any other string stays as it is, and any other list or record has no words.
 * @param {unknown} value
 */
export function toPlainText(value) {
  const parse = parserFor(value);
  return parse ? write(parse(), true) : typeof value === "object" ? "" : String(value ?? "");
}

/**
 * Markdown in which each paragraph that starts with a tag, such as <details> or <img>, is Markdown too. A tag in the
 * middle of a sentence stays text.
 * @param {string} markdown
 */
export const withoutHtmlBlocks = (markdown) =>
  markdown.replace(HTML_BLOCK, (block, fence, comment) => {
    if (fence || (comment && !block.endsWith("-->"))) return block;
    // A picture becomes Markdown's own, so that a link to it remains.
    const [, address] = /^<img[^<>]* src="(https:[^\s"()]+)"[^<>]*>$/.exec(block.trim()) ?? [];
    const text = write(parseHtml(block), false);
    return address ? `![${text || "Image"}](${address})` : text;
  });

/**
 * The heading that a text opens with, and the rest of the text. Without a heading, the rest is the value itself.
 * @template Text
 * @param {Text} value
 * @returns {{heading?: string, rest: Text | string}}
 */
export function splitHeading(value) {
  const markdown = toMarkdown(value) ?? (typeof value === "string" ? value : "");
  const [line, words] = /^\s*#{1,3} (.*)\s*/.exec(markdown) ?? [];
  return line ? { heading: stripMarkdown(words), rest: markdown.slice(line.length) } : { rest: value };
}

/**
 * The start of a text on one line, without the marks of Markdown either.
 * @param {unknown} value
 * @param {number} [maxLength] An ellipsis follows, if there is more.
 */
export function excerptOf(value, maxLength = 240) {
  const isSource = typeof value === "string" && !isRichText(value);
  // Long addresses can make up most of a source.
  const text = isSource
    ? stripMarkdown(withoutHtmlBlocks(value.slice(0, maxLength * 4 + 4000)))
    : toPlainText(value).replace(/^ *- /gm, "");
  return shorten(text.replace(/\s+/g, " ").trim(), maxLength);
}
