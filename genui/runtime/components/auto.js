/** @import { Render, Scope, SpecNode } from "../component.js" */
/** @import { Child } from "../dom.js" */
/** @import { Fields, Part, Value } from "../readers/types.js" */
import { Misfit, titled } from "../component.js";
import { h } from "../dom.js";
import { describeColumns, profileOf, renderField } from "../fields.js";
import { humanize } from "../format.js";
import { entriesOf, isRecord, isRows, isScalar, keysOf, toRecord, toText } from "../readers/values.js";
import { drawInSteps } from "../widgets/more.js";
import { emptyState } from "../widgets/notice.js";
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
import { isBrief, render as record } from "./record.js";
import { render as table } from "./table.js";
import { isHierarchy, render as tree } from "./tree.js";

/** @type {Record<string, Render>} */
const BY_PART = { diff, link: links, log, markdown, media };
const PAYLOAD = /^(?:rows|data|items|results?|records|values)$/i;
const METADATA = /^_?(?:column|field|schema|meta|pag(?:e_?info|ination|ing)|links)/i;
const PARTS_PER_STEP = 50;
const MAX_SECTIONS = 12;
const MAX_FACTS = 8;
const MAX_SHORT_TEXT = 400;

/** @type {Render} */
export function render(node, scope) {
  if (!scope.parts.length) return titled(node, scope, forValue(scope.data, scope));
  const body = h("div", { class: "stack" });
  const more = drawInSteps(body, inRuns(scope.parts), PARTS_PER_STEP, (parts) => forParts(parts, scope) ?? "");
  return titled(node, scope, body, more);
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
function forParts(parts, scope) {
  const [part] = parts;
  if (part.kind === "data") return forValue(part.value, scope);
  if (part.kind === "code") return codeBlock(part.text, part.language);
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

/** @type {(value: Value, scope: Scope) => HTMLElement | null} */
function forValue(value, scope) {
  if (typeof value === "string" && value) {
    return /^#{1,6} \S.*\n|^```/m.test(value) ? show(markdown, value, scope) : textBlock(value, scope.host);
  }
  if (value === null || value === "" || (!isScalar(value) && !Object.keys(value).length)) return emptyState();
  if (isRecord(value)) return forRecord(value, scope);
  if (!Array.isArray(value)) return show(metric, value, scope, { label: "Result", format: "text" });
  if (isHierarchy(value)) return show(tree, value, scope);
  if (isRows(value)) return forRows(value, scope);
  return show(value.every(isScalar) ? list : tree, value, scope);
}

/** @type {(rows: Fields[], scope: Scope) => HTMLElement | null} */
function forRows(rows, scope) {
  if (rows.length === 1) return forValue(rows[0], scope);
  const { points, series, comparison } = profileOf(rows);
  const figure = ifItFits(() => (points || series || comparison) && show(points ? map : chart, rows, scope));
  return stack(figure, show(table, rows, scope, figure && rows.length > 12 ? { pageSize: 10 } : {}));
}

/** @type {(fields: Fields, scope: Scope) => HTMLElement | null} */
function forRecord(fields, scope) {
  const entries = entriesOf(fields);
  const [[firstKey, firstValue]] = entries;
  if (entries.length === 1 && typeof firstValue === "number")
    return show(metric, fields, scope, { label: humanize(firstKey) || "Result" });
  if (isKeyedTable(entries)) {
    const rows = entries.map(([key, row]) => toRecord([["key", key], ...entriesOf(/** @type {Fields} */ (row))]));
    return forRows(rows, scope);
  }

  /** @param {[string, Value]} entry */
  const isSection = ([, value]) =>
    !isBrief(value) || toText(value).length > MAX_SHORT_TEXT || (Array.isArray(value) && value.length > 5);
  const sections = entries.filter(isSection);
  if (isHierarchy([fields]) || sections.length > MAX_SECTIONS || isDeep(fields)) return show(tree, fields, scope);
  const brief = toRecord(entries.filter((entry) => !isSection(entry)));
  const count = entries.length - sections.length;
  const lists = sections.filter(([, value]) => Array.isArray(value));
  const isEnvelope = lists.length > 0 && count <= MAX_FACTS && toText(brief).length < MAX_SHORT_TEXT;
  const summary = count > 0 && (isEnvelope ? facts(brief, scope) : show(record, brief, scope));
  const place = profileOf([brief]).points && ifItFits(() => show(map, [brief], scope));

  // A list with a name like "rows" is the answer itself, and the rest is about it.
  const payload = isEnvelope && lists.length === 1 && PAYLOAD.test(lists[0][0]) ? lists[0] : undefined;
  const others = sections.filter((entry) => entry !== payload);
  const drawn = others.map(([key, value]) => {
    const [heading, body] = [h("h2", {}, humanize(key) || "–"), forValue(value, scope)];
    return payload && METADATA.test(key)
      ? h("details", { class: "fold" }, h("summary", {}, heading), stack(body))
      : h("section", { class: "stack tight" }, heading, body);
  });
  return stack(place, payload && forValue(payload[1], scope), summary, ...drawn);
}

/**
 * Whether these are rows filed under their names or dates.
 * @param {[string, Value][]} entries
 */
function isKeyedTable(entries) {
  const shapes = new Set(entries.map(([, row]) => isRecord(row) && keysOf(row).join()));
  const [[, first]] = entries;
  return entries.length > 2 && shapes.size === 1 && isRecord(first) && Object.values(first).some(isScalar);
}

/**
 * Records within records within a record read better as a tree, unless they only wrap a table.
 * @param {Fields} fields
 */
function isDeep(fields) {
  const inner = Object.values(fields).filter(isRecord).flatMap(Object.values);
  return (
    inner.some((value) => isRecord(value) && !isBrief(value)) &&
    ![...Object.values(fields), ...inner].some(isRows) &&
    keysOf(fields).length > 1
  );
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
