import { rowsOf } from "../../runtime/component.js";
import { firstOf, leftOutIfPartial, noResults, stack, text, titled } from "../../runtime/outline/blocks.js";
import { buildData, labelOf, nameOfPosition, remarksOn } from "./data.js";
import { planChart } from "./plan.js";

// The points that the chart would draw, after its grouping and sums.
export const outline = titled((node, { data }) => {
  const rows = rowsOf(data);
  if (!rows.length) return noResults();
  const excuse = leftOutIfPartial("The chart");
  if (excuse) return excuse;
  const planned = planChart(rows, node);
  // Nobody can switch a donut to its other currencies here, so each has a column.
  const plan = { ...planned, y: planned.metrics.filter(({ field }) => planned.y.some((each) => each.field === field)) };
  const chart = buildData(plan);
  const labels = chart.series.map(({ metric, group }) =>
    [group, (!group || plan.y.length > 1) && labelOf(metric, plan, chart)].filter(Boolean).join(": "),
  );
  const table = firstOf([...chart.xs.keys()], "point", (some) => ({
    kind: "table",
    columns: [plan.x.label, ...labels],
    rows: some.map((index) => ({
      cells: [
        nameOfPosition(chart, index) ?? plan.x.text(chart.rowsAt[index]),
        ...chart.series.map(({ metric, values }) => (values[index] == null ? "–" : metric.format(values[index]))),
      ],
      buttons: [],
    })),
  }));
  return stack(table, text(remarksOn(plan, chart), "muted"));
});
