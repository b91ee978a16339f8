/** @import { Source, SpecNode } from "../component.js" */
/** @import { Notes } from "./groups.js" */
import { isRecord } from "../readers/values.js";
import { groupOf, groupRecords } from "./groups.js";
import { shareSettings } from "./settings.js";
import { EXPRESSION, wordsOf } from "./vocabulary.js";

/**
 * A tool's notes, with the query among a call's arguments.
 * @type {(notes: Notes | undefined, args: Record<string, unknown> | null | undefined) => Notes}
 */
export function notesOnCall(notes, args) {
  const [, expression] = Object.entries(args ?? {}).find(([name]) => EXPRESSION.test(wordsOf(name))) ?? [];
  return { ...notes, ...(typeof expression === "string" && { expression }) };
}

/**
 * Gathers the evidence on a reading's fields. Call it once, before any component shows the reading.
 * @param {Source} reading
 * @param {SpecNode} root
 * @param {Notes} [notes] From the output schema of the tool that gave the result.
 */
export function prepareFields({ data, parts }, root, notes) {
  for (const value of new Set([data, ...parts.flatMap((part) => (part.kind === "data" ? [part.value] : []))]))
    groupRecords(value, notes);
  // Paragraphs of HTML are an article to read, unless they are a file's contents.
  for (const part of parts)
    if (part.kind === "code") part.isProse = !notes?.isQuery && /<\/p>/.test(part.text) && part.language === "html";
  for (const part of parts)
    if (part.kind === "data" && part.isItems) groupOf([part.value].flat().filter(isRecord)).isFromText = true;
  shareSettings(root, data);
}
