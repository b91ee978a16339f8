// Writes nodes as Markdown, or as plain text with the same lines and no marks.

/** @import { Element, Node } from "./nodes.js" */
import { isBlockTag } from "./html.js";
import { stripMarkdown } from "./marks.js";
import { element, textIn } from "./nodes.js";

/** @typedef {{b?: boolean, i?: boolean, s?: boolean, code?: boolean, url?: string}} Style */

/** The markdown component looks no further than this for the end of a span. */
const MAX_SPAN = 500;
/** Mails pad their first line with characters that have no width. */
const PADDING = /(?:[\u034f\u00ad\u200b\u200c\ufeff][ \u00a0\u2007]?){2,}|[\u200b\ufeff]/g;
const SPECIAL = /[\\`*~[\]<]|(?<![a-z\d])_|_(?![a-z\d])|#(?!\w)|&(?=#?\w{1,10};)/gi;

/** @param {string} text */
const escapeMarks = (text) => text.replace(SPECIAL, "\\$&");

/** @type {(text: string, style: Style) => string} */
function styled(text, { b, i, s, code, url }) {
  const words = text.trim();
  // The component finds web addresses by itself, and a backslash would end one.
  const escaped = url
    ? escapeMarks(words)
    : words
        .split(/(https?:\/\/[^\s<>*`\\]+)/)
        .map((piece, index) => (index % 2 ? piece : escapeMarks(piece)))
        .join("");
  const marks = s ? "~~" : "*".repeat((b ? 2 : 0) + (i ? 1 : 0));
  let span = marks + escaped + marks;
  if (!words || escaped.length > MAX_SPAN || words.includes("\n")) span = escaped + (url && words ? ` <${url}>` : "");
  else if (url) span = `[${escaped}](${url})`;
  else if (code && !words.includes("`")) span = `\`${words}\``;
  return text.replace(words, () => span);
}

/**
 * An address that is safe to open, in a form that cannot end a Markdown link.
 * @param {string} [url]
 */
const addressOf = (url = "") =>
  /^(?:https?:\/\/|mailto:)/i.test(url.trim()) && url.length < 1500
    ? url.trim().replace(/[ \t\r\n()<>[\]|\\"]/g, (unsafe) => escape(unsafe))
    : undefined;

/** @type {(node: Node, tag: string) => Element[]} */
const findAll = (node, tag) =>
  typeof node === "string"
    ? []
    : node.children.flatMap((child) => (Object(child).tag === tag ? [Object(child)] : findAll(child, tag)));

/** @type {(text: string, first: string, others: string) => string} */
const indented = (text, first, others) => first + text.replaceAll("\n", `\n${others}`);

/**
 * @param {Node[]} nodes
 * @param {boolean} isPlain
 * @param {Style} [outerStyle]
 * @param {string} [gap] What separates the blocks.
 * @returns {string}
 */
export function write(nodes, isPlain, outerStyle = {}, gap = "\n\n") {
  /** @type {string[]} */
  const output = [];
  /** @type {{text: string, style: Style}[]} */
  let runs = [];
  /**
   * While items follow each other, the next number at each depth.
   * @type {number[]}
   */
  let numbers = [];
  let [followsItem, endsInSpace] = [false, false];

  /** @type {(text: string, isItem?: boolean) => void} */
  function addBlock(text, isItem) {
    if (!text) return;
    output.push(output.length ? (isItem && followsItem ? "\n" : gap) : "", text);
    followsItem = Boolean(isItem);
    if (!isItem) numbers = [];
  }

  function endParagraph() {
    const spans = runs.map(({ text, style }) => (isPlain ? text : styled(text, style)));
    // An empty comment keeps the marks of two neighbours from being read as one, or as part of a word.
    const joined = spans.map((span, index) =>
      !isPlain && /^(?:[*~`]{2}|!\[|\w\*[^*])/.test((spans[index - 1]?.at(-1) ?? " ") + span.slice(0, 2))
        ? `<!---->${span}`
        : span,
    );
    const lines = joined
      .join("")
      .split(/\r?\n/)
      .map((line) => line.trimEnd().replace(/^ (?! )/, ""));
    const text = lines
      .join("\n")
      .trim()
      .replace(/\n{3,}/g, "\n\n");
    addBlock(isPlain ? text : text.replace(/^([ \t]*)(\d{1,9}(?=[.)](?: |$))|(?=[-+>=|:]))/gm, "$1$2\\"));
    runs = [];
  }

  /** @type {(text: string, style: Style) => void} */
  function addText(text, style) {
    const last = runs.at(-1);
    const words = text.replace(PADDING, "").replace(/^ (?! )/, endsInSpace ? "" : " ");
    if (!words) return;
    endsInSpace = words.endsWith(" ");
    if (last && JSON.stringify(last.style) === JSON.stringify(style)) last.text += words;
    else runs.push({ text: words, style });
  }

  /** @type {(item: Element, style: Style) => void} */
  function addItem({ children, start, indent }, style) {
    const depth = Math.min(Math.max(Math.trunc(Number(indent)) || 0, 0), 8);
    numbers.length = depth + 1;
    const number = start && (numbers[depth] || start);
    numbers[depth] = number ? number + 1 : 0;
    const marker = "   ".repeat(depth) + (number ? `${number}. ` : "- ");
    const text = write(children, isPlain, style, "\n");
    addBlock(text && indented(text, marker, " ".repeat(marker.length)), true);
  }

  /**
   * A table that only lays out a page has uneven rows, one column, or blocks in its cells.
   * @type {(table: Element) => string | undefined}
   */
  function tableOf(table) {
    const rows = findAll(table, "tr").map((row) => findAll(row, "td"));
    const isGrid = rows.length > 1 && rows[0].length > 1 && rows.every(({ length }) => length === rows[0].length);
    if (!isGrid || findAll(table, "table").length) return undefined;
    const grid = rows.map((cells) => cells.map(({ children }) => write(children, isPlain)));
    if (!rows[0][0].isHeader && grid.flat().some((cell) => cell.includes("\n\n"))) return undefined;
    const lines = grid.map((cells) =>
      cells.map((cell) => cell.replace(/\s+/g, " ").replaceAll("|", isPlain ? "|" : "\\|")).join(" | "),
    );
    if (isPlain) return lines.join("\n");
    lines.splice(1, 0, rows[0].map(() => "---").join(" | "));
    return lines.map((line) => `| ${line} |`).join("\n");
  }

  /** @type {(node: Node, style: Style) => void} */
  function visit(node, style) {
    if (typeof node === "string") return addText(node, style);
    const { tag, children } = node;
    /** @param {Style} inner */
    const visitChildren = (inner) => children.forEach((child) => visit(child, inner));
    if (tag === "br") return addText("\n", {});
    if (style.url && !isBlockTag(tag)) return visitChildren(style);
    if (tag === "a") return visitChildren(addressOf(node.url) ? { url: addressOf(node.url) } : style);
    if (/^(?:[bis]|code)$/.test(tag)) return visitChildren({ ...style, [tag]: true });
    if (!isBlockTag(tag)) return visitChildren(style);
    // The cells of a row that is only layout share a line.
    if (tag === "td") return void (visitChildren(style), addText(" ", {}));

    endParagraph();
    const table = tag === "table" && tableOf(node);
    if (table) {
      findAll(node, "caption").forEach((caption) => visit(caption, style));
      addBlock(table);
    } else if (tag === "li") addItem(node, style);
    else if (tag === "ul" || tag === "ol") {
      if (!node.indent) numbers = [];
      const start = node.start ?? (tag === "ol" ? 1 : undefined);
      for (const child of children) {
        const inner = typeof child === "string" ? element("", [child]) : child;
        // Some editors put a nested list beside its item, and not inside it.
        if (/^[uo]l$/.test(inner.tag)) visit({ ...inner, indent: (node.indent || 0) + 1 }, style);
        else if (textIn(inner).trim())
          addItem({ ...inner, start, indent: node.indent, ...(inner.tag !== "li" && { children: [inner] }) }, style);
      }
    } else if (tag === "markdown") addBlock(isPlain ? stripMarkdown(textIn(node)) : textIn(node));
    else if (tag === "hr") addBlock(isPlain ? "" : "---");
    else if (tag === "pre") {
      const code = children
        .map((child) => textIn(child) + (Object(child).tag === "p" ? "\n" : ""))
        .join("")
        .replace(/^\r?\n/, "")
        .trimEnd();
      const fence = "`".repeat((code.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length + 1), 3));
      addBlock(isPlain || !code ? code : `${fence}${/^[\w+#-]*/.exec(node.language ?? "")}\n${code}\n${fence}`);
    } else if (!isPlain && /^h\d|^blockquote/.test(tag)) {
      const text = write(children, false, style);
      addBlock(
        text &&
          (tag[0] === "b" ? indented(text, "> ", "> ") : `${"#".repeat(Number(tag[1]))} ${text.replace(/\s+/g, " ")}`),
      );
    } else visitChildren(style);
    endParagraph();
  }

  nodes.forEach((node) => visit(node, outerStyle));
  endParagraph();
  return output.join("");
}
