// The standard view as blocks. It makes the same choices as the `auto` component, less its figures.

/** @import { Fields, Part, Value } from "../readers/types.js" */
/** @import { Piece, Scope } from "./blocks.js" */
import { joinEnvelopes, keyedRows, outlineOf, partsIn } from "../auto/records.js";
import { asSheet, withInnerColumns } from "../auto/rows.js";
import { isHierarchy } from "../components/tree.js";
import { preview } from "../fields.js";
import { humanize } from "../format.js";
import { isRecord, isRows, isScalar, keysOf, toJson, toText } from "../readers/values.js";
import { firstOf, heading, link, stack, text } from "./blocks.js";
import { fieldsOf, pictureOf, tableOf } from "./pieces.js";

const MAX_INLINE_IMAGE = 1_000_000;
/** @type {Record<string, "muted" | "code">} */
const STYLES = { code: "code", diff: "code", note: "muted" };

/** @type {(parts: Part[], scope: Scope) => Piece} */
export const forParts = (parts, scope) =>
  firstOf(parts, "part", (some) => stack(...some.map((part) => forPart(part, scope))));

/** @type {(part: Part, scope: Scope) => Piece} */
function forPart(part, scope) {
  switch (part.kind) {
    case "data":
      return forValue(part.value, scope);
    case "log":
      return tableOf(part.entries, {}, scope);
    case "link":
      return stack(link(part.name ?? part.uri, part.uri), text(part.description ?? "", "muted"));
    case "media": {
      const url = `data:${part.mimeType};base64,${part.base64}`;
      const isDrawable = /^image\/[\w.+-]+$/.test(part.mimeType) && url.length <= MAX_INLINE_IMAGE;
      if (isDrawable) return pictureOf(url, part.name ?? "An image from the tool", scope);
      return text(`The result also holds ${part.name ?? "a file"} (${part.mimeType}).`, "muted");
    }
    default:
      return text(part.text, STYLES[part.kind]);
  }
}

/** @param {Value} value */
export const asJson = (value) => text(toJson(value, 2), "code");

/** @type {(value: Value, scope: Scope) => Piece} */
export function forValue(value, scope) {
  if (value === null || value === "" || (!isScalar(value) && !Object.keys(value).length))
    return text("No results", "muted");
  if (isRecord(value)) return forRecord(joinEnvelopes(value), scope);
  if (!Array.isArray(value)) {
    const parts = partsIn(value);
    return parts ? forParts(parts, scope) : text(toText(value));
  }
  if (value.every(isScalar)) return firstOf(value, "item", (some) => stack(...some.map((each) => text(preview(each)))));
  if (isHierarchy(value) || !isRows(value)) return asJson(value);
  if (value.length === 1 && keysOf(value[0]).length) return forRecord(value[0], scope, true);
  return tableOf(asSheet(value) ?? withInnerColumns(value), {}, scope);
}

/** @type {(fields: Fields, scope: Scope, isRow?: boolean) => Piece} */
function forRecord(fields, scope, isRow = false) {
  const rows = keyedRows(fields);
  if (rows) return tableOf(rows, {}, scope);
  const outline = outlineOf(fields, isRow);
  if (!outline) return asJson(fields);
  const { brief, sections, payload } = outline;
  return stack(
    payload !== undefined && forValue(payload, scope),
    fieldsOf(brief),
    ...sections.map(([key, value]) => stack(heading(humanize(key)), forValue(value, scope))),
  );
}
