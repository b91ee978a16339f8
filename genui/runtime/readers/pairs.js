/** @import { Reader, Value } from "./types.js" */
import { dataPart } from "./lines.js";
import { readScalar } from "./outline.js";
import { toRecord } from "./values.js";

const PAIR = /([A-Za-z_][\w.-]{0,60})=("[^"]*"|[^\s"]*)(?: +|$)/gy;

/**
 * Lines of name=value: one on each line is a record, and several on each line (logfmt) are rows.
 * @type {Reader}
 */
export function readPairs(text) {
  /** @type {[string, Value][][]} */
  const lines = [];
  for (const line of text.trim().split("\n")) {
    const pairs = [...line.matchAll(PAIR)];
    if (!line || pairs.map(([source]) => source).join("") !== line) return null;
    lines.push(pairs.map(([, name, value]) => [name, readScalar(value)]));
  }
  const entries = lines.flat();
  if (entries.length < 2) return null;
  return [dataPart(lines.length === 1 || entries.length === lines.length ? toRecord(entries) : lines.map(toRecord))];
}
