/** @import { Render, Scope, SpecNode } from "../component.js" */
/** @import { Child } from "../dom.js" */
/** @import { Fields, Part, Value } from "../readers/types.js" */
import { hasNamesForKeys, joinEnvelopes, keyedRows, MAX_SHORT_TEXT, outlineOf, partsIn } from "../auto/records.js";
import { asSheet, withInnerColumns } from "../auto/rows.js";
import { Misfit, titled } from "../component.js";
import { h } from "../dom.js";
import { describeColumns, profileOf, renderField } from "../fields.js";
import { humanize } from "../format.js";
import { entriesOf, isRecord, isRows, isScalar, keysOf } from "../readers/values.js";
import { drawInSteps } from "../widgets/more.js";
import { emptyState } from "../widgets/notice.js";
import { picture } from "../widgets/picture.js";
import { codeBlock, textBlock } from "../widgets/text.js";
import { render as chart } from "./chart.js";
import { render as diff } from "./diff.js";
import { render as links } from "./links.js";
import { render as list } from "./list.js";
import { render as log } from "./log.js";
import { render as map } from "./map.js";
import { render as markdown } from "./markdown.js";
import { render as media } from "./media.js";
import { render as metric } from "./metric.js";
import { render as record } from "./record.js";
import { render as table } from "./table.js";
import { isHierarchy, render as tree } from "./tree.js";

/** @type {Record<string, Render>} */
const BY_PART = { diff, link: links, log, markdown, media };
const SVG = /^\s*(?:<\?xml[^>]*>\s*)?<svg\s[^>]*xmlns=/;
const METADATA = /^_?(?:column|field|schema|meta|pag(?:e_?info|ination|ing)|links)/i;
const PARTS_PER_STEP = 50;

/** @type {Render} */
export function render(node, scope) {
  if (!scope.parts.length) return titled(node, scope, forValue(scope.data, scope));
  return titled(node, scope, forParts(scope.parts, scope));
}

/** @type {(parts: Part[], scope: Scope) => HTMLElement} */
function forParts(parts, scope) {
  const body = stack();
  const more = drawInSteps(body, inRuns(parts), PARTS_PER_STEP, (run) => forRun(run, scope) ?? "");
  return more ? stack(body, more) : body;
}

/**
 * Links that follow each other make one list, and images one gallery.
 * @param {Part[]} parts
 */
function inRuns(parts) {
  /** @type {Part[][]} */
  const runs = [];
  parts.forEach((part, index) => {
    if (["link", "media"].includes(part.kind) && part.kind === parts[index - 1]?.kind) runs.at(-1)?.push(part);
    else runs.push([part]);
  });
  return runs;
}

/** @type {(parts: Part[], scope: Scope) => HTMLElement | null} */
function forRun(parts, scope) {
  const [part] = parts;
  if (part.kind === "data") return forValue(part.value, scope);
  if (part.kind === "code") {
    const url = SVG.test(part.text) && `data:image/svg+xml,${encodeURIComponent(part.text.replace(/\p{Cs}/gu, ""))}`;
    return stack(url && picture(url, "An image from the tool", scope.host), codeBlock(part.text, part.language));
  }
  const drawn = part.kind in BY_PART && ifItFits(() => BY_PART[part.kind]({ type: part.kind }, { ...scope, parts }));
  return drawn || ("text" in part ? textBlock(part.text, scope.host) : null);
}

/** @param {() => HTMLElement | null} draw */
function ifItFits(draw) {
  try {
    return draw();
  } catch (error) {
    if (error instanceof Misfit) return null;
    throw error;
  }
}

/** @type {(component: Render, data: Value, scope: Scope, node?: Partial<SpecNode>) => HTMLElement | null} */
const show = (component, data, scope, node) => component({ type: "auto", ...node }, { ...scope, data, parts: [] });

/** @param {Child[]} children */
const stack = (...children) => h("div", { class: "stack" }, children);

/** @type {(heading: string, body: Child) => HTMLElement} */
const folded = (heading, body) => h("details", { class: "fold" }, h("summary", {}, h("h2", {}, heading)), stack(body));

/** @type {(value: Value, scope: Scope) => HTMLElement | null} */
function forValue(value, scope) {
  if (typeof value === "string" && value) {
    const parts = partsIn(value);
    return parts ? forParts(parts, scope) : textBlock(value, scope.host);
  }
  if (value === null || value === "" || (!isScalar(value) && !Object.keys(value).length)) return emptyState();
  if (isRecord(value)) return forRecord(joinEnvelopes(value), scope);
  if (!Array.isArray(value)) return show(metric, value, scope, { label: "Result", format: "text" });
  if (isHierarchy(value)) return show(tree, value, scope);
  if (isRows(value)) return forRows(value, scope);
  return show(value.every(isScalar) ? list : tree, value, scope);
}

/** @type {(given: Fields[], scope: Scope) => HTMLElement | null} */
function forRows(given, scope) {
  if (given.length === 1) return keysOf(given[0]).length ? forRecord(given[0], scope, true) : emptyState();
  const sheet = asSheet(given);
  if (sheet) return stack(forRows(sheet, scope), folded("Each cell", show(table, given, scope)));
  const rows = profileOf(given).points ? given : withInnerColumns(given);
  const { points, series, comparison } = profileOf(rows);
  const figure = ifItFits(() => (points || series || comparison) && show(points ? map : chart, rows, scope));
  return stack(figure, show(table, rows, scope, figure && rows.length > 12 ? { pageSize: 10 } : {}));
}

/** @type {(fields: Fields, scope: Scope, isRow?: boolean) => HTMLElement | null} */
function forRecord(fields, scope, isRow = false) {
  const [[firstKey, firstValue], other] = entriesOf(fields);
  if (!other && typeof firstValue === "number")
    return show(metric, fields, scope, { label: humanize(firstKey) || "Result" });
  const rows = keyedRows(fields);
  if (rows) return forRows(rows, scope);
  const outline = outlineOf(fields, isRow);
  if (!outline) return show(tree, fields, scope);

  const { brief, sections, isEnvelope, payload } = outline;
  const labelOf = hasNamesForKeys(fields) ? String : humanize;
  const labelled = keysOf(brief).map((field) => ({ field, label: labelOf(field) }));
  const summary =
    labelled.length > 0 && (isEnvelope ? facts(brief, scope) : show(record, brief, scope, { fields: labelled }));
  const place = profileOf([brief]).points && ifItFits(() => show(map, [brief], scope));
  const drawn = sections.map(([key, value]) => {
    const [heading, body] = [labelOf(key) || "–", forValue(value, scope)];
    return payload && METADATA.test(key)
      ? folded(heading, body)
      : h("section", { class: "stack tight" }, h("h2", {}, heading), body);
  });
  return stack(place, payload !== undefined && forValue(payload, scope), summary, ...drawn);
}

/**
 * What surrounds a list, such as a count or a cursor, on one line.
 * @type {(fields: Fields, scope: Scope) => HTMLElement}
 */
function facts(fields, { host }) {
  const pairs = describeColumns([fields]).map((column) =>
    h(
      "div",
      { class: "row" },
      h("dt", { class: "muted" }, column.label),
      h("dd", {}, renderField(column, fields, host, MAX_SHORT_TEXT) || "–"),
    ),
  );
  return h("dl", { class: "row facts" }, pairs);
}
