/** @import { Field } from "../../runtime/fields/types.js" */
/** @import { Host } from "../../runtime/hosts/types.js" */
/** @import { Fields } from "../../runtime/readers/types.js" */
import { stepsOf } from "../../runtime/readers/values.js";
import { copy, DOWNLOAD_ICON, reportingButton } from "../../runtime/ui/copy.js";

/**
 * Exact values under the fields' own names, for a spreadsheet.
 * @param {Fields[]} rows
 * @param {Field[]} columns
 * @param {string} separator
 */
export function toDelimited(rows, columns, separator) {
  const header = columns.map(({ field }) => (field[0] === "/" ? stepsOf(field).join(".") : field));
  const lines = [header, ...rows.map((row) => columns.map((column) => column.exact(row)))];
  return lines.map((cells) => cells.map(toCell).join(separator)).join("\r\n");
}

/** @param {string} text */
function toCell(text) {
  // A spreadsheet would run this as a formula, unless an apostrophe marks it as text.
  const inert = /^\s*[-+=@]|^[\t\r]/.test(text) && !/^-[\d.]+(?:e[-+]?\d+)?$/i.test(text) ? `'${text}` : text;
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
