/** @import { Field } from "../../runtime/fields/types.js" */
import { roundTo, withoutNoise } from "../../runtime/fields/numbers.js";
import { combine } from "../../runtime/fields/totals.js";
import { formatNumber } from "../../runtime/format.js";

/** @typedef {{amount: string, words: string, tone: string}} Change Such as "+12 (+4%)" and "up from 300 (May)". */

/** @type {(words: string) => Change} */
export const unknownChange = (words) => ({ amount: "", words, tone: "neutral" });

/**
 * @param {Field} field
 * @param {object} figures Both numbers are in `unit`.
 * @param {number} figures.now
 * @param {number | null} figures.before
 * @param {string} figures.unit
 * @param {string} figures.source What `before` is: a field's label, or a time.
 * @param {string} [good] The direction that is good, if the spec names one.
 * @returns {Change}
 */
export function changeOf(field, { now, before, unit, source }, good) {
  if (before === null) return unknownChange(`No value to compare with (${source})`);
  const difference = combine([now, -before], "sum");
  const base = `from ${field.format(before, unit)} (${source})`;
  if (!difference) return unknownChange(`Unchanged ${base}`);

  const [direction, sign] = difference > 0 ? ["up", "+"] : ["down", "−"];
  const size = Math.abs(difference);
  const points = roundTo(withoutNoise(size * 100), 2);
  // Twice as many degrees is not twice as warm.
  const hasRatio = before > 0 && field.kind !== "percent" && !unit.startsWith("°");
  const amount =
    field.kind === "percent" ? `${formatNumber(points)} point${points === 1 ? "" : "s"}` : field.format(size, unit);
  const ratio = hasRatio ? ` (${sign}${writeRatio(size / before)})` : "";
  const [tone, verdict] = !good
    ? ["neutral", ""]
    : good === direction
      ? ["success", "Better, "]
      : ["danger", "Worse, "];
  return { amount: sign + amount + ratio, words: `${verdict}${direction} ${base}`, tone };
}

/**
 * A change is never rounded to 0%.
 * @param {number} ratio
 */
const writeRatio = (ratio) =>
  formatNumber(ratio, {
    style: "percent",
    maximumFractionDigits: Math.min(Math.max(1, -Math.floor(Math.log10(ratio)) - 2), 20),
  });
