// Paging: works out the arguments of the next page, and joins pages into one reading.

/** @import { Part, Reading, ToolResult, Value } from "../readers/types.js" */
import * as WORDS from "../fields/vocabulary.js";
import { readResult } from "../readers/index.js";
import { entriesOf, isRecord, isScalar, resolvePointer, toJson, toNumber, toRecord } from "../readers/values.js";
import { markAsAskedFor } from "../ui/more.js";
import { identityOf } from "./rows.js";

/** @typedef {{argument: string, from?: string, step?: number}} More */
/** @typedef {{args: Record<string, unknown>, result: ToolResult}} Page */

/** Many servers cut a larger page down, so a shorter page than that need not be the last. */
const LARGEST_USUAL_PAGE = 100;

/**
 * Several pages as one reading, in which each list has the items of all of them.
 * @param {ToolResult[]} results
 * @returns {Reading}
 */
export function readPages(results) {
  const readings = results.map((result) => readResult(result));
  const joined = readings.reduce(joinReadings);
  if (!readings.some(({ asWritten }) => asWritten)) return joined;
  return { ...joined, asWritten: readings.map((each) => each.asWritten ?? each).reduce(joinReadings) };
}

/** @type {(all: Reading, page: Reading) => Reading} */
function joinReadings(all, page) {
  if (page.status === "empty")
    return isScalar(all.data) ? all : { ...all, ...withData(all, joinValues(all.data, page.data)) };
  if (all.status === "empty") return page;
  const isText = typeof all.data === "string" && typeof page.data === "string";
  const { data, parts } = withData(all, isText ? `${all.data}\n\n${page.data}` : joinValues(all.data, page.data));
  // Beside data, the text of each page says much the same, such as "Found 20 issues".
  const isNews = (/** @type {Part} */ part) => part.kind !== "data" && !parts.some((each) => isEqual(each, part));
  return { status: "ok", data, parts: [...parts, ...page.parts.filter(isNews)] };
}

/** @type {(a: unknown, b: unknown) => boolean} */
const isEqual = (a, b) => toJson(a) === toJson(b);

/** @type {(reading: Reading, data: Value) => {data: Value, parts: Part[]}} */
const withData = (reading, data) => ({
  data,
  parts: reading.parts.map((part) =>
    part.kind === "data" && part.value === reading.data ? { ...part, value: data } : part,
  ),
});

/**
 * Lists are appended, a count of a page's rows counts them all, and any other member, such as the cursor, is the later page's.
 * @type {(earlier: Value, later: Value) => Value}
 */
function joinValues(earlier, later) {
  if (Array.isArray(earlier)) {
    // A page of one item may have been read as that item.
    const items = Array.isArray(later) ? later : isRecord(later) && isRecord(earlier[0]) ? [later] : [];
    if (isEqual(earlier, items)) return earlier;
    // When rows are added between two calls, the end of one page comes again at the start of the next.
    const seen = new Set(earlier.filter(isRecord).map((row) => toJson(row)));
    const added = items.filter((item) => !seen.has(toJson(item)));
    added.filter(isRecord).forEach(markAsAskedFor);
    return [...earlier, ...added];
  }
  if (!isRecord(earlier)) return later;
  if (!isRecord(later)) return earlier;
  const kept = entriesOf(earlier).flatMap(([key, value]) => {
    if (Object.hasOwn(later, key)) return [/** @type {[string, Value]} */ ([key, joinValues(value, later[key])])];
    return WORDS.HAS_MORE.test(WORDS.wordsOf(key)) ? [] : [/** @type {[string, Value]} */ ([key, value])];
  });
  const members = [...kept, ...entriesOf(later).filter(([key]) => !Object.hasOwn(earlier, key))];
  /** @param {string} key */
  const countsItsPage = (key) =>
    !WORDS.PAGE_POSITION.test(WORDS.wordsOf(key)) &&
    [earlier, later].every((page) => typeof page[key] === "number" && page[key] === (rowsIn(page)?.length ?? 0));
  const count = rowsIn(toRecord(members))?.length;
  return toRecord(members.map(([key, value]) => [key, count && countsItsPage(key) ? count : value]));
}

/** The longest list that is not inside another. @type {(data: Value) => Value[] | undefined} */
function rowsIn(data) {
  if (Array.isArray(data)) return data;
  const lists = isRecord(data) ? Object.values(data).map(rowsIn) : [];
  return lists.filter((list) => list !== undefined).sort((a, b) => b.length - a.length)[0];
}

/** The members around the rows, by their words. @type {(data: Value) => [string, Value][]} */
const factsIn = (data) =>
  Object.entries(isRecord(data) ? data : {}).flatMap(([key, value]) =>
    isRecord(value) ? factsIn(value) : [[WORDS.wordsOf(key), value]],
  );

/**
 * The fields of an answer that only say where its page lies.
 * @type {(data: Value, cursor?: string) => string[]}
 */
export function pagingFieldsOf(data, cursor) {
  const patterns = [WORDS.HAS_MORE, WORDS.PAGE_POSITION, WORDS.TOTAL_ROWS];
  const keys = Object.keys(isRecord(data) ? data : {});
  return [
    ...keys.filter((key) => patterns.some((pattern) => pattern.test(WORDS.wordsOf(key)))),
    ...(cursor ? [cursor] : []),
  ];
}

/** @param {Value} data */
const saysItIsLast = (data) =>
  factsIn(data).some(([name, value]) =>
    WORDS.HAS_NEXT_PAGE.test(name) ? value === false : name === "is last" && value,
  );

/**
 * The arguments of the page after these, or undefined if there is none.
 * @param {Page[]} pages
 * @param {More} more
 * @param {Record<string, any>} schemas Of the tool's arguments, by name.
 * @returns {Record<string, unknown> | undefined}
 */
export function argumentsAfter(pages, more, schemas) {
  const { args, result } = pages[pages.length - 1];
  const { status, data } = readResult(result);
  if (status === "error" || saysItIsLast(data)) return undefined;
  const next = more.from === undefined ? nextNumber(pages, more, schemas) : resolvePointer(data, more.from);
  const isRepeat = pages.some((page) => String(page.args[more.argument]) === String(next));
  if (next == null || next === "" || next === false || isRepeat) return undefined;
  const { type } = schemas[more.argument] ?? {};
  const isNumeric = (type === "integer" || type === "number") && Number.isSafeInteger(toNumber(next));
  const isTextual = typeof next === "bigint" || (type === "string" && typeof next === "number");
  return { ...args, [more.argument]: isNumeric ? toNumber(next) : isTextual ? String(next) : next };
}

/** @type {(pages: Page[], more: More, schemas: Record<string, any>) => number | undefined} */
function nextNumber(pages, { argument, step = 1 }, schemas) {
  const { args } = pages[pages.length - 1];
  const readings = pages.map(({ result }) => readResult(result));
  const [last, before] = readings.toReversed();
  /** @param {string} name */
  const numberOf = (name) => toNumber(args[name] ?? schemas[name]?.default);
  const current = numberOf(argument) ?? (step === 1 ? 1 : 0);
  if (last.status === "empty" || (before && isEqual(before.data, last.data))) return undefined;
  const rows = rowsIn(last.data);
  if (!rows) return current + step;

  const sizes = [...Object.keys(args), ...Object.keys(schemas)].filter((name) =>
    WORDS.PAGE_SIZE.test(WORDS.wordsOf(name)),
  );
  const asked = sizes.map(numberOf).find((size) => size) ?? step;
  const fullPage = before ? (rowsIn(before.data)?.length ?? 0) : asked <= LARGEST_USUAL_PAGE ? asked : 0;
  const loaded = new Set(readings.flatMap(({ data }) => rowsIn(data) ?? []).map(identityOf)).size;
  const hasAll = factsIn(last.data).some(([name, value]) => WORDS.TOTAL_ROWS.test(name) && value === loaded);
  if (!rows.length || rows.length < fullPage || hasAll) return undefined;
  // An offset follows the rows that came, since a call may have asked for another page size than the spec expects.
  return current + (step === 1 ? 1 : rows.length);
}
