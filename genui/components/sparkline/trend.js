/** @import { SpecNode } from "../../runtime/component.js" */
/** @import { Value } from "../../runtime/readers/types.js" */
import { interpolate, Misfit } from "../../runtime/component.js";
import { pageRemark } from "../../runtime/fields/pages.js";
import { seriesOf } from "../../runtime/fields/series.js";
import { byUnit } from "../../runtime/fields/totals.js";
import { counted, formatNumber } from "../../runtime/format.js";
import { isRows } from "../../runtime/readers/values.js";

/**
 * What a sparkline shows. `summary` says in words what the line does, and `period` which times it covers.
 * @param {SpecNode} node
 * @param {Value} data
 */
export function trendOf(node, data) {
  const { rows, known, field, time } = seriesOf(node, data);
  if (byUnit(known, field).size > 1) throw new Misfit(`“${field.field}” has several currencies or units.`);
  const label = node.label ? interpolate(node.label, data) : field.label;
  const numbers = rows.map(field.number);
  if (!known.length) return { label, latest: "–", numbers, summary: "", period: "" };

  const [first, last] = [known[0], known[known.length - 1]];
  const bySize = known.toSorted((a, b) => Number(field.number(a)) - Number(field.number(b)));
  const missing = rows.length - known.length;
  const summary =
    `${counted(known.length, "value")} from ${field.text(first)} to ${field.text(last)}. ` +
    `Lowest ${field.text(bySize[0])}, highest ${field.text(bySize[bySize.length - 1])}.` +
    (missing ? ` ${formatNumber(missing)} missing.` : "");
  const span = time && [...new Set([time.text(first), time.text(last)])].join(" – ");
  const period = [span, isRows(data) && pageRemark(data)].filter(Boolean).join(", ");
  const times = time && rows.map(time.sortKey);
  const areTimed = times?.every((each) => typeof each === "number");
  return {
    label,
    latest: field.text(last),
    numbers,
    summary,
    period,
    times: areTimed ? times?.map(Number) : undefined,
  };
}
