/** @import { Field } from "../../runtime/fields/types.js" */
import { withUnit, writeBytes } from "../../runtime/fields/numbers.js";
import { formatNumber } from "../../runtime/format.js";

/** @type {(numbers: Iterable<number | null | undefined>) => [low: number, high: number]} */
export function extent(numbers) {
  let [low, high] = [Infinity, -Infinity];
  for (const number of numbers) {
    if (number == null) continue;
    if (number < low) low = number;
    if (number > high) high = number;
  }
  return [low, high];
}

/**
 * About `count` round numbers, the outer two at or beyond `low` and `high`.
 * @type {(low: number, high: number, count: number, areWhole?: boolean) => number[]}
 */
export function niceTicks(low, high, count, areWhole) {
  if (!Number.isFinite(high - low)) return [0, 1];
  if (high - low <= Math.abs(high) * 1e-12) [low, high] = [Math.min(low, 0), high ? Math.max(high, 0) : 1];
  const rough = Math.max((high - low) / count, areWhole ? 1 : 1e-300);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power * 1.25 >= rough) ?? 10);
  const [first, last] = [Math.floor(low / step + 1e-9), Math.ceil(high / step - 1e-9)];
  return Array.from({ length: Math.max(last - first, 1) + 1 }, (_, index) =>
    Number(((first + index) * step).toPrecision(15)),
  );
}

/** @type {(low: number, high: number, start: number, end: number) => (value: number) => number} */
export const linear = (low, high, start, end) => (value) => start + ((value - low) / (high - low)) * (end - start);

/**
 * The position of the first of these ascending numbers that is not below `value`.
 * @type {(sorted: number[], value: number) => number}
 */
export function bisect(sorted, value) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * Labels for evenly spaced numbers: short, yet all different.
 * @type {(ticks: number[], field: Field | undefined, unit: string) => string[]}
 */
export function tickLabels(ticks, field, unit) {
  if (field?.kind === "bytes") return ticks.map((tick) => writeBytes(tick, 15));
  const currency = (field?.kind === "money" && unit) || undefined;
  const style = field?.kind === "percent" ? "percent" : currency ? "currency" : "decimal";
  const largest = Math.max(...ticks.map(Math.abs));
  const isCompact = largest >= 10_000 && largest / (ticks[1] - ticks[0]) <= 100;
  const notation = largest >= 1e15 || largest < 1e-5 ? "scientific" : isCompact ? "compact" : "standard";
  const labels = ticks.map((tick) =>
    formatNumber(tick || 0, { notation, maximumSignificantDigits: 15, style, currency }),
  );
  return style === "decimal" && field?.showsUnit ? labels.map((label) => withUnit(label, unit)) : labels;
}
