/** @import { Value } from "./types.js" */
import {
  entriesOf,
  exactNumber,
  isRecord,
  isRows,
  isScalar,
  keysOf,
  spellingOf,
  toNumber,
  toRecord,
  toText,
} from "./values.js";

const MAX_MEMBERS_COMPARED = 50;
const ROWS_COMPARED = 3;

/**
 * Whether two values are the same data, allowing for a host that rounded the large integers in one.
 * @param {Value | undefined} a
 * @param {Value | undefined} b
 * @returns {boolean}
 */
export function isSame(a, b) {
  if (Array.isArray(a))
    return Array.isArray(b) && a.length === b.length && a.every((item, index) => isSame(item, b[index]));
  if (isRecord(a)) return isRecord(b) && Object.keys(a).length === Object.keys(b).length && isWithin(a, b);
  if (a === b) return true;
  const [rounded, exact] = typeof a === "number" ? [a, b] : [b, a];
  const isNumeral = typeof exact === "bigint" || typeof exact === "string";
  return typeof rounded === "number" && Math.abs(rounded) >= 1e13 && isNumeral && Number(exact) === rounded;
}

/** @type {(part: Value, whole: Value) => boolean} */
function isWithin(part, whole) {
  return isRecord(part) && isRecord(whole) && Object.keys(part).every((key) => isSame(part[key], whole[key]));
}

/**
 * One value that says all that the structured content and a copy from the text do, with the copy's exact numbers.
 * @param {Value} structured
 * @param {Value} copy
 * @returns {Value | undefined} Nothing, if they say different things.
 */
export function mergeCopy(structured, copy) {
  if (isSame(structured, copy) || isWithin(structured, copy)) return copy;
  if (Array.isArray(structured)) return isSame(structured, [copy]) ? [copy] : undefined;
  if (!isRecord(structured)) return undefined;
  const entries = entriesOf(structured);
  if (isRecord(copy) && isWithin(copy, structured)) {
    return toRecord(
      entries.map(([key, value]) =>
        Object.hasOwn(copy, key) ? [key, copy[key], spellingOf(copy, key)] : [key, value],
      ),
    );
  }
  const home = keysOf(structured)
    .slice(0, MAX_MEMBERS_COMPARED)
    .find((key) => isSame(structured[key], copy));
  return home === undefined ? undefined : toRecord(entries.map(([key, value]) => [key, key === home ? copy : value]));
}

/**
 * A plain value, or a list of them, with exact numbers, if the text gives the same in one block for each.
 * @param {Value} structured
 * @param {string[]} texts
 */
export function mergeItems(structured, texts) {
  const items = [structured].flat();
  const copies = texts.map((text, index) => {
    const item = items[index];
    if (typeof item === "number" && toNumber(text) !== null) return exactNumber(text);
    return isScalar(item) && toText(item) === text ? item : text;
  });
  if (!isSame(items, copies)) return undefined;
  return Array.isArray(structured) ? copies : copies[0];
}

/**
 * Whether prose lists the same things as the structured content, which servers do for hosts that show only text.
 * @type {(text: string, structured: Value) => boolean}
 */
export function restates(text, structured) {
  const rows = [structured, ...Object.values(isRecord(structured) ? structured : {})].find(isRows) ?? [];
  const titles = rows
    .slice(0, ROWS_COMPARED)
    .map(({ title, name, subject, summary, content }) => title ?? name ?? subject ?? summary ?? content);
  const isProse = !/^\s*(?:[{[]\s*["'{[]|```)|^\|/m.test(text);
  return (
    isProse &&
    titles.length > 0 &&
    titles.every((title) => typeof title === "string" && title.length > 2 && text.includes(title))
  );
}

/**
 * Whether it holds an integer that a JavaScript host may have rounded on the way.
 * @param {Value} value
 * @returns {boolean}
 */
export function mayBeRounded(value) {
  if (!isScalar(value)) return Object.values(value ?? {}).some(mayBeRounded);
  return typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER && Math.abs(value) < 2 ** 64;
}
