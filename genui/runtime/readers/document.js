// One thing that is written for people to read: a heading or a subject, its facts, and then its body.

/** @import { Line } from "./item.js" */
/** @import { Piece } from "./types.js" */
import { typedRecord } from "./cells.js";
import { BODY, readHeadline } from "./headline.js";
import { readIndented, readScalar } from "./indented.js";
import { labelsIn, OF_A_THING, readItem, sourceOf } from "./item.js";
import { dataPart } from "./lines.js";
import { readList } from "./lists.js";
import { entriesOf, isRecord, toRecord } from "./values.js";

/**
 * A note whose properties stand between two rules at its top.
 * @param {string} text
 */
export function readNote(text) {
  const [, top, body] = /^---\n([^]{1,5000}?)\n---\n([^]+)/.exec(text) ?? [];
  // If fields follow the second rule, these are several YAML documents.
  const [part] = (top && !/^\s*(?:[\w-]+:\s|$)/.test(body) && readIndented(top)) || [];
  const properties = typeof part === "object" && part.kind === "data" && part.value;
  return isRecord(properties) ? [dataPart(toRecord([...entriesOf(properties), ["Text", body.trim()]]))] : null;
}

/**
 * Comments at the end of the body become rows of the record.
 * @param {Line[]} lines
 * @param {boolean} mayBeList If so, labels that come again further down are the next item's, and not a quotation's.
 * @returns {Piece[] | null}
 */
export function readDocument(lines, mayBeList) {
  const start = lines.slice(0, 4).findIndex(({ marker, facts }) => marker || facts[0]?.[1]);
  if (start < 0) return null;
  const { marker, text } = lines[start];
  // A heading with others of its level is one section of a document, and not its title.
  if (/^(?:[-1+]|##)/.test(marker) && lines.some((line, at) => at > start && line.marker === marker)) return null;
  const head = marker ? readHeadline(text) : null;

  const split = lines.findIndex((line) => /^\W*(?:comments|replies)(?: \(\d+\))?\W*$/i.test(line.text));
  const [caption, thread, ...after] = (split > start && readList(lines.slice(split))) || [];
  const comments =
    caption === lines[split]?.source && typeof thread === "object" && thread.kind === "data" && thread.value;
  const limit = comments ? split : lines.length;
  const { facts, headEnd, end } = readItem(lines, start, limit, head, () => false);
  const labels = [...facts.keys()];
  const later = labelsIn(lines.slice(headEnd, limit));
  const isThing =
    labels.filter((label) => OF_A_THING.test(label) || (label !== "Text" && BODY.test(label))).length > 1 &&
    labels.some((label) => /^\W*(?:Title|Subject|Name|Reference)$/.test(label)) &&
    !(mayBeList && labels.filter((label) => later.has(label)).length > 1);
  // Facts alone are an ordinary record, which other readers find.
  if (!isThing || !(head || comments || end > headEnd) || marker === "1") return null;
  // A thing has one body, so sections that follow its facts continue its description.
  const summary = labels.find((label) => label !== "Text" && BODY.test(label));
  if (summary && facts.has("Text")) {
    facts.set(summary, `${facts.get(summary)}\n\n${facts.get("Text")}`.trim());
    facts.delete("Text");
  }
  const record = typedRecord([...facts].map(([label, value]) => [label, value ? readScalar(value) : null]));
  const whole = comments ? toRecord([...entriesOf(record), ["Comments", comments]]) : record;
  return [sourceOf(lines.slice(0, start)), dataPart(whole), ...(comments ? after : [])];
}
