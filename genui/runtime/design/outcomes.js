// Recognises the answer of a write that only says that it went well.

/** @import { SpecNode } from "../component.js" */
/** @import { Fields } from "../readers/types.js" */
import { withoutIds } from "../fields/names.js";
import { isTrouble, toneOf } from "../fields/states.js";
import * as WORDS from "../fields/vocabulary.js";
import { entriesOf, isScalar, toText } from "../readers/values.js";
import { stripMarkdown } from "../richtext/marks.js";
import { isBlank } from "../roles/leaves.js";
import { showing } from "./nodes.js";

const MAX_CONFIRMATION = 200;
const MAX_OTHER_FIELDS = 6;

/** @param {string} text One line. */
export const isConfirmation = (text) =>
  text.length <= MAX_CONFIRMATION && WORDS.CONFIRMATION.test(stripMarkdown(text)) && !WORDS.RESERVATION.test(text);

/** @type {(line: string, isPartial?: boolean) => SpecNode} */
export const confirmation = (line, isPartial) =>
  showing(
    { text: withoutIds(stripMarkdown(line)).replace(/^[✅✓✔]\uFE0F? *|[:\s]+$/gu, "") },
    { type: "callout", tone: isPartial ? "warning" : "success", text: "{{text}}" },
  );

/**
 * The key under which a record says that the call went well, if it does.
 * @param {Fields} record
 */
export const successKeyOf = (record) =>
  entriesOf(record).find(([key, value]) =>
    /^(?:success|ok)$/i.test(key)
      ? value === true
      : /^(?:status|state)$/.test(key) && /^(?:success|ok|200)$/i.test(toText(value)),
  )?.[0];

/**
 * A line that confirms the write, above what was written, such as the new thing's id and address.
 * @param {Fields} record
 * @returns {SpecNode[]} None if the record says more than that.
 */
export function forOutcome(record) {
  const successKey = successKeyOf(record);
  const message = typeof record.message === "string" && isConfirmation(record.message) ? record.message : "";
  const rest = entriesOf(record).filter(
    ([key, value]) => key !== successKey && !(key === "message" && message) && !isBlank(value),
  );
  const areIds = rest.every(([key]) => WORDS.IDENTIFIER.test(WORDS.wordsOf(key)) || /(?:ur[li]|link|^ts)$/i.test(key));
  // A status may be that of a thing, such as a build, and not of the call.
  const isDone = message ? record.success !== false : record[successKey ?? ""] === true && areIds;
  const hasReservations = rest.some(
    ([key, value]) =>
      value && (WORDS.CAUTION.test(WORDS.wordsOf(key)) || isTrouble(toText(value), toneOf(toText(value)))),
  );
  if (!isDone || hasReservations || rest.length > MAX_OTHER_FIELDS || !rest.every(([, value]) => isScalar(value)))
    return [];
  const fields = rest.map(([key]) => key);
  return [confirmation(message || "Done"), ...(fields.length ? [{ type: "record", fields, compact: true }] : [])];
}
