/** @import { Reader } from "./types.js" */
import { decodeEntities } from "../richtext/encodings.js";
import { isHeader, typedRows } from "./cells.js";
import { dataPart } from "./lines.js";
import { toRecord } from "./values.js";

/**
 * HTML and XML are shown as code, but for search results, and a plain HTML table that is a good part of the text.
 * @type {Reader}
 */
export function readMarkup(text) {
  const [start, end] = [text.search(/^<table\b/m), text.indexOf("</table>") + "</table>".length];
  const rows = start >= 0 && end - start > text.length / 4 && readTable(text.slice(start, end));
  if (rows) return [text.slice(0, start), dataPart(rows), text.slice(end)];
  const source = text.trim();
  const results = readResults(source);
  if (results) return [dataPart(results)];
  const isMarkup = /^<[!?a-z]/i.test(source) && source.endsWith(">") && /<\/|\/>/.test(source) && !/^#+ /m.test(source);
  return isMarkup ? [{ kind: "code", text, language: /<(?:html|div|p)\b/i.test(source) ? "html" : "xml" }] : null;
}

/**
 * Search results that each stand in a tag for a model to read, with a tag for each field.
 * @param {string} source
 */
function readResults(source) {
  const blocks = source
    .replace(/^<(\w+s)>([^]*)<\/\1>$/, "$2")
    .trim()
    .split(/(?<=<\/result>)\s*/);
  if (!blocks.every((block) => block.startsWith("<result>") && block.endsWith("</result>"))) return null;
  const fields = blocks.map((block) =>
    block
      .slice("<result>".length, -"</result>".length)
      .trim()
      .split(/(?<=<\/\w{1,30}>)\s*(?=<\w)/),
  );
  const pairs = fields.map((each) => each.map((field) => /^<(\w+)>([^]*)<\/\1>$/.exec(field)));
  if (!pairs.flat().every(Boolean)) return null;
  return pairs.map((each) => toRecord(each.map((pair) => [String(pair?.[1]), String(pair?.[2]).trim()])));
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
