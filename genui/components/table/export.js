/** @import { Column } from "../../runtime/fields.js" */
/** @import { Host } from "../../runtime/hosts/types.js" */
/** @import { Fields, Value } from "../../runtime/readers/types.js" */
import { fieldOf, toNumber, toText } from "../../runtime/readers/values.js";
import { copy, DOWNLOAD_ICON, reportingButton } from "../../runtime/ui/copy.js";

/**
 * Exact values under the fields' own names, for a spreadsheet.
 * @param {Fields[]} rows
 * @param {Column[]} columns
 * @param {string} separator
 */
export function toDelimited(rows, columns, separator) {
  const fields = columns.map(({ field }) => field);
  const lines = [fields, ...rows.map((row) => fields.map((field) => fieldOf(row, field)))];
  return lines.map((cells) => cells.map(toCell).join(separator)).join("\r\n");
}

/** @param {Value | undefined} value */
function toCell(value) {
  const text = toText(value);
  // A spreadsheet would run this as a formula, unless an apostrophe marks it as text.
  const inert = /^\s*[-+=@]|^[\t\r]/.test(text) && toNumber(value) === null ? `'${text}` : text;
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/**
 * A sandboxed frame cannot save a file, so without the host's help the CSV goes to the clipboard.
 * @param {() => string} getCsv
 * @param {Host} host
 */
export function exportButton(getCsv, { download }) {
  // Without the byte order mark, Excel misreads text that is not ASCII.
  const save = () => download?.({ name: "rows.csv", mimeType: "text/csv", text: "\ufeff" + getCsv() });
  return reportingButton(
    "Export CSV",
    DOWNLOAD_ICON,
    () => save() ?? copy(getCsv()),
    download ? "Exported" : "CSV copied",
  );
}
