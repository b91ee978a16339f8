/** @import { Reader } from "./types.js" */
import { claimLines } from "./lines.js";

const HUNK = /^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@/;
const FILE_HEADER =
  /^(?:diff -|[Ii]ndex:? |={20}|--- |\+\+\+ |(?:old|new|deleted) (?:file )?mode |similarity index |(?:rename|copy) (?:from|to) |Binary files )/;

/**
 * Unified diffs.
 * @type {Reader}
 */
export function readDiffs(text) {
  if (!/^(?:@@ -|diff --git )/m.test(text)) return null;
  return claimLines(text, (lines, start) => {
    if (!/^(?:diff -|Index: |--- |@@ -)/.test(lines[start])) return null;
    let end = start;
    let isDiff = lines[start].startsWith("diff --git ");
    // Lines that the hunk has yet to show, counting both sides. They tell an empty line in it from the end of it.
    let owed = 0;
    for (let index = start; index < lines.length; index++) {
      const line = lines[index];
      const hunk = HUNK.exec(line);
      if (hunk) [isDiff, owed] = [true, Number(hunk[1] ?? 1) + Number(hunk[2] ?? 1)];
      else if (isDiff && /^[-+ \\]/.test(line) && (owed > 0 || index === end))
        owed -= { " ": 2, "\\": 0 }[line[0]] ?? 1;
      else if (!line) owed -= 2;
      else if (!FILE_HEADER.test(line)) break;
      if (line) end = index + 1;
    }
    return { end, pieces: isDiff ? [{ kind: "diff", text: lines.slice(start, end).join("\n") }] : null };
  });
}
