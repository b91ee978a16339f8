/** @import { Host } from "../../runtime/hosts/types.js" */
import { h } from "../../runtime/dom.js";
import { markdownCells } from "../../runtime/readers/bars.js";
import { cut, widen } from "../../runtime/readers/lines.js";
import { codeBlock } from "../../runtime/ui/text.js";
import { renderInline } from "./inline.js";

/** @typedef {() => HTMLElement} Block Draws itself. A long document draws only the blocks in sight. */

const FENCE = /^\s*(`{3,}|~{3,})\s*([^\s`]*)[^`]*$/;
const HEADING = /^ {0,3}(#{1,6})[ \t](.*)/;
const RULE = /^ {0,3}([-*_])(?: ?\1){2,200} *$/;
const QUOTE = /^ {0,3}> ?/;
const ITEM = /^( *)(?:[-*+•]|(\d{1,9})[.)])(?: |$)/;
const DIVIDER = /^(?=.*\|)[ :|]*-[-:| ]*$/;
const COLUMN_RULE = /^ *-{2,}(?: +-{2,})+ *$/;
const MAX_DEPTH = 12;
const MAX_ALIGNED_COLUMNS = 30;

/**
 * @param {string[]} lines
 * @param {Host} host
 * @returns {Block[]}
 */
export function parseBlocks(lines, host, depth = 0) {
  let position = 0;
  /** @param {string} text */
  const inline = (text) => renderInline(text, host);
  /** @param {string[]} inner */
  const nested = (inner) => parseBlocks(inner, host, depth + 1).map((draw) => draw());
  const startsTable = () => lines[position].includes("|") && DIVIDER.test(lines[position + 1]?.slice(0, 2000) ?? "");

  /** @param {(line: string) => unknown} belongs */
  function takeWhile(belongs) {
    const start = position;
    while (position < lines.length && belongs(lines[position])) position++;
    return lines.slice(start, position);
  }

  /** @type {(fence: string, language: string) => Block} */
  function code(fence, language) {
    position++;
    const text = takeWhile((line) => !line.trim().startsWith(fence)).join("\n");
    position++;
    return () => codeBlock(text, language);
  }

  /** @type {(indent: number, start: string | undefined) => Block} */
  function list(indent, start) {
    /** @type {string[][]} */
    const items = [];
    for (let marker; (marker = ITEM.exec(lines[position] ?? "")) && !marker[2] === !start;) {
      const [{ length }] = marker;
      const first = lines[position++].slice(length).replace(/^\[([ xX])\] /, (_, tick) => (tick === " " ? "☐ " : "☑ "));
      const rest = takeWhile((line) => !line.trim() || line.search(/\S/) > indent + 1);
      items.push([first, ...rest.map((line) => line.slice(Math.min(length, Math.max(0, line.search(/\S/)))))]);
    }
    return () =>
      h(
        start ? "ol" : "ul",
        { start },
        items.map((item) => h("li", { class: /^[☐☑] /.test(item[0]) && "markdown-task" }, nested(item))),
      );
  }

  /**
   * A table aligned with spaces under a dashed rule. If a cell spans a gap, the table is shown in a fixed-width font.
   * @returns {Block}
   */
  function alignedTable() {
    const source = takeWhile((line) => line.trim());
    const starts = [...source[1].matchAll(/-+/g)].map(({ index }, column) => column && index);
    const wide = source.map(widen);
    const isAligned = wide.every(
      (line) => line.length > starts[1] && starts.every((start) => !line[start - 1]?.trim()),
    );
    if (!isAligned || starts.length > MAX_ALIGNED_COLUMNS) return () => codeBlock(source.join("\n"));
    return table(wide.map((line) => starts.map((start, column) => cut(line, start, starts[column + 1]))));
  }

  /**
   * A table drawn with bars. If its cells cannot be told apart, it is shown as written.
   * @returns {Block}
   */
  function barredTable() {
    const source = takeWhile((line) => line.includes("|"));
    const grid = markdownCells(source);
    return grid ? table(grid) : () => codeBlock(source.join("\n"));
  }

  /** @type {(grid: string[][]) => Block} */
  function table([head, divider, ...rows]) {
    /** @type {(tag: "th" | "td", cells: string[]) => HTMLElement} */
    const row = (tag, cells) =>
      h(
        "tr",
        {},
        cells.map((cell, index) => h(tag, { class: /^-+:$/.test(divider[index]) && "numeric" }, inline(cell))),
      );
    const body = () =>
      h(
        "tbody",
        {},
        rows.map((cells) => row("td", cells)),
      );
    return () =>
      h("div", { class: "markdown-table", tabindex: 0 }, h("table", {}, h("thead", {}, row("th", head)), body()));
  }

  /** @type {(level: number, text: string) => Block} */
  function heading(level, text) {
    position++;
    // The view's own title is its one h1.
    return () => h(/** @type {"h2"} */ (`h${Math.min(level + 1, 6)}`), {}, inline(text.replace(/ #+$/, "")));
  }

  /** @returns {Block} */
  function paragraph() {
    const first = lines[position++];
    if (/^(?:={3,}|-{3,})$/.test(lines[position] ?? "")) return heading(lines[position][0] === "=" ? 1 : 2, first);
    const interruptions = [FENCE, HEADING, RULE, QUOTE, ITEM];
    const rest = takeWhile(
      (line) => line.trim() && !interruptions.some((start) => start.test(line.slice(0, 1000))) && !startsTable(),
    );
    return () => h("p", { class: "prose" }, inline([first, ...rest].join("\n")));
  }

  /** @returns {Block} */
  function nextBlock() {
    const line = lines[position];
    const [fence, title, item] = [FENCE.exec(line.slice(0, 1000)), HEADING.exec(line), ITEM.exec(line)];
    if (fence) return code(fence[1], fence[2]);
    if (title) return heading(title[1].length, title[2]);
    if (RULE.test(line)) {
      position++;
      return () => h("hr");
    }
    if (depth < MAX_DEPTH && item) return list(item[1].length, item[2]);
    if (depth < MAX_DEPTH && QUOTE.test(line)) {
      const quoted = takeWhile((each) => QUOTE.test(each)).map((each) => each.replace(QUOTE, ""));
      return () => h("blockquote", {}, nested(quoted));
    }
    if (COLUMN_RULE.test(lines[position + 1]?.slice(0, 2000) ?? "")) return alignedTable();
    return startsTable() ? barredTable() : paragraph();
  }

  const blocks = [];
  while (position < lines.length) {
    if (lines[position].trim()) blocks.push(nextBlock());
    else position++;
  }
  return blocks;
}
