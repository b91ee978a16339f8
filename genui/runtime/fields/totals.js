// Combines rows without adding what does not add up: different units, or a row that is itself a total.

/** @import { Fields, Value } from "../readers/types.js" */
/** @import { Aggregate, Field } from "./types.js" */
import { formatNumber } from "../format.js";
import { isRecord, toText } from "../readers/values.js";
import { describeFields } from "./describe.js";
import { holderOf } from "./groups.js";
import { decimalsOf, roundTo, withoutNoise } from "./numbers.js";
import * as WORDS from "./vocabulary.js";

const MAX_TOTAL_ROWS = 200;
const MAX_EXACT_DECIMALS = 12;
/** A total of rounded figures may be this far from their sum. */
const TOLERANCE = 0.005;

/**
 * @param {number[]} numbers At least one.
 * @param {Aggregate} aggregate
 * @returns {number}
 */
export function combine(numbers, aggregate) {
  if (aggregate === "count") return numbers.length;
  if (aggregate === "min" || aggregate === "max") return numbers.reduce((a, b) => Math[aggregate](a, b));
  const decimals = numbers.reduce((most, number) => Math.max(most, decimalsOf(number)), 0);
  const rough = numbers.reduce((total, number) => total + number);
  // Rounding to the parts' own decimals keeps 0.1 + 0.2 - 0.3 at zero.
  const sum = withoutNoise(decimals <= MAX_EXACT_DECIMALS ? Number(rough.toFixed(decimals)) : rough);
  if (aggregate === "sum") return sum;
  return roundTo(
    sum / numbers.length,
    Math.min(Math.max(2, decimals), MAX_EXACT_DECIMALS),
    Math.min(Math.max(4, decimals), 14),
  );
}

/**
 * The rows that have a number in this field, by its currency or unit.
 * @type {(rows: Fields[], field: Field) => Map<string, Fields[]>}
 */
export function byUnit(rows, field) {
  const groups = new Map();
  for (const row of rows.filter((each) => field.number(each) !== null)) {
    const unit = field.unit(row);
    if (!groups.has(unit)) groups.set(unit, []);
    groups.get(unit).push(row);
  }
  return groups;
}

/** @type {WeakMap<Fields[], Fields[]>} */
const detailRows = new WeakMap();

/**
 * The rows, less those that are totals of others. Such a row is labelled so, or has blanks for labels as SQL's ROLLUP
 * gives it. "Total" is also a company, so the figures must agree as well.
 * @type {(rows: Fields[]) => Fields[]}
 */
export function withoutTotalRows(rows) {
  if (!detailRows.has(rows)) {
    const totals = new Set(findTotalRows(rows));
    detailRows.set(rows, totals.size && totals.size < rows.length ? rows.filter((row) => !totals.has(row)) : rows);
  }
  return detailRows.get(rows) ?? rows;
}

/** @type {(rows: Fields[]) => Fields[]} */
function findTotalRows(rows) {
  const fields = describeFields(rows).filter(({ kind }) => kind !== "nested" && kind !== "empty");
  const measures = fields.filter(({ meaning }) => meaning.combines);
  const labels = fields.filter(({ meaning }) => !meaning.combines);
  /** @type {(row: Fields, pattern: RegExp) => boolean} */
  const says = (row, pattern) => labels.some((label) => pattern.test(toText(label.value(row))));
  /** @param {Fields} row */
  const blanksIn = (row) => labels.filter((label) => !toText(label.value(row))).length;
  const isRolledUp =
    labels.length > 0 && [rows[0], rows[rows.length - 1]].some((row) => blanksIn(row) === labels.length);
  const named = new Set(rows.filter((row) => says(row, WORDS.ALWAYS_A_TOTAL) || says(row, WORDS.MAY_BE_A_TOTAL)));
  const candidates = new Set([...named, ...(isRolledUp ? rows.filter(blanksIn) : [])]);
  if (candidates.size > MAX_TOTAL_ROWS) return [];
  const details = rows.filter((row) => !candidates.has(row));

  /** @param {Fields} total */
  function agreesWithItsRows(total) {
    const given = labels.filter(
      (label) => toText(label.value(total)) && !WORDS.MAY_BE_A_TOTAL.test(label.exact(total)),
    );
    const alike = details.filter((row) => given.every((label) => label.exact(row) === label.exact(total)));
    const position = rows.indexOf(total);
    const above = rows.slice(rows.slice(0, position).findLastIndex((row) => candidates.has(row)) + 1, position);
    /** @type {(parts: Fields[], measure: Field) => boolean} */
    const isTotalOf = (parts, measure) => {
      const numbers = parts.map(measure.number).filter((number) => number !== null);
      const [figure, sum] = [measure.number(total), numbers.length ? combine(numbers, "sum") : NaN];
      if (!figure) return false;
      if (!named.has(total)) return figure === sum && (parts.length > 1 || given.length > 0);
      // The last row may total more rows than are shown.
      const coversMore =
        position === rows.length - 1 && /total/i.test(toText(total)) && parts.length > 1 && figure > sum;
      return (
        Math.abs(figure - sum) <= Math.abs(figure) * TOLERANCE || (coversMore && measure.meaning.combines === "sum")
      );
    };
    const bases = named.has(total) ? [alike, details, above] : [alike];
    return bases.some((parts) => measures.some((measure) => isTotalOf(parts, measure)));
  }
  // With nothing that adds up, the figures cannot confirm a last row that is called "Total".
  const cannotAgree = measures.every(({ meaning }) => meaning.combines !== "sum");
  return [...candidates].filter(
    (row) =>
      says(row, WORDS.ALWAYS_A_TOTAL) ||
      (cannotAgree && row === rows.at(-1) && says(row, /^\W*totals?\W*$/i)) ||
      agreesWithItsRows(row),
  );
}

/**
 * Words for a figure that covers only one page of a longer list, or "" if nothing shows that there are more rows.
 * @param {Fields[]} rows
 */
export function pageRemark(rows) {
  const envelope = holderOf(rows[0]);
  if (!envelope || !Object.values(envelope).includes(rows)) return "";
  const outer = holderOf(envelope);
  const facts = [envelope, ...(outer && Object.values(outer).includes(envelope) ? [outer] : [])].flatMap(factsOf);
  // An invoice has a "total" too, which is the sum of its lines and not their number.
  const isThing = facts.some(({ name }) => /^(?:id|currency|subtotal|number)$/.test(name));
  /** @param {number} figure */
  const isASum = (figure) =>
    describeFields(rows).some((field) => combine([0, ...rows.map((row) => field.number(row) ?? 0)], "sum") === figure);
  const total = facts.find(
    ({ name, value }) =>
      Number.isInteger(value) &&
      Number(value) > rows.length &&
      (WORDS.TOTAL_ROWS.test(name) || (WORDS.MAY_BE_TOTAL_ROWS.test(name) && !isThing && !isASum(Number(value)))),
  );
  const loaded = `of the ${formatNumber(rows.length)} loaded`;
  if (total) return `${loaded}, out of ${formatNumber(Number(total.value))}`;
  return facts.some(({ name, value }) => value && WORDS.HAS_MORE.test(name)) ? `${loaded}; there are more` : "";
}

/** @type {(record: Fields) => {name: string, value: Value}[]} */
const factsOf = (record) =>
  Object.entries(record).flatMap(([key, value]) => {
    const name = WORDS.wordsOf(key);
    return isRecord(value) && WORDS.PAGING.test(name) ? factsOf(value) : { name, value };
  });
