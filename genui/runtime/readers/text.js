/** @import { Context, Part, Piece, Reader } from "./types.js" */
import { readAlignedColumns } from "./aligned.js";
import { readRepeatedBlocks } from "./blocks.js";
import { readDelimited } from "./delimited.js";
import { readDiffs } from "./diff.js";
import { parseWhole, readEmbeddedData } from "./embedded.js";
import { readFences } from "./fences.js";
import { readIndented } from "./indented.js";
import { readItems } from "./items.js";
import { byParagraph, dataPart, isBlank } from "./lines.js";
import { readDrawnTree, readListing, readNames } from "./listing.js";
import { readLog } from "./log.js";
import { readMarkup } from "./markup.js";
import { readFieldLine, readFieldLines, readFieldRuns, readPairs } from "./pairs.js";
import { readPatternedLines } from "./patterns.js";
import { readPlaces } from "./places.js";
import { hasHeadings, readCode, toProse } from "./prose.js";
import { readRuledTables } from "./ruled.js";
import { reshape, unwrap } from "./shapes.js";
import { readToon } from "./toon.js";
import { LimitError } from "./values.js";
import { readWarningWrappers } from "./wrappers.js";

const MAX_LAYERS = 4;
const MAX_PIECES = 200;
const EXCERPT_LENGTH = 20_000;
const SHARE_THAT_STANDS_OUT = 0.3;
// eslint-disable-next-line no-control-regex
const TERMINAL_COLOR = /\x1b\[[\d;]{0,30}m/g;

/** @type {(reader: Reader) => Reader} */
const ifItStandsOut = (reader) => (text, context) => (context.standsOut(text) ? reader(text, context) : null);

/**
 * Each reader gets what those above it left, so formats with the surest signs come first.
 * @type {Reader[]}
 */
const READERS = [
  readWarningWrappers,
  readFences,
  readDiffs,
  readMarkup,
  readPlaces,
  readLog,
  readRuledTables,
  readToon,
  ifItStandsOut(readDelimited),
  byParagraph([readPairs, readFieldLines, readPatternedLines]),
  ifItStandsOut(readFieldLine),
  ifItStandsOut(readIndented),
  ifItStandsOut(readCode),
  readRepeatedBlocks,
  readEmbeddedData,
  byParagraph([readLog, readDrawnTree, readDelimited, readIndented, readAlignedColumns]),
  readFieldRuns,
  ifItStandsOut(readListing),
];

/**
 * The parts that a text holds, in order.
 * @param {string} text
 * @param {number} [layer] How many wrappers, fences and quotes lie around it.
 * @param {boolean} [findsItems] Whether to look for items in Markdown and in blocks of text. A body has none.
 * @returns {Part[]}
 */
export function readText(text, layer = 0, findsItems = false) {
  if (isBlank(text)) return [];
  if (layer > MAX_LAYERS) return [{ kind: "text", text }];
  try {
    return findParts(
      text
        .replace(/^\ufeff/, "")
        .replace(/\r\n?/g, "\n")
        .replace(TERMINAL_COLOR, ""),
      layer,
      findsItems,
    );
  } catch (error) {
    if (error instanceof LimitError) return excerpt(text, error.message);
    throw error;
  }
}

/**
 * A note on the limit that a text is past, and the start of the text.
 * @param {string} text
 * @param {string} reason
 * @returns {Part[]}
 */
export function excerpt(text, reason) {
  const outcome = text.length > EXCERPT_LENGTH ? "only the start of its text is shown" : "it is shown as text";
  return [
    { kind: "note", text: `${reason}, so ${outcome}.` },
    { kind: "text", text: text.slice(0, EXCERPT_LENGTH).replace(/[\ud800-\udbff]$/, "") },
  ];
}

/**
 * @param {string} text
 * @param {number} layer
 * @param {boolean} findsItems
 * @returns {Part[]}
 */
function findParts(text, layer, findsItems) {
  const trimmed = text.trim();
  const whole = unwrap(parseWhole(trimmed) ?? unquote(trimmed));
  if (typeof whole === "string") return readText(whole, layer + 1, findsItems);
  if (whole !== undefined) return [dataPart(reshape(whole))];
  const [prefix, mimeType] = /^data:((?:image|audio)\/[\w.+-]+);base64,(?=[\w+/=]+$)/.exec(trimmed) ?? [];
  if (prefix) return [{ kind: "media", mimeType, base64: trimmed.slice(prefix.length) }];
  const [, png, jpeg] = /^(?:(iVBORw0KGgo)|(\/9j\/))[\w+/=]{60,}$/.exec(trimmed) ?? [];
  if (png || jpeg) return [{ kind: "media", mimeType: png ? "image/png" : "image/jpeg", base64: trimmed }];
  if (/^https?:\/\/\S+$/.test(trimmed)) return [{ kind: "link", uri: trimmed }];
  const names = readNames(trimmed);
  if (names) return [dataPart(names)];

  const isDocument = hasHeadings(text);
  // A table under a lone title is the answer, however small. In a document with sections, it may be an aside.
  const hasSections = /^#{2,6} \S/m.test(text);
  /** @type {Context} */
  const context = {
    standsOut: (source) => !hasSections || source.length >= text.length * SHARE_THAT_STANDS_OUT,
    read: (inner) => readText(inner, layer + 1),
  };
  /** @type {Piece[]} */
  let pieces = [text];
  for (const reader of READERS) {
    pieces = pieces.flatMap(
      (piece) => (typeof piece === "string" && !isBlank(piece) && reader(piece, context)) || [piece],
    );
  }
  const parts = joinMarkdown(pieces.map((piece) => (typeof piece === "string" ? toProse(piece, isDocument) : piece)));
  const best = (findsItems && readItems(text, parts)) || parts;
  return best.length > MAX_PIECES ? [toProse(text, isDocument)] : best.flatMap(finish);
}

/**
 * The text inside a JSON string, which servers send when they serialize a result twice.
 * @param {string} text
 */
function unquote(text) {
  const list = text[0] === '"' && /\\|^"[[{]/.test(text) && parseWhole(`[${text}]`);
  return Array.isArray(list) && list.length === 1 ? list[0] : undefined;
}

/** @param {Part[]} parts */
function joinMarkdown(parts) {
  /** @type {Part[]} */
  const joined = [];
  for (const part of parts) {
    const last = joined.at(-1);
    if (part.kind === "markdown" && last?.kind === "markdown") last.text += `\n${part.text}`;
    else joined.push(part);
  }
  return joined;
}

/**
 * @param {Part} part
 * @returns {Part[]}
 */
function finish(part) {
  if (part.kind === "data") return [{ ...part, value: reshape(part.value) }];
  if (part.kind !== "text" && part.kind !== "markdown" && part.kind !== "code") return [part];
  const margin = part.text.lastIndexOf("\n", part.text.search(/\S/)) + 1;
  return isBlank(part.text) ? [] : [{ ...part, text: part.text.slice(margin).trimEnd() }];
}
