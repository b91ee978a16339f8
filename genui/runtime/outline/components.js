// Each component of the catalog as blocks. One that is not listed here is drawn as `auto`.

/** @import { SpecNode } from "../component.js" */
/** @import { Fields, Value } from "../readers/types.js" */
/** @import { Piece, Scope } from "./blocks.js" */
import { fieldOf, fieldsIn, interpolate, Misfit, requireFields, rowsOf } from "../component.js";
import { linksIn } from "../components/links.js";
import { measure } from "../components/metric.js";
import { recordOf } from "../components/record.js";
import { asColumnSpec, describeColumns, preview } from "../fields.js";
import { isRecord, isRows } from "../readers/values.js";
import { toneOf } from "../widgets/badge.js";
import { asJson, forParts, forValue } from "./auto.js";
import { card, firstOf, heading, row, stack, text } from "./blocks.js";
import { chartFigures, placeList } from "./figures.js";
import { buttonsFor, cellOf, fieldsOf, pictureOf, sorted, tableOf } from "./pieces.js";

/** @typedef {(node: SpecNode, scope: Scope) => Piece} Draw */

/** @type {(draw: Draw) => Draw} */
const titled = (draw) => (node, scope) => stack(heading(interpolate(node.title ?? "", scope.data)), draw(node, scope));

/** @type {(node: SpecNode, scope: Scope, data?: Value) => Piece[]} */
const childrenOf = ({ children = [] }, scope, data) =>
  children.map((/** @type {SpecNode} */ child) => scope.draw(child, data));

/** @type {(status: string, tone?: string) => Piece} */
export const badge = (status, tone = toneOf(status)) => status && { kind: "badge", text: status, tone };

/** @type {(rows: Value[], columns?: any[]) => void} */
function requireSome(rows, columns = []) {
  const named = columns.map((column) => asColumnSpec(column).field);
  if (named.every((field) => rows.every((each) => fieldOf(each, field) === undefined))) requireFields(rows, ...named);
}

/** @type {Draw} */
const auto = (_, scope) => (scope.parts.length ? forParts(scope.parts, scope) : forValue(scope.data, scope));

/**
 * The result's parts of this kind, or else the bound data.
 * @type {(kind: string, otherwise: Draw) => Draw}
 */
const partsOr = (kind, otherwise) =>
  titled((node, scope) => {
    const parts = scope.parts.filter((part) => part.kind === kind);
    return parts.length ? forParts(parts, scope) : otherwise(node, scope);
  });

/** @type {Draw} */
const verbatim = (_, { data }) => (typeof data === "string" ? text(data, "code") : asJson(data));

/** @type {(node: SpecNode, data: Value, scope: Scope) => Piece} */
function cardOf(node, data, scope) {
  const [title, subtitle, status, image] = [node.title, node.subtitle, node.badge, node.image].map((template) =>
    interpolate(template ?? "", data),
  );
  return card(
    pictureOf(image, title ? `Picture of ${title}` : "Picture", scope),
    row(heading(title, 3), badge(status)),
    text(subtitle, "muted"),
    node.fields && fieldsOf(/** @type {Fields} */ (data), node.fields),
    ...childrenOf(node, scope, data),
    row(buttonsFor(node.actions, data, scope)),
  );
}

/** @type {Record<string, Draw>} */
export const COMPONENTS = {
  auto: titled(auto),
  stack: (node, scope) => (node.direction === "row" ? row : stack)(...childrenOf(node, scope)),
  grid: (node, scope) =>
    (node.children.every((/** @type {SpecNode} */ { type }) => type === "metric") ? row : stack)(
      ...childrenOf(node, scope),
    ),
  section: titled((node, scope) => stack(...childrenOf(node, scope))),
  tabs: (node, scope) => ({
    kind: "tabs",
    tabs: node.tabs.map((/** @type {SpecNode} */ tab) => ({
      label: interpolate(tab.label, scope.data),
      child: stack(...childrenOf(tab, scope)),
    })),
  }),
  card(node, scope) {
    const { data } = scope;
    requireFields([data].flat(), ...fieldsIn(node.title));
    return cardOf(node, node.fields || (isRows(data) && data.length === 1) ? recordOf(data) : data, scope);
  },
  cards(node, scope) {
    const rows = rowsOf(scope.data);
    if (!rows.length) return text("No results", "muted");
    requireFields(rows, ...fieldsIn(node.title));
    const isBlank = !(node.title || node.fields || node.children);
    const face = isBlank ? { ...node, fields: describeColumns(rows).map(({ field }) => field) } : node;
    return firstOf(sorted(rows, node.sort), "card", (some) => stack(...some.map((each) => cardOf(face, each, scope))));
  },
  heading: (node, { data }) => heading(interpolate(node.text, data)),
  text: (node, { data }) => text(interpolate(node.text, data), node.muted ? "muted" : undefined),
  badge: (node, { data }) => badge(interpolate(node.text, data), node.tone),
  image: (node, scope) => pictureOf(interpolate(node.url, scope.data), interpolate(node.alt, scope.data), scope),
  button: (node, scope) => buttonsFor([{ label: node.label, ...node }], scope.data, scope),
  table: titled((node, scope) => {
    const rows = rowsOf(scope.data);
    requireSome(rows, node.columns);
    return tableOf(rows, /** @type {object} */ (node), scope);
  }),
  chart: titled((node, { data }) => chartFigures(/** @type {object} */ (node), data)),
  map: titled((node, { data }) => placeList(/** @type {object} */ (node), data)),
  metric(node, { data }) {
    const value = measure(node, data);
    const figure = typeof value === "string" ? value : cellOf(value.column, value.row);
    return card(text(interpolate(node.label, data), "muted"), heading(figure));
  },
  record: titled((node, scope) => {
    const record = recordOf(scope.data);
    requireSome([record], node.fields);
    return stack(fieldsOf(record, node.fields), row(buttonsFor(node.actions, record, scope)));
  }),
  list: titled((node, scope) => {
    if (!Array.isArray(scope.data)) throw new Misfit("It is not a list.");
    requireFields(scope.data, node.field);
    /** @param {Value} item */
    const line = (item) =>
      row(
        text(preview(node.field ? (fieldOf(item, node.field) ?? null) : item) || "–"),
        buttonsFor(node.actions, isRecord(item) ? item : { value: item }, scope),
      );
    return scope.data.length ? firstOf(scope.data, "item", (some) => some.map(line)) : text("No results", "muted");
  }),
  tree: titled((_, { data }) => asJson(data)),
  markdown: partsOr("markdown", (_, scope) => forValue(scope.data, scope)),
  code: partsOr("code", verbatim),
  diff: partsOr("diff", verbatim),
  log: partsOr("log", (_, scope) => forValue(scope.data, scope)),
  media: partsOr("media", () => {
    throw new Misfit("It has no images, audio or video.");
  }),
  links: titled((_, scope) =>
    forParts(
      linksIn(scope).map((link) => ({ ...link, kind: "link" })),
      scope,
    ),
  ),
};
