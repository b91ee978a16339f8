/** @import { Reader } from "./types.js" */
import { decodeEntities } from "../richtext/encodings.js";
import { isHeader, typedRows } from "./cells.js";
import { dataPart } from "./lines.js";

/**
 * HTML and XML are shown as code, but for a plain HTML table that is a good part of the text.
 * @type {Reader}
 */
export function readMarkup(text) {
  const [start, end] = [text.search(/^<table\b/m), text.indexOf("</table>") + "</table>".length];
  const rows = start >= 0 && end - start > text.length / 4 && readTable(text.slice(start, end));
  if (rows) return [text.slice(0, start), dataPart(rows), text.slice(end)];
  const source = text.trim();
  const isMarkup = /^<[!?a-z]/i.test(source) && source.endsWith(">") && /<\/|\/>/.test(source) && !/^#+ /m.test(source);
  return isMarkup ? [{ kind: "code", text, language: /<(?:html|div|p)\b/i.test(source) ? "html" : "xml" }] : null;
}

/** @param {string} html */
function readTable(html) {
  // Merged cells, links and the like would be lost.
  if (/(?:col|row)span|<(?!\/?(?:table|t[rhd]|thead|tbody|tfoot|b|i|em|strong|span|br)\b)/.test(html)) return null;
  const [header = [], ...body] = html
    .split(/<tr\b/)
    .slice(1)
    .map((row) =>
      row
        .split(/<t[hd]\b[^<>]*>/)
        .slice(1)
        .map(textOf),
    );
  if (!body.length || body.some(({ length }) => length !== header.length)) return null;
  return isHeader(header) ? typedRows(header, body) : typedRows(Array(body[0].length).fill(""), [header, ...body]);
}

/** @param {string} html */
function textOf(html) {
  const text = html.replace(/<[^<>]*>/g, (tag) => (tag.startsWith("<br") ? "\n" : ""));
  return decodeEntities(text.replaceAll("&nbsp;", " ")).trim();
}
