// Decides how data is shown when no spec says: the standard view, the outline dialects, the designer and the edits all
// start from the spec that `auto` returns.

/** @import { Source, SpecNode } from "../component.js" */
/** @import { Fields, Part, Value } from "../readers/types.js" */
import { asLiteral } from "../component.js";
import { groupOf } from "../fields/groups.js";
import { profileOf } from "../fields/profile.js";
import { REPORT_OF_FAILURE } from "../fields/vocabulary.js";
import { humanize } from "../format.js";
import { entriesOf, isRecord, isRows, isScalar, keysOf, pointerTo, toText } from "../readers/values.js";
import { rolesOf } from "../roles/index.js";
import { forEnvelope } from "./envelopes.js";
import { areRecords, columnsForPeople, kindOf, thingsByKey, thingsWithin } from "./kinds.js";
import { figureAndTable, folded, plumbing, showing } from "./nodes.js";
import { confirmation, forOutcome, isConfirmation } from "./outcomes.js";
import { forRichText, isReadable } from "./readable.js";
import { formalitiesOf, hasNamesForKeys, isHierarchy, joinEnvelopes, keyedRows, layoutOf, partsIn } from "./records.js";
import { withoutAsides } from "./remarks.js";
import { asSheet, flatColumnsOf, seriesWithin, underHeaders } from "./rows.js";
import { forKind, forThing, isThing } from "./things.js";

/**
 * @typedef {object} Options
 * @property {boolean} [figures] False leaves out what only shows the data a second way, such as a chart or a map.
 * @property {boolean} [charts] False leaves out only charts.
 * @property {boolean} [storable] True if the spec is to be stored. It then suits any number of rows, and points into
 *   the data where it can, in place of carrying a rearranged copy.
 */

const SVG = /^\s*(?:<\?xml[^>]*>\s*)?<svg\s[^>]*xmlns=/;
const METADATA = /^_?(?:column|field|schema|meta|pag(?:e_?info|ination|ing)|links)/i;

/**
 * A stack of components for a reading, or for a value within one. It goes one level deep: a nested value gets an `auto`
 * of its own, so that a large result is only worked out as far as it is shown.
 * @param {Source} source
 * @param {Options} [options]
 * @returns {SpecNode}
 */
export function auto({ data, parts }, { figures = true, storable = false } = {}) {
  const options = { figures, storable };
  if (!parts.length) return { type: "stack", children: forValue(data, options) };
  const { shown, asides } = withoutAsides(parts);
  const fold = asides ? [plumbing("Notes from the tool", showing(asides, { type: "markdown" }))] : [];
  return { type: "stack", children: [...forParts(shown, options), ...fold] };
}

/** @type {(text: string, muted?: boolean) => SpecNode} */
const paragraph = (text, muted) => showing({ text }, { type: "text", text: "{{text}}", muted });

/**
 * Links that follow each other make one list, and images one gallery.
 * @type {(parts: Part[], options: Options) => SpecNode[]}
 */
function forParts(parts, options) {
  /** @type {Part[][]} */
  const runs = [];
  parts.forEach((part, index) => {
    if (["link", "media"].includes(part.kind) && part.kind === parts[index - 1]?.kind) runs.at(-1)?.push(part);
    else runs.push([part]);
  });
  return runs.flatMap((run) => {
    const [part] = run;
    if (part.kind !== "text" && part.kind !== "markdown") return forRun(run, options);
    const [line, ...rest] = part.text.split("\n");
    if (!isConfirmation(line)) return forRun(run, options);
    const text = rest.join("\n").trim();
    const isPartial = REPORT_OF_FAILURE.test(
      toText(parts.map((each) => Object(each).text ?? Object(each).value ?? null)),
    );
    return [confirmation(line, isPartial), ...(text ? [forRun([{ ...part, text }], options)] : [])];
  });
}

/** @type {(parts: Part[], options: Options) => SpecNode} */
function forRun(parts, { figures }) {
  const [part] = parts;
  const $source = { data: null, parts };
  switch (part.kind) {
    case "data":
      return showing(part.value, { type: "auto" });
    case "text":
    case "note":
      return paragraph(part.text, part.kind === "note");
    case "code": {
      if (part.isProse && isReadable(part.text)) return { type: "stack", children: forRichText(part.text) };
      const code = { type: "code", language: part.language, $source };
      if (!figures || !SVG.test(part.text)) return code;
      const url = `data:image/svg+xml,${encodeURIComponent(part.text.replace(/\p{Cs}/gu, ""))}`;
      return { type: "stack", children: [{ type: "image", url, alt: "An image from the tool" }, code] };
    }
    case "diff":
      return { type: "diff", $source, $otherwise: paragraph(part.text) };
    case "link":
      return { type: "links", $source };
    default:
      return { type: part.kind, $source };
  }
}

/** @type {(value: Value, options: Options) => SpecNode[]} */
function forValue(value, options) {
  if (isEmpty(value)) return [showing([], { type: "list" })];
  if (isReadable(value) && !options.storable) return forRichText(value);
  if (typeof value === "string") return forParts(partsIn(value) ?? [{ kind: "text", text: value }], options);
  if (isRecord(value)) {
    const report = underHeaders(value);
    if (report) return [showing(report, { type: "auto" }), plumbing("All fields", { type: "tree" })];
    const things = !options.storable && thingsByKey(value);
    if (things) return [showing(things, { type: "auto" })];
    const outcome = options.storable ? [] : forOutcome(value);
    if (outcome.length) return outcome;
    const known = isThing(value) ? forThing(value, options) : forEnvelope(value, options);
    if (known.length) return known;
    if (options.storable) return forRecord(value, options);
    const joined = joinEnvelopes(value);
    return forRecord(joined, options).map((node) => showing(joined, node));
  }
  if (!Array.isArray(value)) return [{ type: "metric", label: "Result", format: "text" }];
  if (isHierarchy(value)) return [{ type: "tree" }];
  if (isRows(value)) return forRows(value, options);
  return [{ type: value.every(isScalar) ? "list" : "tree" }];
}

/** @param {Value} value */
const isEmpty = (value) => value === null || value === "" || (!isScalar(value) && !Object.keys(value).length);

/** @type {(rows: Fields[], options: Options) => SpecNode[]} */
function forRows(rows, options) {
  if (rows.length === 1 && !options.storable && !seriesWithin(rows)) {
    const [row] = rows;
    if (isEmpty(row)) return forValue(row, options);
    const kind = kindOf(rows);
    if (kind && kind !== "things" && (kind !== "samples" || keysOf(row).length === 2))
      return forKind(kind, rows, options);
    const known = isThing(row) ? forThing(row, options) : forEnvelope(row, options);
    return (known.length ? known : forRecord(row, options, true)).map((node) => showing(row, node));
  }
  const sheet = asSheet(rows);
  if (sheet) {
    const cells = options.figures ? [folded("Each cell", { type: "table" })] : [];
    return [...forRows(sheet, options).map((node) => showing(sheet, node)), ...cells];
  }
  const kind = kindOf(rows);
  // Things that have a state are more than the names of their series.
  const series = kind && rolesOf(rows).state.length ? undefined : seriesWithin(rows);
  if (kind && !series) return forKind(kind, rows, options);
  const within = thingsWithin(rows) ?? series;
  if (within) return [showing(within, { type: "auto" }), plumbing("All fields", { type: "table" })];
  const forPeople = columnsForPeople(rows);
  const spread = forPeople ? undefined : flatColumnsOf(rows);
  const columns = spread && !profileOf(rows).points ? spread : undefined;
  const detail = columns && { detail: { type: "record", fields: columns } };
  return figureAndTable(rows, columns ?? forPeople, { ...options, charts: !areRecords(rows) }).map((node) =>
    node.type === "table" ? { ...node, ...detail } : node,
  );
}

/** @type {(fields: Fields, options: Options, isRow?: boolean) => SpecNode[]} */
function forRecord(fields, options, isRow = false) {
  const [[firstKey, firstValue], other] = entriesOf(fields);
  if (!other && firstKey && typeof firstValue === "number")
    return [{ type: "metric", label: asLiteral(humanize(firstKey)), field: firstKey }];
  const rows = keyedRows(fields);
  if (rows) return forRows(rows, options).map((node) => showing(rows, node));
  const layout = layoutOf(fields, isRow);
  if (!layout) return [{ type: "tree" }];

  const { brief, sections, isEnvelope, payload } = layout;
  const keepsNames = hasNamesForKeys(fields);
  /**
   * The markup in a query's value, or in a file, is the very thing that was asked for.
   * @param {string} key
   */
  const typeFor = (key) =>
    groupOf([fields]).isQuery && typeof fields[key] === "string" && isReadable(fields[key]) ? "code" : "auto";
  /** @type {SpecNode[]} */
  const nodes = [];
  if (options.figures && profileOf([brief]).points) {
    const map = { type: "map", $otherwise: null };
    nodes.push(options.storable ? map : showing([brief], map));
  }
  if (payload !== undefined) nodes.push({ type: typeFor(payload), from: pointerTo(payload) });
  const formalities = payload === undefined || options.storable ? [] : formalitiesOf(brief, fields[payload]);
  // An "Errors:" with no value of its own heads the sections after it, and must not read as "no errors".
  const facts = keysOf(brief).filter(
    (key) => !formalities.includes(key) && !(key === "Errors" && brief[key] === null && sections.length),
  );
  if (facts.length) {
    const listed = facts.map((field) => (keepsNames ? { field, label: field } : field));
    const isWhole = listed.length === keysOf(fields).length && !keepsNames;
    nodes.push({ type: "record", ...(!isWhole && { fields: listed }), ...(isEnvelope && { compact: true }) });
  }
  for (const key of sections) {
    const [title, from] = [asLiteral(keepsNames ? key : humanize(key)) || "–", pointerTo(key)];
    const isMetadata = payload !== undefined && METADATA.test(key);
    // A record that only leads further in, as the steps of a GraphQL query do, needs no heading, nor does a lone list of things.
    const isStep =
      !other &&
      (isRecord(firstValue) ? !Object.values(firstValue).some(isScalar) : isRows(firstValue) && kindOf(firstValue));
    nodes.push(
      isMetadata ? folded(title, { type: "auto", from }) : { type: typeFor(key), from, ...(!isStep && { title }) },
    );
  }
  if (formalities.length) nodes.push(plumbing("Also in this result", { type: "record", fields: formalities }));
  return nodes;
}
