/** @import { Reader } from "./types.js" */
import { readDelimited } from "./delimited.js";
import { claimLines } from "./lines.js";

/**
 * A table in TOON, a notation that saves a model's tokens: `issues[2]{key,title}:`, and an indented line for each row.
 * @type {Reader}
 */
export const readToonTables = (text, context) =>
  claimLines(text, (lines, start) => {
    const [, count, header] = /^ *\w*\[(\d+)\]\{([^{}]+)\}:$/.exec(lines[start]) ?? [];
    if (!header) return null;
    const end = start + 1 + Number(count);
    const rows = lines.slice(start + 1, end).map((line) => line.trim());
    return { end, pieces: readDelimited([header, ...rows].join("\n"), context) };
  });
