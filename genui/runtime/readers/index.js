/** @import { Part, Reading, ToolResult, Value } from "./types.js" */
import { createTextReader, joinItems, MAX_TEXT_LENGTH, readBlock, readData, textOf } from "./content.js";
import { isSame, mayBeRounded, mergeCopy, mergeItems, restates } from "./copies.js";
import { MAX_ITEMS_LENGTH } from "./items.js";
import { dataPart } from "./lines.js";
import { hasHeadings, toProse } from "./prose.js";
import { unwrap } from "./shapes.js";
import { judgeStatus } from "./status.js";
import { isRecord, isRows } from "./values.js";

const MAX_PARTS = 500;

/**
 * Everything that a tool's result holds, as parts that a view can show.
 * @param {ToolResult} result
 * @param {boolean} [asWritten] Leaves items in Markdown or in blocks of text as they are, for a spec that expects that.
 * @returns {Reading}
 */
export function readResult(result, asWritten = false) {
  const { content, structuredContent = null, isError } = isRecord(result) ? result : {};
  const structured = unwrap(structuredContent);
  const blocks = (content == null ? [] : [content].flat()).filter(
    (block) => !isLongCopy(textOf(block), [structured, structuredContent]),
  );
  const texts = blocks.flatMap((block) => textOf(block) ?? []);
  const isOnlyContent = structured === null || repeatsContent(structuredContent, blocks, texts);
  // Beside structured content, items in the text would only be a second copy.
  const findsItems = isOnlyContent && !asWritten;
  const read = createTextReader(isError === true, findsItems);
  const readings = blocks.map((block) => readBlock(block, read));

  let parts;
  let main;
  if (isOnlyContent) parts = (findsItems && readAsOneList(texts, readings, read)) || joinItems(readings);
  else if (typeof structured === "string") parts = withoutRepeats(joinItems(readings), read(structured));
  else ({ parts, main } = withStructured(structured, readings, texts));

  const opening = texts[0] ?? (typeof structured === "string" ? structured : "");
  const status = isError === true ? "error" : judgeStatus(parts, opening);
  const data = main === undefined ? mainOf(parts) : main;
  if (parts.length > MAX_PARTS) {
    const text = `This result has ${parts.length} parts, so only the first ${MAX_PARTS} are shown.`;
    parts = [/** @type {Part} */ ({ kind: "note", text }), ...parts.slice(0, MAX_PARTS)];
  }
  const hasItems = [...readings.flat(), ...parts].some((part) => "isItems" in part);
  return { status, parts, data, ...(hasItems && { asWritten: readResult(result, true) }) };
}

/**
 * Whether a text that is too long to read only repeats the structured content, whose rows its excerpt would bury.
 * @type {(text: string | undefined, values: Value[]) => boolean}
 */
function isLongCopy(text = "", values) {
  if (text.length <= MAX_TEXT_LENGTH) return false;
  try {
    const compact = JSON.stringify(JSON.parse(text));
    return values.some((value) => JSON.stringify(value) === compact);
  } catch {
    return false;
  }
}

/**
 * Blocks that are each only text may together be a list, with a block for each item.
 * @type {(texts: string[], readings: Part[][], read: (text: string) => Part[]) => Part[] | false}
 */
function readAsOneList(texts, readings, read) {
  // One stray line can keep a block from being read as a record, which would split the records around it.
  const kinds = readings
    .flat()
    .map((part) =>
      part.kind === "data" && isRecord(part.value) ? "r" : /^(?:text|markdown)$/.test(part.kind) ? "p" : "x",
    );
  const mayBeItems =
    !kinds.includes("x") &&
    (!kinds.includes("r") || /rp+r/.test(kinds.join(""))) &&
    !texts.some((text) => /^\s*[[{]/.test(text) && kinds.includes("r"));
  if (!mayBeItems || texts.length < 2 || texts.length < readings.length || texts.join().length > MAX_ITEMS_LENGTH)
    return false;
  // A block of one line needs a bullet to be an item, unless it is a sentence.
  const parts = read(texts.map((text) => (/\n|[.:]$|^(?:[-*•#]|\d+\.)/.test(text) ? text : `- ${text}`)).join("\n\n"));
  return parts.some((part) => part.kind === "data" && isRows(part.value) && part.value.length > 1) && parts;
}

/**
 * Whether the structured content is only a wrapper around the text or the blocks themselves.
 * @param {Value} structured
 * @param {Value[]} blocks
 * @param {string[]} texts
 */
function repeatsContent(structured, blocks, texts) {
  const [inner, other] = isRecord(structured) ? Object.values(structured) : [structured];
  if (!blocks.length || other !== undefined) return false;
  if (inner === undefined || inner === texts.join("\n")) return true;
  /** @type {(block: Value) => Value | undefined} */
  const payloadOf = (block) => (isRecord(block) && block.type ? (block.text ?? block.data ?? block.uri) : undefined);
  const payloads = blocks.map(payloadOf);
  return (
    Array.isArray(inner) &&
    inner.length === blocks.length &&
    inner.every((block, index) => payloads[index] !== undefined && payloadOf(block) === payloads[index])
  );
}

/**
 * @param {Part[]} parts
 * @param {Part[]} more
 */
function withoutRepeats(parts, more) {
  return isSame(parts, more) ? parts : [...parts, ...more];
}

/**
 * Adds the structured content to the parts, in the place of its copy if the text has one.
 * @param {Value} structured
 * @param {Part[][]} readings The parts of each block.
 * @param {string[]} texts
 * @returns {{parts: Part[], main?: Value}}
 */
function withStructured(structured, readings, texts) {
  const [own, ...excerpt] = readData(structured);
  if (own.kind !== "data") return { parts: [...joinItems(readings), own, ...excerpt] };
  const { value } = own;
  const listed = texts.length === readings.length ? mergeItems(value, texts) : undefined;
  if (listed !== undefined) return { parts: [dataPart(listed)], main: listed };

  const parts = joinItems(
    readings.map((reading, index) =>
      texts.length === readings.length && restates(texts[index], value)
        ? [{ ...toProse(texts[index], hasHeadings(texts[index])), isRestatement: true }]
        : reading,
    ),
  );
  let main = value;
  const home = parts.slice(0, 10).findIndex((part) => {
    const merged = part.kind === "data" ? mergeCopy(value, part.value) : undefined;
    main = merged ?? value;
    return merged !== undefined;
  });
  if (home >= 0) return { parts: parts.with(home, dataPart(main)), main };
  parts.push(own);
  if (mayBeRounded(value)) parts.push({ kind: "note", text: "The host may have rounded the longest numbers here." });
  return { parts, main };
}

/**
 * The longest table, else the first other data, else the text.
 * @param {Part[]} parts
 * @returns {Value}
 */
function mainOf(parts) {
  const values = parts.flatMap((part) => (part.kind === "data" ? [part.value] : []));
  if (values.length) return values.filter(isRows).sort((a, b) => b.length - a.length)[0] ?? values[0];
  const logged = parts.find((part) => part.kind === "log");
  if (logged) return logged.entries;
  return parts.flatMap((part) => ("text" in part && part.kind !== "note" ? part.text : [])).join("\n\n") || null;
}
