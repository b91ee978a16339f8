/** @import { Column } from "../../runtime/readers/profile.js" */
import { Misfit } from "../../runtime/component.js";
import { formatMoney, formatNumber, formatPercent, humanize } from "../../runtime/format.js";
import { firstOf, noResults, titled } from "../../runtime/outline/blocks.js";
import { buildData } from "./data.js";
import { planChart, resolvePointers } from "./plan.js";

// The points that the chart would draw, after its grouping and sums.
export const outline = titled((node, { data }) => {
  const { rows, spec } = resolvePointers(node, data);
  if (!rows.length) return noResults();
  const plan = planChart(rows, spec);
  const chart = plan && buildData(rows, plan);
  if (!plan || !chart?.xs.length) throw new Misfit("It has no numbers to chart.");
  const { axis, xs, series } = chart;
  /** @param {number} x */
  const nameOf = (x) => axis.names?.[x] ?? axis.calendar?.describe(x, axis.finest) ?? figure(x, plan.x);
  const labels = series.map(({ metric, group }) =>
    [group, (!group || plan.y.length > 1) && humanize(metric.key)].filter(Boolean).join(": "),
  );
  return firstOf([...xs.keys()], "point", (some) => ({
    kind: "table",
    columns: [humanize(plan.x.key), ...labels],
    rows: some.map((index) => ({
      cells: [nameOf(xs[index]), ...series.map(({ metric, values }) => figure(values[index], metric))],
      buttons: [],
    })),
  }));
});

/** @type {(value: number | null | undefined, column: Column) => string} */
function figure(value, { kind, currency }) {
  if (value == null) return "–";
  return kind === "money"
    ? formatMoney(value, currency)
    : kind === "percent"
      ? formatPercent(value)
      : formatNumber(value);
}
