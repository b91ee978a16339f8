/** @import { Fields, Part, Value, Widget } from "./types.js" */
import { fromBase64 } from "../richtext/encodings.js";
import { dataPart } from "./lines.js";
import { hasHeadings, toProse } from "./prose.js";
import { reshape } from "./shapes.js";
import { excerpt, readText } from "./text.js";
import { LimitError, isRecord, keysOf } from "./values.js";

/** How many characters of a result's text are read. */
export const MAX_TEXT_LENGTH = 5_000_000;
const TEXT_TYPE = /^text\/|json$|yaml$|[/+]xml$/;

/**
 * Reads the texts of one result, up to a limit on their total length.
 * @param {boolean} isError An error's colons and commas are punctuation, so only JSON is looked for in it.
 * @param {boolean} findsItems
 * @returns {(text: string) => Part[]}
 */
export function createTextReader(isError, findsItems) {
  let length = 0;
  return (text) => {
    length += text.length;
    if (length > MAX_TEXT_LENGTH) return excerpt(text, "This result is longer than 5 million characters");
    return isError && !/[[{]\s*["']/.test(text)
      ? [toProse(text, hasHeadings(text))]
      : readText(text, 0, findsItems && !isError);
  };
}

/**
 * The text of a text block.
 * @param {Value} block
 */
export function textOf(block) {
  return isRecord(block) && block.type === "text" && typeof block.text === "string" ? block.text : undefined;
}

/**
 * The parts of one content block. A block of an unknown kind is shown as the data that it is.
 * @param {Value} block
 * @param {(text: string) => Part[]} read
 * @returns {Part[]}
 */
export function readBlock(block, read) {
  const text = typeof block === "string" ? block : textOf(block);
  if (text !== undefined) return read(text);
  if (!isRecord(block)) return block == null ? [] : readData(block);
  const { mimeType = "", data, uri } = stringsOf(block, ["mimeType", "data", "uri"]);
  if (data && (block.type === "image" || block.type === "audio")) return [{ kind: "media", mimeType, base64: data }];
  if (uri && block.type === "resource_link") {
    const { title, ...details } = stringsOf(block, ["title", "name", "description", "mimeType"]);
    return [{ kind: "link", uri, ...details, ...(title && { name: title }) }];
  }
  return (isRecord(block.resource) && readResource(block.resource, read)) || readData(block);
}

/**
 * @param {Value} value
 * @returns {Part[]}
 */
export function readData(value) {
  try {
    return [dataPart(reshape(value))];
  } catch (error) {
    if (error instanceof LimitError) return excerpt(sketch(value), error.message);
    throw error;
  }
}

/**
 * The JSON of a value's outer levels.
 * @param {Value} value
 */
function sketch(value) {
  const depths = new Map();
  return JSON.stringify(value, function (_, member) {
    const depth = (depths.get(this) ?? 0) + 1;
    if (typeof member === "object") depths.set(member, depth);
    return depth > 100 ? "…" : typeof member === "bigint" ? String(member) : member;
  });
}

/**
 * @param {Fields} resource
 * @param {(text: string) => Part[]} read
 * @returns {Part[] | null}
 */
function readResource(resource, read) {
  const { uri, mimeType = "", text, blob } = stringsOf(resource, ["uri", "mimeType", "text", "blob"]);
  const source =
    text ?? (blob && TEXT_TYPE.test(mimeType) && !mimeType.startsWith("image/") ? decode(blob) : undefined);
  // A dialect that carries the view inside the result has put it there.
  if (uri?.startsWith("ui://genui/")) return [];
  if (source && uri?.startsWith("ui://") && /^text\/html(?:; *charset=.*)?$/.test(mimeType)) {
    return [
      { kind: "note", text: "This result has a widget, which is not run here.", widget: widgetOf(source, resource) },
    ];
  }
  if (source !== undefined) {
    return [
      ...read(source),
      ...(uri ? [/** @type {const} */ ({ kind: "link", uri, ...(mimeType && { mimeType }) })] : []),
    ];
  }
  return blob === undefined
    ? null
    : [{ kind: "media", mimeType, base64: blob, ...(uri && { name: uri.split("/").at(-1) }) }];
}

/** @type {(html: string, resource: any) => Widget} */
const widgetOf = (html, { _meta: meta }) => ({
  html,
  renderData: meta?.["mcpui.dev/ui-initial-render-data"],
  height: meta?.["mcpui.dev/ui-preferred-frame-size"]?.[1],
});

/** @param {string} base64 UTF-8 text, or else nothing comes back. */
function decode(base64) {
  try {
    return decodeURIComponent(escape(fromBase64(base64)));
  } catch {
    return undefined;
  }
}

/**
 * @param {Fields} record
 * @param {string[]} keys
 * @returns {Partial<Record<string, string>>}
 */
function stringsOf(record, keys) {
  return Object.fromEntries(keys.flatMap((key) => (typeof record[key] === "string" ? [[key, record[key]]] : [])));
}

/**
 * Servers that return a list often send a block for each item. Neighbours that are like records become one table.
 * @param {Part[][]} blocks
 * @returns {Part[]}
 */
export function joinItems(blocks) {
  const names = blocks.map(([part, other]) => (part?.kind === "text" && !other ? part.text : "\n"));
  const isName = (/** @type {string} */ name) => name.length < 200 && !/\n|[.:!?]$/.test(name);
  if (names.length > 2 && names.every(isName)) return [dataPart(names)];

  /** @type {(Part[] | {rows: Fields[], first: Part})[]} */
  const runs = [];
  for (const parts of blocks) {
    const [part, other] = parts;
    const last = runs.at(-1);
    if (other || part?.kind !== "data" || !isRecord(part.value)) runs.push(parts);
    else if (last && "rows" in last && keysOf(part.value).some((key) => Object.hasOwn(last.rows[0], key))) {
      last.rows.push(part.value);
    } else runs.push({ rows: [part.value], first: part });
  }
  return runs.flatMap((run) => (!("rows" in run) ? run : run.rows.length > 1 ? readData(run.rows) : run.first));
}
