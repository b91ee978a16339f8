// Decides whether a text is better read as items, which servers write in Markdown or in blocks for people to read.

/** @import { Part } from "./types.js" */
import { readDocument, readNote } from "./document.js";
import { countLeaves } from "./indented.js";
import { linesOf } from "./item.js";
import { readList } from "./lists.js";
import { hasHeadings, toProse } from "./prose.js";

/** A longer text is not looked at, since each kind of item takes a pass over it. */
export const MAX_ITEMS_LENGTH = 300_000;
const MAX_LINES = 5000;

/** What a chat has and a log has not. */
const TALK = /\?(?:\s|$)|\b(?:I|we|you|thanks|please|messages)\b/i;

/** @param {Part[]} parts */
const valuesIn = (parts) => countLeaves(parts.map((part) => (part.kind === "data" ? part.value : null)));

/**
 * @param {string} text
 * @param {Part[]} asWritten What the other readers made of the text.
 * @returns {Part[] | null} Null if the other readers have surer signs, or tell more values apart.
 */
export function readItems(text, asWritten) {
  /** @param {Part} part */
  const isSure = (part) =>
    part.kind === "diff" ||
    (part.kind === "code" && part.text === text) ||
    (part.kind === "log" && (part.entries.some(({ level }) => level) || !TALK.test(text)));
  if (text.length > MAX_ITEMS_LENGTH || asWritten.some(isSure)) return null;
  const isTable = (text.match(/^\|.*/gm) ?? []).join("").length * 2 > text.length;
  if (isTable || text.split("\n").length > MAX_LINES) return null;
  const lines = linesOf(text);
  const list = readList(lines);
  const pieces = readNote(text) ?? readDocument(lines, list !== null) ?? list;
  const parts = pieces?.map((piece) =>
    typeof piece === "string" ? toProse(piece, hasHeadings(piece)) : { ...piece, isItems: true },
  );
  const count = valuesIn(parts ?? []);
  return parts && asWritten.every((part) => valuesIn([part]) <= count) ? parts : null;
}
