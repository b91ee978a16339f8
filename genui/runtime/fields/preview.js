/** @import { Value } from "../readers/types.js" */
import { counted, shorten } from "../format.js";
import { entriesOf, isRecord, isScalar, toText } from "../readers/values.js";
import { isRichText, toPlainText } from "../richtext/index.js";
import { addressOf, nameOf, withoutIds } from "./names.js";

export const MAX_PREVIEW = 240;

/**
 * A value on one line. A record goes by its name if it has one.
 * @param {Value} value
 * @returns {string}
 */
export function preview(value) {
  if (isRichText(value)) return toPlainText(value);
  if (isScalar(value)) return withoutIds(toText(value));
  if (isRecord(value)) {
    const name = addressOf(value) ?? nameOf(value);
    const members = () =>
      entriesOf(value)
        .slice(0, 8)
        .map(([key, member]) => `${key}: ${preview(member)}`);
    return shorten(name ?? members().join(", "), MAX_PREVIEW);
  }
  const items = /** @type {Value[]} */ (value);
  const start = items.slice(0, 40);
  const isWordy = items.length > 2 && start.some((item) => !isScalar(item) && !nameOf(item));
  return isWordy
    ? counted(items.length, "item")
    : shorten(start.map(preview).join(", ") + (items[40] === undefined ? "" : "…"), MAX_PREVIEW);
}
