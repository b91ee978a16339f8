/** @import { Piece, Value } from "./types.js" */
import { typedRecord } from "./cells.js";
import { parseWhole } from "./embedded.js";
import { dataPart, endOfRun, indentOf, isBlank, joined } from "./lines.js";
import { checkDepth, entriesOf, exactNumber, isRecord, isRows, isScalar, toNumber, toRecord } from "./values.js";

const FIELD =
  /^(\*\*)?((?:\p{Extended_Pictographic}\ufe0f? )?[\p{L}_$](?:[\p{L}\d_$./()%#@&'-]| (?! )){0,62}?)(?:\1 {0,30}:|:\1)(?:\s+|$)/u;
export const NEXT_FIELD = /(?:,|;| \|) (?=[A-Za-z][\w ]{0,30}: )/;
const ITEM = /^[-*•](?: +|$)/;
const NOT_INDENTED_DATA = Symbol();

/**
 * The name and value in "Name: value" or "**Name:** value". More than four words before a colon are a sentence.
 * @param {string} line Without its indent.
 * @returns {[string, string] | null}
 */
export function splitField(line) {
  const match = line.includes(":") ? FIELD.exec(line) : null;
  // In "shop (ID: 7)", the colon is the bracket's.
  return match && match[2].split(" ").length <= 4 && !/\([^)]*$/.test(match[2])
    ? [match[2], line.slice(match[0].length).trimEnd()]
    : null;
}

/**
 * The fields on a line. "Metric: visits, Period: monthly" has two, since each value is too brief to be a sentence.
 * @param {string} line Without its indent.
 * @returns {[string, string][]}
 */
export function splitFields(line) {
  const fields = line.split(NEXT_FIELD).map(splitField);
  const areBrief = fields.every((field) => field && /^[^"'([{]{1,40}$/.test(field[1]) && !/: |[.!?]$/.test(field[1]));
  return (areBrief ? fields : [splitField(line)]).filter((field) => field !== null);
}

/**
 * Lines of "name: value", flat or nested by indent, which covers the YAML that programs write.
 * @param {string} text
 * @returns {Piece[] | null}
 */
export function readIndented(text) {
  const lines = text.split("\n");
  const first = endOfRun(lines, 0, isBlank);
  const [top = "", second = ""] = lines.slice(first, first + 2);
  const field = splitField(top.trim());
  const isOpen = indentOf(second) > indentOf(top) || ITEM.test(second);
  const hasTitle = field ? !field[1] && !isOpen && /^\p{Lu}/u.test(top) : !ITEM.test(top.trim()) && top !== "---";
  const isUnderlined = !ITEM.test(top.trim()) && !field?.[1] && /^\s*-{4,}$/.test(second);
  const start = first + (isUnderlined ? 2 : Number(hasTitle));
  const body = lines.slice(start);
  const code = body.filter((line) => !/^\s*# /.test(line));
  const documents = code.join("\n").split(/^---$/m);
  const values = documents.filter((source) => !isBlank(source)).map((source) => parseIndented(source.split("\n")));
  // Under a title, rules part repeated blocks, which have their own reader.
  const value = values.length === 1 ? values[0] : start > first ? null : values;
  const isSubstantial =
    (isRecord(value) || isRows(value)) && countLeaves(value) > 1 && code.join("\n").trim().includes("\n");
  // A Markdown link would lose its meaning as a value.
  if (!isSubstantial || text.includes("](")) return null;
  const title = isUnderlined ? [top.trim()] : lines.slice(0, start);
  const hasComments = code.length < body.length || /^# /.test(top);
  // Data has no place for comments. Unless the names are a program's, they are headings.
  if (hasComments && /^[a-z][\w-]*:\n +[\w-]/m.test(text)) return [{ kind: "code", text, language: "yaml" }];
  return code.length < body.length ? null : [...joined(title), dataPart(value)];
}

/**
 * @param {Value} value
 * @returns {number}
 */
export function countLeaves(value) {
  if (isScalar(value)) return Number(value !== null);
  return Object.values(value ?? {}).reduce((/** @type {number} */ sum, item) => sum + countLeaves(item), 0);
}

/**
 * @param {string[]} lines
 * @returns {Value} Null if the lines are not indented data.
 */
function parseIndented(lines) {
  let at = 0;

  /** The indent of the next line that holds anything, or -1 at the end. */
  function nextIndent() {
    at = endOfRun(lines, at, isBlank);
    return at < lines.length ? indentOf(lines[at]) : -1;
  }

  /** @type {(depth: number) => Value} */
  function readBlock(depth) {
    checkDepth(depth);
    const indent = nextIndent();
    return ITEM.test(lines[at].slice(indent)) ? readList(indent, depth) : readFields(indent, depth);
  }

  /** @type {(indent: number, depth: number) => Value} */
  function readList(indent, depth) {
    const items = [];
    for (let marker; nextIndent() === indent && (marker = ITEM.exec(lines[at].slice(indent)));) {
      const rest = lines[at].slice(indent + marker[0].length);
      const opensBlock = splitField(rest) || ITEM.test(rest);
      if (opensBlock) lines[at] = rest.padStart(lines[at].length);
      items.push(opensBlock ? readBlock(depth + 1) : readValue(rest, indent, depth));
    }
    // Bullets that each name a different thing are one record, even if one among many names two.
    const fields = isRows(items) ? items.flatMap(entriesOf) : [];
    const areFields =
      items.length > 1 &&
      fields.length >= items.length &&
      fields.length <= items.length * 1.25 &&
      new Set(fields.map(([name]) => name)).size === fields.length;
    return areFields ? toRecord(fields) : items;
  }

  /** @type {(indent: number, depth: number) => Value} */
  function readFields(indent, depth) {
    const fields = new Map();
    while (nextIndent() === indent) {
      const onLine = splitFields(lines[at].slice(indent));
      const field = onLine.at(-1);
      if (!field || onLine.some(([name]) => fields.has(name))) throw NOT_INDENTED_DATA;
      for (const [name, value] of onLine) fields.set(name, readScalar(value));
      // A list may stand level with its name.
      const isList = !field[1] && lines[at + 1]?.slice(0, indent + 2) === "- ".padStart(indent + 2);
      fields.set(field[0], readValue(field[1], indent - Number(isList), depth));
    }
    return typedRecord([...fields]);
  }

  /** @type {(rest: string, indent: number, depth: number) => Value} */
  function readValue(rest, indent, depth) {
    at++;
    if (!rest) return nextIndent() > indent ? readBlock(depth + 1) : null;
    const more = lines.slice(at, (at = endOfRun(lines, at, (line) => isBlank(line) || indentOf(line) > indent)));
    if (/^[|>][-+]?$/.test(rest)) {
      const margin = more.reduce((least, line) => (isBlank(line) ? least : Math.min(least, indentOf(line))), Infinity);
      return more
        .map((line) => line.slice(margin))
        .join("\n")
        .trimEnd();
    }
    const folded = more.map((line) => line.trim()).filter(Boolean);
    if (/^["']/.test(rest) && folded.at(-1)?.endsWith(rest[0])) return readScalar(unfolded([rest, ...more]));
    // After a blank line comes a body, as a commit's message does after its date.
    const isBody = folded.length > 0 && isBlank(more[0]);
    if (isBody || folded.some((line) => splitField(line) || ITEM.test(line))) throw NOT_INDENTED_DATA;
    return readScalar([rest, ...folded].join(" "));
  }

  try {
    const value = readBlock(0);
    return nextIndent() < 0 ? value : null;
  } catch (error) {
    if (error === NOT_INDENTED_DATA) return null;
    throw error;
  }
}

/**
 * A quoted text that YAML has spread over lines. A blank line is a line break, and a backslash joins two lines.
 * @param {string[]} lines
 */
function unfolded(lines) {
  const text = lines
    .map((line) => line.trim())
    .join("\n")
    .trimEnd();
  const isEscaped = text[0] === '"';
  return (isEscaped ? text.replace(/\\\n(?:\\(?= ))?/g, "") : text).replace(
    /\n(\n*)/g,
    (_, breaks) => (isEscaped ? breaks.replaceAll("\n", "\\n") : breaks) || " ",
  );
}

/**
 * A value written on its own. A numeral that would not come back the same, such as 1.10, stays text.
 * @param {string} text
 * @returns {Value}
 */
export function readScalar(text) {
  if (/^(?:null|NULL|~)$/.test(text)) return null;
  if (/^(?:true|false)$/.test(text)) return text === "true";
  if (toNumber(text) !== null) return String(exactNumber(text)) === text ? exactNumber(text) : text;
  if (text[0] === "'" && /^'[^']*'$/.test(text.replaceAll("''", "") || "''"))
    return text.slice(1, -1).replaceAll("''", "'");
  const quoted = text[0] === '"' && parseWhole(`[${text}]`);
  if (Array.isArray(quoted) && quoted.length === 1) return quoted[0];
  return (/^[[{]/.test(text) ? parseWhole(text) : null) ?? text;
}
