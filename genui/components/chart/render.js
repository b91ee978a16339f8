/** @import { Render } from "../../runtime/component.js" */
import { Misfit, requireFields, titled } from "../../runtime/component.js";
import { createChart } from "./chart.js";
import { fieldsOf, planChart, resolvePointers } from "./plan.js";

/** @type {Render} */
export function render(node, scope) {
  const { rows, spec } = resolvePointers(node, scope.data);
  if (!rows.length) return null;
  const fields = fieldsOf(spec);
  const plan = planChart(rows, spec);
  // A chart adapts if some of its columns are missing, but does not fit if all are.
  if (!plan || plan.missing.length === fields.length) requireFields(rows, ...fields);
  const chart = plan && createChart(rows, plan);
  if (!chart) throw new Misfit("It has no numbers to chart.");
  return titled(node, scope, chart);
}
