// Combines rows without adding what does not add up: different units, or a row that is itself a total.

/** @import { Fields } from "../readers/types.js" */
/** @import { Aggregate, Field } from "./types.js" */
import { toText } from "../readers/values.js";
import { describeFields } from "./describe.js";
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
    const totals = findTotalRows(rows);
    detailRows.set(rows, totals.size && totals.size < rows.length ? rows.filter((row) => !totals.has(row)) : rows);
  }
  return detailRows.get(rows) ?? rows;
}

/** @type {(rows: Fields[]) => Set<Fields>} */
function findTotalRows(rows) {
  const fields = describeFields(rows).filter(({ kind }) => kind !== "nested" && kind !== "empty");
  const labels = fields.filter(({ meaning }) => !meaning.combines);
  const sums = fields.filter(({ meaning }) => meaning.combines === "sum");
  /** @type {(row: Fields, pattern: RegExp) => boolean} */
  const says = (row, pattern) => labels.some(({ kind, value }) => kind !== "date" && pattern.test(toText(value(row))));
  /** @param {Fields} row */
  const blanksIn = (row) => labels.filter((label) => !toText(label.value(row))).length;
  const last = rows[rows.length - 1];
  const isRolledUp = labels.length > 0 && [rows[0], last].some((row) => blanksIn(row) === labels.length);
  const candidates = new Set(rows.filter((row) => says(row, WORDS.MAY_BE_A_TOTAL) || (isRolledUp && blanksIn(row))));
  const totals = new Set([...candidates].filter((row) => says(row, WORDS.GRAND_TOTAL)));
  if (!candidates.size || candidates.size > MAX_TOTAL_ROWS) return totals;
  const summaries = new Set(rows.filter((row) => says(row, WORDS.OTHER_SUMMARY)));

  /** @type {(total: Fields, parts: Fields[]) => boolean} */
  function isTotalOf(total, parts) {
    const isPlain = says(total, WORDS.PLAIN_TOTAL);
    if (parts.length < (isPlain || totals.size ? 1 : 2)) return false;
    const verdicts = sums.flatMap((field) => {
      const [figure, sum] = [
        field.number(total),
        combine(
          parts.map((row) => field.number(row) ?? 0),
          "sum",
        ),
      ];
      if (!figure) return [];
      // A last row that is called just "Total" may cover more rows than are shown.
      const coversMore = isPlain && total === last && parts.length > 1 && figure > sum;
      const agrees =
        coversMore || Math.abs(figure - sum) <= (blanksIn(total) === labels.length ? 0 : Math.abs(figure) * TOLERANCE);
      return { agrees, mustAgree: WORDS.ADDS_UP.test(field.name) };
    });
    // With nothing that adds up, the figures cannot confirm a last row that is called "Total".
    if (!sums.length) return isPlain && total === last;
    return verdicts.some(({ agrees }) => agrees) && verdicts.every(({ agrees, mustAgree }) => agrees || !mustAgree);
  }

  /** @type {(total: Fields, isData: (row: Fields) => boolean) => boolean} */
  function agreesWithItsRows(total, isData) {
    const data = rows.filter((row) => row !== total && isData(row) && !summaries.has(row));
    const given = labels.filter((label) => label.exact(total) && !WORDS.MAY_BE_A_TOTAL.test(label.exact(total)));
    const alike = data.filter((row) => given.every((label) => label.exact(row) === label.exact(total)));
    const before = rows.slice(0, rows.indexOf(total));
    const above = before.slice(before.findLastIndex((row) => !isData(row)) + 1);
    return (says(total, WORDS.MAY_BE_A_TOTAL) ? [alike, data, above] : [alike]).some((parts) =>
      isTotalOf(total, parts),
    );
  }
  // At first no candidate counts as data. Then those that were not confirmed do, as a "Subtotal" above "Tax" is.
  const passes = [(/** @type {Fields} */ row) => !candidates.has(row), (/** @type {Fields} */ row) => !totals.has(row)];
  for (const isData of [passes[0], ...passes])
    for (const row of candidates) if (!totals.has(row) && agreesWithItsRows(row, isData)) totals.add(row);
  return totals.size ? new Set([...totals, ...summaries]) : totals;
}
