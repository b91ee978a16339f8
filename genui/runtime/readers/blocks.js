/** @import { Reader } from "./types.js" */
import { typedRows } from "./cells.js";
import { splitField } from "./indented.js";
import { dataPart, endOfRun, indentOf, isBlank, isDivider, joined } from "./lines.js";
import { hasInlineMarkup } from "./prose.js";

const MAX_FIELDS = 100;
const MARKER = /^(?:[-*•]|\d+[.)]|#{1,6}) +/;
// A rule, or a line that only counts: "Result 2:", "*** 2. row ***", "-[ RECORD 2 ]-".
const SEPARATOR = /^[-=*_#─[ ]*(?:(?:(?:row|record|result|item|entry|group) #?)?\d+(?:\. row)?[-=*_─\]+:. ]*)?$/i;

/**
 * Blocks of "Name: value" lines that repeat, one for each item. They become rows.
 * @type {Reader}
 */
export function readRepeatedBlocks(text, context) {
  const lines = text.split("\n");
  const fields = lines.map((line) => splitField(line.trim().replace(MARKER, "")));
  const counts = new Map();
  for (const field of fields) if (field) counts.set(field[0], (counts.get(field[0]) ?? 0) + 1);
  const opener = fields.find((field) => field && counts.get(field[0]) > 1)?.[0];
  const openings = fields.flatMap((field, index) => (field && field[0] === opener ? index : []));
  if (!openings.length || /^[\]}],?$/m.test(text)) return null;

  /** @param {number} index */
  const isBreak = (index) =>
    index < 0 || isDivider(lines[index]) || (lines[index].length < 200 && SEPARATOR.test(lines[index]));
  /** @param {number} index */
  const isTitle = (index) =>
    !isBreak(index) && !(counts.get(fields[index]?.[0]) > 1) && (isBreak(index - 1) || MARKER.test(lines[index]));
  const areTitled = openings.every((index) => isTitle(index - 1));
  const starts = openings.map((index) => index - Number(areTitled));
  // Without something between the blocks, this may be a dialogue.
  if (!starts.slice(1).every((index) => isBreak(index - 1) || MARKER.test(lines[index].trim()))) return null;

  // If a rule parts the fields of one block, the blocks do not start where they seem to.
  const isRuled = (/** @type {number} */ index) => !isBlank(lines[index] ?? "") && isBreak(index);
  const partsABlock = (/** @type {number} */ index) =>
    index > starts[0] && isRuled(index - 1) && counts.get(fields[index]?.[0]) > 1 && !starts.includes(index);
  if (fields.some((_, index) => partsABlock(index))) return null;

  const lastLine = endOfRun(lines, openings[openings.length - 1], (line) => !isBlank(line));
  /** @param {number} index A paragraph indented under the fields, as a commit's message is. */
  const opensBody = (index) =>
    index > 0 &&
    isBlank(lines[index - 1]) &&
    indentOf(lines[index] ?? "") > indentOf(lines[openings[0]]) &&
    !isBlank(lines[index]);
  const end =
    lastLine < lines.length && opensBody(lastLine + 1)
      ? endOfRun(lines, lastLine, (line) => !/^\S/.test(line))
      : lastLine;
  const blocks = starts.map((start, index) => {
    /** @type {Map<string, string>} */
    const block = new Map();
    let name = counts.has("Title") ? "#" : "Title";
    if (areTitled)
      block.set(
        name,
        lines[start]
          .trim()
          .replace(MARKER, "")
          .replace(/:$/, "")
          .replace(/^\*\*(.*)\*\*$/, "$1"),
      );
    let stop = starts[index + 1] ?? end;
    while (isBreak(stop - 1)) stop--;
    for (let at = openings[index]; at < stop; at++) {
      const field = fields[at];
      const isNew = field && !block.has(field[0]) && (counts.get(field[0]) > 1 || fields[at - 1]);
      if (opensBody(at) && block.size > 1 && !field && !block.has("Text") && !block.get(name)?.trim().includes("\n"))
        block.set((name = "Text"), lines[at]);
      else if (isNew) block.set((name = field[0]), field[1]);
      else block.set(name, `${block.get(name)}\n${lines[at]}`);
    }
    return block;
  });

  const header = [...new Set(blocks.flatMap((block) => [...block.keys()]))];
  const areNumbered = starts.every((index) => isBreak(index - 1) && /\d/.test(lines[index - 1] ?? ""));
  const isAlike =
    header.length <= MAX_FIELDS && blocks.every(({ size }) => (size > 1 || areNumbered) && size * 3 >= header.length);
  if (!isAlike || !context.standsOut(lines.slice(starts[0], end).join("\n"))) return null;
  const grid = blocks.map((block) => header.map((name) => block.get(name)?.trim() ?? ""));
  const isProse = (/** @type {string} */ cell) =>
    /^#{1,6} /m.test(cell) || (cell.length < 200 && hasInlineMarkup(cell));
  if (grid.some((cells) => cells.some(isProse))) return null;
  let top = starts[0];
  while (top > 0 && isBreak(top - 1)) top--;
  return [...joined(lines.slice(0, top)), dataPart(typedRows(header, grid)), ...joined(lines.slice(end))];
}
