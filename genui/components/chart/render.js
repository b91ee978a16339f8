/** @import { Render } from "../../runtime/component.js" */
import { rowsOf, titled } from "../../runtime/component.js";
import { createChart } from "./chart.js";
import { planChart } from "./plan.js";

/** @type {Render} */
export function render(node, scope) {
  const rows = rowsOf(scope.data);
  return rows.length ? titled(node, scope, createChart(planChart(rows, node), scope)) : null;
}
