/** @import { Reader } from "./types.js" */
import { typedRows } from "./cells.js";
import { dataPart } from "./lines.js";
import { areSeasons } from "./times.js";

/**
 * Lines with no header, whose layout says what each piece is: grep's, `ls -l`'s, and a number for each date.
 * @type {[RegExp, string[]][]}
 */
const PATTERNS = [
  [/^([^\s:]{0,300}[./][a-z][^\s:]{0,100}):(\d+):(.*)$/i, ["File", "Line no.", "Text"]],
  [
    /^([-dlcbps][-rwxsStT]{9}[.@+]?) +(\d+) (\S+) +(\S+) +(\S+) (\w{3} +\d+ +[\d:]+|[\d-]+ [\d:]+) (.+)$/,
    ["Mode", "Links", "Owner", "Group", "Size", "Modified", "Name"],
  ],
  [/^(?:[-*] )?(\d{4}-\d\d(?:-\d\d(?:[T ][\d:.]+Z?)?)?): +(-?[\d.]+)$/, ["Date", "Value"]],
];

/** @type {Reader} */
export function readPatternedLines(text) {
  const lines = text.split("\n");
  const tally = /^total \S+$/.test(lines[0]) ? lines.splice(0, 1) : [];
  const [pattern, header] = PATTERNS.find(([each]) => lines.every((line) => each.test(line))) ?? [];
  if (!pattern || !header || lines.length < 2) return null;
  const grid = lines.map((line) => pattern.exec(line)?.slice(1) ?? []);
  const names = areSeasons(grid.map(([first]) => first)) ? header.with(0, "Season") : header;
  return [...tally, dataPart(typedRows(names, grid))];
}
