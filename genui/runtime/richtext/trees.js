// Reads the JSON documents of rich-text editors. They differ mostly in their names for the same things, so one walk
// reads them all, and a node of an unknown type still shows its text.

/** @import { Element, Node } from "./nodes.js" */
import { parseChat } from "./chat.js";
import { checkbox, element, textIn } from "./nodes.js";

/**
 * The element for a type of node or mark, whose name is in lower case and has no separators. The first match counts.
 * @type {[RegExp, string][]}
 */
const TAGS = [
  [/^(?:strong|bold)$/, "b"],
  [/^(?:em|italic|emphasis)$/, "i"],
  [/^strike/, "s"],
  [/^(?:hard|line)?break$/, "br"],
  [/^(?:hr|divider|(?:horizontal)?rule)$/, "hr"],
  [/^code(?:block)?$|preformatted/, "pre"],
  [/quote|^panel|^callout/, "blockquote"],
  [/item$|^todo$|^li$/, "li"],
  [/list$|^[uo]l$/, "ul"],
  [/^table$/, "table"],
  [/^tablerow|^tr$/, "tr"],
  [/^table[ch]|^t[dh]$/, "td"],
  [/^head|^h\d/, "h"],
  [/^p$|paragraph|section|^normal|block|expand|toggle|^context|^media[sg]|^child|bookmark|codeline/, "p"],
];
/** The marks that the bits of a number stand for, from the lowest. */
const FORMAT_BITS = ["bold", "italic", "strike", "", "code"];

/** @type {(value: any) => any[]} */
const listOf = (value) => (Array.isArray(value) ? value : []);

/** @type {(...values: unknown[]) => string | undefined} */
const firstText = (...values) =>
  /** @type {string | undefined} */ (values.find((each) => each && typeof each === "string"));

/** @param {string} type */
const tagFor = (type) => TAGS.find(([names]) => names.test(type))?.[1] ?? "";

/** @type {(node: any) => boolean} */
const isLeaf = (node) => typeof (node?.text ?? (node?.type === "text" ? node.value : null)) === "string";

/** @type {(node: any) => boolean} */
const isBlock = (node) =>
  node?.object === "block" ||
  node?.type === "rich_text" ||
  (node?._type === "block" && Array.isArray(node.children)) ||
  (node?.type === "section" && node.text?.type === "mrkdwn") ||
  (/^(?:p|paragraph|heading.*)$/.test(node?.type) && listOf(node.children ?? node.content).some(isLeaf));

/**
 * Whether a value is an editor's document, a list of its blocks, or a list of its spans.
 * @type {(value: any) => boolean}
 */
export function isTree(value) {
  if (Array.isArray(value)) {
    const start = value.slice(0, 20);
    const areSpans = start.every((span) => typeof span?.plain_text === "string" && span.type);
    const areTyped = start.every((node) => node?.type ?? node?._type);
    return start.length > 0 && (areSpans || isDelta(start) || (areTyped && start.some(isBlock)));
  }
  if (value.type === "root") return listOf(value.children).some(isBlock);
  return (
    ((value.type === "doc" || value.nodeType === "document") && Array.isArray(value.content)) ||
    (value.type === "rich_text" && Array.isArray(value.elements))
  );
}

/** @type {(steps: any[]) => boolean} */
const isDelta = (steps) =>
  steps.some((step) => typeof step?.insert === "string") &&
  steps.every((step) => step?.insert && Object.keys(step).length === (step.attributes ? 2 : 1));

/**
 * Wraps text in its marks, which are a list of names or records, flags, or the bits of a number.
 * @type {(text: Node, node: any, definitions?: any[]) => Node}
 */
function withMarks(text, node, definitions = []) {
  const flags = { ...node, ...node.annotations, ...node.attributes, ...(node.style?.length ? {} : node.style) };
  const marks = [
    ...listOf(node.marks).map((mark) => definitions.find((each) => each?._key === mark) ?? mark),
    ...Object.keys(flags).filter((key) => flags[key] === true),
    ...FORMAT_BITS.filter((_, bit) => typeof node.format === "number" && (node.format >> bit) & 1),
    { href: flags.link },
  ];
  return marks.slice(0, 20).reduce((inner, mark) => {
    const [name, url] = [String(mark?.type ?? mark), firstText(mark?.attrs?.href, mark?.href)];
    const tag = url ? "a" : name === "code" ? name : tagFor(name);
    return /^(?:.|code)$/.test(tag) ? element(tag, [inner], { url }) : inner;
  }, text);
}

/**
 * The words for a node that has no text of its own, such as a mention, an emoji, a date or a picture.
 * @type {(type: string, facts: any) => string}
 */
function labelFor(type, facts) {
  const name = firstText(facts.text, facts.label, facts.name, facts.user_id, facts.channel_id, facts.range, facts.id);
  if (/^(?:mention|user|broadcast|channel)$/.test(type))
    return (name ?? "").replace(/^@?/, type[0] === "c" ? "#" : "@");
  if (type === "emoji") {
    const codes = /^[\da-f]{4,5}(?:-[\da-f]{4,5}){0,9}$/.exec(facts.unicode)?.[0].split("-");
    if (codes) return String.fromCodePoint(...codes.map((code) => parseInt(code, 16)));
    return firstText(facts.text, facts.shortName) ?? (name ? `:${name}:` : "");
  }
  const day = type === "date" && new Date(Number(facts.timestamp)).toJSON()?.slice(0, 10);
  const label = firstText(facts.text, facts.alt, facts.altText, facts.alt_text, facts.title, facts.expression);
  return (
    firstText(day, label, facts.code, facts.url) ??
    (/^(?:image|media|file|video|embedded.*)$/.test(type) ? "[Attachment]" : "")
  );
}

/** @type {(node: any, definitions?: any[]) => Node} */
function convert(node, definitions) {
  if (Array.isArray(node))
    return element(
      "",
      node.map((each) => convert(each, definitions)),
    );
  if (!node || typeof node !== "object") return firstText(node) ?? "";
  if (node.type === "mrkdwn") return element("", parseChat(String(node.text)));
  const spelled =
    firstText(node.listItem && "li", node._type && node.style, node.nodeType, node.type, node._type) ?? "";
  const type = spelled.toLowerCase().replace(/[-_]/g, "");
  // A node's settings are beside its type, in a record of them, or under the name of its type.
  const own = node.object === "block" ? node[spelled] : undefined;
  const facts = { ...node, ...node.data, ...node.attrs, ...own };
  const url = firstText(facts.href, facts.url, facts.uri, facts.fields?.url, facts.external?.url);
  const text = firstText(node.plain_text, node.text, node.value, node.text?.content);
  const lists = [
    facts.rich_text ?? facts.caption ?? facts.content ?? facts.elements,
    listOf(facts.cells).map((children) => ({ type: "td", children })),
    typeof node.text === "object" && [node.text],
    listOf(facts.fields).map((field) => ({ type: "p", children: [field] })),
    facts.children,
  ];
  const inner = text ? [] : lists.flatMap(listOf).map((child) => convert(child, listOf(node.markDefs).slice(0, 200)));
  const children = inner.length ? inner : [withMarks(text ?? labelFor(type, facts), node, definitions)];
  let tag = tagFor(type);
  if (tag === "h") tag += Math.min(Number(/\d/.exec(type + facts.tag + facts.level)?.[0]) || 2, 6);
  if (/expand/.test(type) && inner.length) children.unshift(element("h4", [firstText(facts.title) ?? ""]));
  if (tag === "li" && (typeof facts.checked === "boolean" || type === "taskitem")) {
    const [first] = children;
    const holder = typeof first === "object" && first.tag === "p" ? first.children : children;
    holder.unshift(checkbox(facts.checked || facts.state === "DONE"));
  }
  const isNumbered = /\b(?:ordered|number|ol\b)/.test(
    [type, facts.listType, facts.listItem, facts.style, facts.format].join(),
  );
  return element(tag, url ? [element("a", children, { url })] : children, {
    language: firstText(facts.language),
    start: isNumbered ? Number(facts.order ?? facts.start) || 1 : undefined,
    indent: node.listItem ? node.level - 1 : type === "richtextlist" ? node.indent : 0,
    isHeader: true,
  });
}

/**
 * A delta is a list of insertions, in which each line break carries the format of the line before it.
 * @type {(steps: any[]) => Node[]}
 */
function parseDelta(steps) {
  /** @type {Element[]} */
  const lines = [];
  /** @type {Node[]} */
  let line = [];
  for (const step of steps) {
    const { header, list, blockquote, indent, "code-block": isCode } = step?.attributes ?? {};
    const [type = "", facts] = Object.entries(typeof step?.insert === "object" ? { ...step.insert } : {})[0] ?? [];
    const text = type ? labelFor(type, { text: facts?.value }) : String(step?.insert ?? "");
    text.split("\n").forEach((piece, index) => {
      if (index) {
        const tag = header ? `h${header}` : list ? "li" : blockquote ? "blockquote" : isCode ? "pre" : "p";
        if (/checked/.test(list)) line.unshift(checkbox(list === "checked"));
        const last = lines.at(-1);
        if (isCode && last?.tag === tag) last.children.push("\n", line.map(textIn).join(""));
        else lines.push(element(tag, line, { start: list === "ordered" ? 1 : undefined, indent }));
        line = [];
      }
      if (piece) line.push(withMarks(piece, step));
    });
  }
  return [...lines, ...line];
}

/** @type {(value: any) => Node[]} */
export const parseTree = (value) =>
  Array.isArray(value) && isDelta(value.slice(0, 20)) ? parseDelta(value) : [convert(value)];
