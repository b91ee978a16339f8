/** @import { Fields, Value } from "../readers/types.js" */
import { formatNumber } from "../format.js";
import { isRecord, isRows, toNumber } from "../readers/values.js";
import { describeFields } from "./describe.js";
import { groupOf, holderOf, keysLike } from "./groups.js";
import { combine } from "./totals.js";
import * as WORDS from "./vocabulary.js";

/** The list that each selection of rows was made from. @type {WeakMap<Value[], Value[]>} */
const wholes = new WeakMap();

/** Notes that these rows are those of a list that a filter kept. @type {(kept: Value[], whole: Value[]) => Value[]} */
export function markAsSelection(kept, whole) {
  wholes.set(kept, whole);
  return kept;
}

/**
 * Words for a figure that covers only one page of a longer list, or "" if nothing shows that there are more rows.
 * @param {Fields[]} rows
 */
export function pageRemark(rows) {
  const { total, hasMore } = pageOf(rows);
  const [whole, count] = [wholes.get(rows), formatNumber(rows.length)];
  const loaded = whole ? `of ${count} among the ${formatNumber(whole.length)} loaded` : `of the ${count} loaded`;
  return total ? `${loaded}, out of ${formatNumber(total)}` : hasMore ? `${loaded}; there are more` : "";
}

/**
 * What the envelope around some rows says of the longer list that they are one page of.
 * @param {Fields[]} rows
 * @returns {{total?: number, hasMore?: boolean}}
 */
export function pageOf(rows) {
  const whole = wholes.get(rows);
  if (isRows(whole)) {
    // The total counts rows that the filter would not keep.
    const { total, hasMore } = pageOf(whole);
    return { hasMore: Boolean(total || hasMore) };
  }
  const envelope = holderOf(rows[0]);
  const lists = Object.values(envelope ?? {}).filter(isRows);
  // What an envelope says of paging is about its longest list.
  if (!envelope || !lists.includes(rows) || lists.some(({ length }) => length > rows.length)) return {};
  const outer = holderOf(envelope);
  // The "total" of an invoice says nothing about the page of its lines.
  const isWrapped =
    outer && Object.values(outer).includes(envelope) && !keysLike(groupOf([outer]), WORDS.NOT_AN_ENVELOPE).length;
  const facts = [envelope, ...(isWrapped ? [outer] : [])].flatMap(factsOf);
  /** @param {RegExp} pattern */
  const states = (pattern) => facts.some(({ name }) => pattern.test(name));
  // A cart has a "total" too, which is what its lines cost and not their number.
  const isThing = states(WORDS.NOT_AN_ENVELOPE) || keysLike(groupOf(rows), WORDS.NAMES_THE_QUANTITY).length > 0;
  const isPage = !isThing || states(WORDS.PAGE_POSITION) || states(WORDS.HAS_MORE);
  /** @param {number} figure */
  const isASum = (figure) =>
    describeFields(rows).some(
      (field) =>
        combine(
          rows.map((row) => field.number(row) ?? 0),
          "sum",
        ) === figure,
    );
  const total = facts
    .filter(({ name }) => WORDS.TOTAL_ROWS.test(name) || (isPage && WORDS.MAY_BE_TOTAL_ROWS.test(name)))
    .map(({ value }) => toNumber(isRecord(value) ? value.value : value) ?? 0)
    .find((figure) => Number.isInteger(figure) && figure > rows.length && !isASum(figure));
  const hasMore = facts.some(
    ({ name, value }) =>
      (value && WORDS.HAS_MORE.test(name)) ||
      (name === "is last" && value === false) ||
      (name === "total pages" && Number(value) > 1),
  );
  return { total, hasMore };
}

/** @type {(record: Fields) => {name: string, value: Value}[]} */
const factsOf = (record) =>
  Object.entries(record).flatMap(([key, value]) => {
    const name = WORDS.wordsOf(key);
    return isRecord(value) && WORDS.PAGING.test(name) ? factsOf(value) : { name, value };
  });
