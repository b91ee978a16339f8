/** @import { Scope } from "../../runtime/component.js" */
/** @import { ChartData } from "./data.js" */
/** @import { Plan } from "./plan.js" */
/** @import { Period } from "./time.js" */
import { h } from "../../runtime/dom.js";
import { combine } from "../../runtime/fields/totals.js";
import { formatNumber, humanize } from "../../runtime/format.js";
import { surface } from "../../runtime/ui/compact.js";
import { measureAxis } from "./axis.js";
import { createCanvas } from "./canvas.js";
import { addsUp, buildData, COLORS, inSentence, labelOf, nameOfPosition, remarksOn } from "./data.js";
import { drawDonut } from "./donut.js";
import { drawPlot } from "./plot.js";
import { PERIODS } from "./time.js";
import "./style.css";

const PLOT_HEIGHTS = { card: 150, least: 216, most: 360 };

/** A plot takes about a third of a full screen. @param {boolean} isCard */
const plotHeight = (isCard) =>
  isCard
    ? PLOT_HEIGHTS.card
    : Math.min(Math.max(PLOT_HEIGHTS.least, Math.round((surface.height ?? 0) / 3)), PLOT_HEIGHTS.most);

/** @type {(color: number) => HTMLElement} */
const swatch = (color) => h("i", { class: `chart-swatch chart-color-${color}` });
/** @type {(name: string, value: string, color?: number) => HTMLElement} */
const reading = (name, value, color) =>
  h("div", {}, color === undefined ? "" : swatch(color), h("span", {}, name), " ", h("b", {}, value));

/** @type {(initial: Plan, scope: Pick<Scope, "isCard" | "memory">) => HTMLElement} */
export function createChart(initial, { isCard, memory }) {
  const plan = { ...initial };
  const canvas = createCanvas(isCard ? undefined : memory);
  const caption = h("figcaption", {});
  const legend = h("div", { class: "chart-chips" });
  const note = h("small", { class: "muted" });
  /** @type {Set<string | undefined>} */
  const hiddenGroups = new Set();
  let data = buildData(plan);

  /** @param {Partial<Plan>} changes */
  function change(changes) {
    if ("group" in changes) hiddenGroups.clear();
    data = buildData(Object.assign(plan, changes));
    update();
  }

  const metricChips = plan.metrics.map((metric, color) =>
    chip(metric.label, color % COLORS, () => {
      const isAlone = plan.kind === "donut" || (plan.y.length === 1 && plan.y[0] === metric);
      change({ y: isAlone ? [metric] : plan.metrics.filter((each) => plan.y.includes(each) !== (each === metric)) });
    }),
  );

  /** @param {number} index */
  function nameAt(index) {
    return nameOfPosition(data, index) ?? `${plan.x.label} ${plan.x.text(data.rowsAt[index])}`;
  }

  function showPlot() {
    // A donut cannot show a negative share, or many values that do not add up.
    const drawn = plan.kind === "donut" ? { ...plan, kind: /** @type {const} */ ("bar") } : plan;
    const series = data.series.filter(({ group }) => !hiddenGroups.has(group));
    const { whole, band } = measureAxis(drawn, data);
    canvas.show({
      xs: data.xs,
      whole,
      band,
      draw: (width, span) => drawPlot(drawn, { ...data, series }, { width, span, band, height: plotHeight(isCard) }),
      describe: (index) => [
        ...(plan.kind === "scatter" && plan.label && !data.isMerged
          ? [h("strong", {}, plan.label.text(data.rowsAt[index]), " ")]
          : []),
        h("strong", {}, nameAt(index), " "),
        ...series.flatMap(({ metric, group, color, values }) => {
          const value = values[index];
          const name = [(!group || plan.y.length > 1) && metric.label, group].filter(Boolean).join(", ");
          return value === undefined ? [] : reading(name, value === null ? "No value" : metric.format(value), color);
        }),
      ],
    });
  }

  function showLegend() {
    const groups = plan.group ? data.series.filter(({ metric }) => metric === plan.y[0]) : [];
    if (isCard) {
      const named = plan.group ? groups : data.series.length > 1 ? data.series : [];
      const keys = named.map(({ group, metric, color }) =>
        h("div", {}, swatch(color), h("span", {}, group ?? metric.label)),
      );
      return legend.replaceChildren(...keys);
    }
    const chips = groups.map(({ group = "", color }) => {
      const button = chip(group, color, () => {
        if (!hiddenGroups.delete(group) && hiddenGroups.size < groups.length - 1) hiddenGroups.add(group);
        button.ariaPressed = String(!hiddenGroups.has(group));
        showPlot();
      });
      button.ariaPressed = String(!hiddenGroups.has(group));
      return button;
    });
    legend.replaceChildren(...chips);
  }

  /** @type {(amounts: number[], total: number) => void} */
  function showDonut(amounts, total) {
    const [metric] = plan.y;
    const shares = amounts.map((amount) => amount / total);
    const middle = addsUp(plan, metric) ? metric.format(combine(amounts, "sum")) : "";
    legend.replaceChildren(
      ...shares.map((share, index) =>
        reading(
          nameAt(index),
          formatNumber(share, {
            style: "percent",
            ...(share && share < 0.001 ? { maximumSignificantDigits: 1 } : { maximumFractionDigits: 1 }),
          }),
          index,
        ),
      ),
    );
    canvas.show({
      xs: data.xs,
      whole: [0, shares.length],
      band: 1,
      draw: (width) => drawDonut(shares, middle, width),
      describe: (index) => [reading(nameAt(index), metric.format(amounts[index]), index)],
    });
  }

  function update() {
    const amounts = plan.kind === "donut" ? data.series[0].values.map((value) => value ?? 0) : [];
    const total = amounts.reduce((sum, amount) => sum + amount, 0);
    const isDonut = total > 0 && amounts.length <= COLORS && amounts.every((amount) => amount >= 0);
    const summary = summarize(plan, data);
    caption.textContent = summary;
    figure.ariaLabel = `${humanize(plan.kind === "donut" && !isDonut ? "bar" : plan.kind)} chart: ${summary}`;
    figure.classList.toggle("chart-by-group", isDonut || !!plan.group);
    metricChips.forEach((button, index) => (button.ariaPressed = String(plan.y.includes(plan.metrics[index]))));
    note.textContent = remarksOn(plan, data);
    if (isDonut) return showDonut(amounts, total);
    showLegend();
    showPlot();
  }

  const figure = h("figure", { class: "chart" }, caption, canvas.element, legend, note);
  update();
  if (isCard) return figure;

  const periods = periodsFor(plan, data);
  const tools = h(
    "div",
    { class: "chart-tools" },
    canvas.zoomControls,
    menu(
      "Period",
      "As recorded",
      periods.map((period) => [period, `By ${period}`]),
      plan.bucket,
      (bucket) => change({ bucket }),
    ),
    menu(
      "Group by",
      "No groups",
      plan.groupings.map((column) => [column, `By ${inSentence(column.label)}`]),
      plan.group,
      (group) => change({ group }),
    ),
  );
  const metrics =
    metricChips.length > 1 &&
    h("div", { class: "chart-chips chart-metrics", role: "group", "aria-label": "Metrics" }, ...metricChips);
  caption.after(tools, metrics || "");
  return figure;
}

/** @type {(text: string, color: number, onclick: () => void) => HTMLElement} */
const chip = (text, color, onclick) =>
  h("button", { type: "button", class: "quiet", onclick }, swatch(color), h("span", {}, text));

/** @type {<T>(label: string, none: string, choices: [T, string][], chosen: T | undefined, choose: (choice?: T) => void) => HTMLElement | ""} */
function menu(label, none, choices, chosen, choose) {
  const options = [none, ...choices.map(([, text]) => text)].map((text) => h("option", {}, text));
  const select = h("select", { "aria-label": label }, options);
  select.onchange = () => choose(choices[select.selectedIndex - 1]?.[0]);
  select.selectedIndex = choices.findIndex(([choice]) => choice === chosen) + 1;
  return choices.length ? select : "";
}

/**
 * The periods that would gather several times into one, and still leave a few.
 * @type {(plan: Plan, data: ChartData) => Period[]}
 */
function periodsFor(plan, { xs, axis }) {
  const length = xs[xs.length - 1] - xs[0];
  const finest = plan.bucket ? Math.min(PERIODS.day, axis.finest) : (length / (xs.length - 1)) * 1.5;
  return /** @type {Period[]} */ (Object.keys(PERIODS)).filter(
    (period) => period === plan.bucket || (axis.calendar && PERIODS[period] >= finest && PERIODS[period] * 2 <= length),
  );
}

/**
 * "Total revenue by week and status".
 * @type {(plan: Plan, data: ChartData) => string}
 */
function summarize(plan, data) {
  const metrics = plan.y.map((metric) => inSentence(labelOf(metric, plan, data)));
  const by = [plan.bucket ?? plan.x.label, plan.group?.label ?? []].flat().map(inSentence);
  return `${metrics.join(", ")} by ${by.join(" and ")}`.replace(/^./, (first) => first.toUpperCase());
}
