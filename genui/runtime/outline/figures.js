// What stands in for a chart or a map, where nothing can be drawn: the figures behind it.

/** @import { ChartSpec } from "../chart/plan.js" */
/** @import { Keys } from "../map/places.js" */
/** @import { Column } from "../readers/profile.js" */
/** @import { Value } from "../readers/types.js" */
/** @import { Piece } from "./blocks.js" */
import { buildData } from "../chart/data.js";
import { planChart } from "../chart/plan.js";
import { fieldOf, Misfit, rowsOf } from "../component.js";
import { formatMoney, formatNumber, formatPercent, humanize } from "../format.js";
import { coordinatesOf, findPlaces, labelOf } from "../map/places.js";
import { firstOf, text } from "./blocks.js";

/** @type {(value: number | null | undefined, column: Column) => string} */
function figure(value, { kind, currency }) {
  if (value == null) return "–";
  return kind === "money"
    ? formatMoney(value, currency)
    : kind === "percent"
      ? formatPercent(value)
      : formatNumber(value);
}

/**
 * The points that the chart would draw, after its grouping and sums.
 * @type {(spec: ChartSpec, data: Value) => Piece}
 */
export function chartFigures(spec, data) {
  const pointers = [spec.x, ...(spec.y ?? []), spec.group].flatMap((field) => (field?.[0] === "/" ? field : []));
  const rows = rowsOf(data).map((row) => ({
    ...row,
    ...Object.fromEntries(pointers.map((key) => [key, fieldOf(row, key) ?? null])),
  }));
  if (!rows.length) return text("No results", "muted");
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
}

/** @type {(keys: Keys, data: Value) => Piece} */
export function placeList(keys, data) {
  const { places } = findPlaces(data, keys);
  if (!places.length) throw new Misfit("It has no coordinates.");
  return firstOf(places, "place", (some) => ({
    kind: "table",
    columns: ["Place", "Coordinates"],
    rows: some.map((place) => {
      const [longitude, latitude] = place.position;
      const url = `https://www.openstreetmap.org/?mlat=${latitude}&mlon=${longitude}#map=15/${latitude}/${longitude}`;
      const cells = [labelOf(place, keys), coordinatesOf(place.position)];
      return { cells, buttons: [{ kind: "button", label: "Open map", deed: { url } }] };
    }),
  }));
}
