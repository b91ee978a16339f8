/** @import { Entry, Fields, Value } from "./types.js" */

/** How deeply data may nest. */
export const MAX_DEPTH = 64;

/** Data is past a limit. The message says which, in words for the user. */
export class LimitError extends Error {}

/**
 * JavaScript lists integer-like keys first, so a record that has any keeps its order here.
 * @type {WeakMap<object, string[]>}
 */
const sourceOrder = new WeakMap();

/**
 * For a record or list, the numerals of those members that lost digits by being parsed.
 * @type {WeakMap<object, Map<string, string>>}
 */
const spellings = new WeakMap();

// Zeros at the end, but for the ".0" that marks a float, or more digits than a double holds.
const LOSSY_NUMERAL = String.raw`-?(?:\d+\.\d+0|(?=\d+\.)[0.]*[1-9][\d.]{18,})`;
const LOSES_DIGITS = new RegExp(`^${LOSSY_NUMERAL}$`);
const JSON_LOSES_DIGITS = new RegExp(String.raw`[:,[]\s*${LOSSY_NUMERAL}\s*[,\]}]`);

/**
 * @param {unknown} value
 * @returns {value is Fields}
 */
export function isRecord(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * Whether this is a table: one or more records.
 * @param {unknown} value
 * @returns {value is Fields[]}
 */
export function isRows(value) {
  return Array.isArray(value) && value.length > 0 && value.every(isRecord);
}

/** Where one record is wanted, a list's only row stands for the list. @param {Value} data */
export const onlyRowOf = (data) => (Array.isArray(data) && data.length === 1 ? data[0] : data);

/** @param {unknown} value */
export function isScalar(value) {
  return typeof value !== "object" || value === null;
}

/**
 * A record's keys, in the order of its source.
 * @param {Fields} record
 */
export function keysOf(record) {
  return sourceOrder.get(record)?.slice() ?? Object.keys(record);
}

/**
 * A record's entries, in order. `toRecord` takes them back with the spellings of their numbers.
 * @param {Fields} record
 * @returns {Entry[]}
 */
export function entriesOf(record) {
  const spelled = spellings.get(record);
  return keysOf(record).map((key) => (spelled?.has(key) ? [key, record[key], spelled.get(key)] : [key, record[key]]));
}

/**
 * Every key of any row, in order of first appearance.
 * @param {Fields[]} rows
 * @returns {string[]}
 */
export function columnsOf(rows) {
  const columns = new Set();
  for (const row of rows) for (const key of keysOf(row)) columns.add(key);
  return [...columns];
}

/**
 * Makes repeated names distinct: "id", "id (2)".
 * @param {string[]} names
 */
export function distinctNames(names) {
  const taken = new Set(names);
  if (taken.size === names.length) return names;
  const counts = new Map();
  return names.map((name) => {
    let count = (counts.get(name) ?? 0) + 1;
    while (count > 1 && taken.has(`${name} (${count})`)) count++;
    counts.set(name, count);
    return count > 1 ? `${name} (${count})` : name;
  });
}

/**
 * Rows from a header and the cells below it. Every column survives, in order, whatever its name.
 * @param {string[]} header
 * @param {Value[][]} grid
 * @returns {Fields[]}
 */
export function toRows(header, grid) {
  const keys = distinctNames(header);
  const reorders = keys.some((key) => key[0] <= "9");
  return grid.map((cells) => {
    // Unlike assignment, this takes "__proto__" as an ordinary key.
    const row = Object.fromEntries(keys.map((key, index) => [key, cells[index] ?? null]));
    if (reorders) sourceOrder.set(row, keys);
    spellings.get(cells)?.forEach((numeral, index) => keepSpelling(row, keys[Number(index)], numeral));
    return row;
  });
}

/** @param {Entry[]} entries */
export function toRecord(entries) {
  const cells = entries.map((entry) => entry[1]);
  const keys = distinctNames(entries.map((entry) => entry[0]));
  const [record] = toRows(keys, [cells]);
  entries.forEach((entry, index) => keepSpelling(record, keys[index], entry[2]));
  return record;
}

/**
 * The value of a numeral: a bigint for a large integer, and the text itself where a double would change what it says.
 * @param {string} numeral
 */
export function exactNumber(numeral) {
  const number = Number(numeral);
  if (Math.abs(number) < 1e13) return number;
  if (/^[-+]?\d+$/.test(numeral)) {
    if (Number.isSafeInteger(number)) return number;
    return numeral.length <= 400 ? BigInt(numeral) : numeral;
  }
  const isExact = /e/i.test(numeral) ? Number.isFinite(number) : String(number) === numeral.replace(/\.0+$/, "");
  return isExact ? number : numeral;
}

/**
 * A value to calculate with. Database drivers send decimals as text, so a plain numeral counts.
 * @param {Value | undefined} value
 * @returns {number | null}
 */
export function toNumber(value) {
  const isNumeric =
    typeof value === "string"
      ? /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]\d+)?$/.test(value)
      : typeof value === "number" || typeof value === "bigint";
  return isNumeric && Number.isFinite(Number(value)) ? Number(value) : null;
}

/**
 * A value as plain text: nothing for null, and JSON for a list or record.
 * @param {Value | undefined} value
 */
export function toText(value) {
  if (value == null) return "";
  return typeof value === "object" ? toJson(value) : String(value);
}

/**
 * Like JSON.stringify, but it writes bigints and keeps the order of keys.
 * @param {unknown} value
 * @param {number} [indent]
 * @returns {string}
 */
export function toJson(value, indent = 0) {
  const step = " ".repeat(indent);
  const colon = indent ? ": " : ":";
  /** @type {(item: unknown, margin: string) => string} */
  const write = (item, margin) => {
    if (typeof item === "bigint") return String(item);
    if (!Array.isArray(item) && !isRecord(item)) return JSON.stringify(item) ?? "null";
    const inner = margin + step;
    const [open, close] = Array.isArray(item) ? "[]" : "{}";
    const members = Array.isArray(item)
      ? item.map((member) => write(member, inner))
      : entriesOf(item).flatMap(([key, member]) =>
          member === undefined ? [] : JSON.stringify(key) + colon + write(member, inner),
        );
    return members.length ? open + inner + members.join("," + inner) + margin + close : open + close;
  };
  return write(value, indent ? "\n" : "");
}

/**
 * Like JSON.parse, but large integers, the spellings of numbers, the order of keys and repeated keys all survive.
 * @param {string} text
 * @returns {Value}
 * @throws {SyntaxError | LimitError}
 */
export function parseJson(text) {
  const value = JSON.parse(text);
  const members = text.split(/"\s*:/).length - 1;
  return countPlainMembers(value, 0) === members && !JSON_LOSES_DIGITS.test(text) ? value : parseExactly(text);
}

/**
 * How many record members the value holds, or NaN if JSON.parse may have rounded or reordered any.
 * @param {Value} value
 * @param {number} depth
 * @returns {number}
 */
function countPlainMembers(value, depth) {
  if (typeof value === "number") return Math.abs(value) < 1e13 ? 0 : NaN;
  if (typeof value !== "object" || value === null) return 0;
  checkDepth(depth);
  let count = 0;
  if (Array.isArray(value)) for (const item of value) count += countPlainMembers(item, depth + 1);
  else for (const key in value) count += (key[0] <= "9" ? NaN : 1) + countPlainMembers(value[key], depth + 1);
  return count;
}

/** @param {string} text Valid JSON. */
function parseExactly(text) {
  const tokens = /[[\]{}"]|[^\s,:[\]{}"]+/g;
  const next = () => /** @type {RegExpExecArray} */ (tokens.exec(text))[0];
  /** @type {(token: string, depth: number) => Value} */
  const read = (token, depth) => {
    if (token === '"') {
      const start = tokens.lastIndex - 1;
      tokens.lastIndex = closingQuote(text, start) + 1;
      return JSON.parse(text.slice(start, tokens.lastIndex));
    }
    if (token !== "[" && token !== "{") return token[0] > "9" ? JSON.parse(token) : exactNumber(token);
    checkDepth(depth);
    /** @type {any[]} */
    const items = [];
    for (let first = next(); first !== "]" && first !== "}"; first = next()) {
      const item = read(first, depth + 1);
      if (token === "[") keepSpelling(items, items.push(item) - 1, first);
      else {
        const second = next();
        items.push([item, read(second, depth + 1), second]);
      }
    }
    return token === "[" ? items : toRecord(items);
  };
  return read(next(), 0);
}

/**
 * Where the string that opens at `start` closes, or -1.
 * @param {string} text
 * @param {number} start
 */
export function closingQuote(text, start) {
  let end = start;
  for (let isEscaped = true; isEscaped;) {
    end = text.indexOf(text[start], end + 1);
    isEscaped = false;
    for (let index = end - 1; text[index] === "\\"; index--) isEscaped = !isEscaped;
  }
  return end;
}

/** @param {number} depth How many lists and records lie around the one that opens here. */
export function checkDepth(depth) {
  if (depth >= MAX_DEPTH) throw new LimitError(`This data is nested more than ${MAX_DEPTH} levels deep`);
}

/**
 * What a JSON pointer (RFC 6901) names, or undefined. In a list of pairs, a step may be a name in place of a position.
 * @param {Value | undefined} value
 * @param {string} pointer
 * @returns {Value | undefined}
 */
export function resolvePointer(value, pointer) {
  if (pointer && pointer[0] !== "/") return undefined;
  for (const step of pointer.split("/").slice(1)) {
    const key = fromStep(step);
    if (Array.isArray(value)) value = /^(?:0|[1-9]\d*)$/.test(key) ? value[Number(key)] : valueOfPair(value, key);
    else value = isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  }
  return value;
}

/**
 * The name and value of an item in a list such as a mail's headers, or undefined if it is no such pair.
 * @param {Value} item
 * @returns {[string, Value] | undefined}
 */
export function pairOf(item) {
  if (!isRecord(item)) return undefined;
  const names = ["name", "Name", "key", "Key", "title", "/column/title", "/field/name", "id"].map((key) =>
    fieldOf(item, key),
  );
  const name = names.find((each) => typeof each === "string");
  const key = ["display_value", "text", "value", "Value"].find((each) => Object.hasOwn(item, each));
  return name !== undefined && key ? [name, item[key]] : undefined;
}

/** @type {(list: Value[], name: string) => Value | undefined} */
const valueOfPair = (list, name) =>
  list.map(pairOf).find((pair) => pair?.[0].toLowerCase() === name.toLowerCase())?.[1];

/**
 * A field of a row: a key, or else a JSON pointer into it.
 * @param {Value | undefined} row
 * @param {string} field
 */
export function fieldOf(row, field) {
  return isRecord(row) && Object.hasOwn(row, field) ? row[field] : resolvePointer(row, field || "/");
}

/**
 * The numeral that a field's number was written as, if parsing dropped some of its digits: "250.00", or "3.10".
 * It has a decimal point and no grouping, whatever the source had.
 * @param {Value | undefined} holder A record or a list.
 * @param {string | number} key A key or an index, or else a JSON pointer as for `fieldOf`.
 * @returns {string | undefined}
 */
export function spellingOf(holder, key) {
  if (typeof holder !== "object" || holder === null) return undefined;
  if (typeof key === "number" || key[0] !== "/" || Object.hasOwn(holder, key)) {
    return spellings.get(holder)?.get(String(key));
  }
  const last = key.lastIndexOf("/");
  const inner = resolvePointer(holder, key.slice(0, last));
  return isScalar(inner) ? undefined : spellings.get(Object(inner))?.get(fromStep(key.slice(last + 1)));
}

/**
 * Notes how a member of a record or list was written, if its number does not say as much.
 * @param {Fields | Value[]} holder
 * @param {string | number} key
 * @param {string | undefined} numeral
 */
export function keepSpelling(holder, key, numeral) {
  if (numeral === undefined || typeof (/** @type {any} */ (holder)[key]) !== "number") return;
  if (!LOSES_DIGITS.test(numeral)) return;
  spellings.set(holder, (spellings.get(holder) ?? new Map()).set(String(key), numeral));
}

/**
 * Like `list.map`, but the numbers keep their spellings.
 * @param {Value[]} list
 * @param {(item: Value) => Value} change It must leave numbers as they are.
 */
export function mapItems(list, change) {
  const changed = list.map(change);
  const spelled = spellings.get(list);
  if (spelled) spellings.set(changed, spelled);
  return changed;
}

/** @param {string} step */
const fromStep = (step) => step.replaceAll("~1", "/").replaceAll("~0", "~");

/** @param {string} key */
export const pointerTo = (key) => `/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`;

/**
 * The keys that a JSON pointer steps through.
 * @param {string} pointer
 */
export const stepsOf = (pointer) => pointer.split("/").slice(1).map(fromStep);
