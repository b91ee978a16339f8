/** @import { ChartSpec } from "../chart/plan.js" */
/** @import { Render } from "../component.js" */
import { createChart } from "../chart/index.js";
import { planChart } from "../chart/plan.js";
import { fieldOf, Misfit, requireFields, rowsOf, titled } from "../component.js";

/** @type {Render} */
export function render(node, scope) {
  const spec = /** @type {ChartSpec} */ (node);
  const fields = [spec.x, ...(spec.y ?? []), spec.group].filter((field) => field !== undefined);
  const pointers = fields.filter((field) => field[0] === "/");
  let rows = rowsOf(scope.data);
  if (!rows.length) return null;
  if (pointers.length) {
    rows = rows.map((row) => ({
      ...row,
      ...Object.fromEntries(pointers.map((key) => [key, fieldOf(row, key) ?? null])),
    }));
  }
  const plan = planChart(rows, spec);
  // A chart adapts to some changed columns, but a result with none of them is another thing altogether.
  if (!plan || plan.missing.length === fields.length) requireFields(rows, ...fields);
  const chart = plan && createChart(rows, plan);
  if (!chart) throw new Misfit("It has no numbers to chart.");
  return titled(node, scope, chart);
}
