// Reads a state out of a value, and judges what the state means.

/** @import { Fields, Value } from "../readers/types.js" */
/** @import { Tone } from "./types.js" */
import { withoutPictograph } from "../format.js";
import { isRecord, isRows, isScalar, toText } from "../readers/values.js";
import { nameOf } from "./names.js";
import * as WORDS from "./vocabulary.js";

const REASON_KEY = /^(?:reason|state|status|phase|health|result)$/i;
const HISTORY_KEY = /^(?:last|prev)/i;
const MAX_STATE_LENGTH = 40;
const MAX_DEPTH = 5;

/** @type {[RegExp, Tone][]} */
const TONES = [
  [WORDS.NOT_WELL, "danger"],
  [/^no data$/, "warning"],
  [WORDS.RECOVERED, "success"],
  [WORDS.NEGATED, "neutral"],
  [WORDS.DANGER, "danger"],
  [WORDS.CONCERN, "warning"],
  [WORDS.WAITING, "warning"],
  [WORDS.SUCCESS, "success"],
  [WORDS.UNDER_WAY, "info"],
  [WORDS.STEP_DONE, "success"],
  [WORDS.STEP_UNDER_WAY, "info"],
];

/** Many rows share few states. @type {Map<string, Tone>} */
const known = new Map();

/**
 * The usual meaning of a state. A sentence has none, whatever words are in it.
 * @type {(state: string) => Tone}
 */
export function toneOf(state) {
  if (state.length > MAX_STATE_LENGTH) return "neutral";
  const tone = known.get(state) ?? toneOfWords(wordsOfState(state));
  known.set(state, tone);
  return tone;
}

/**
 * A state as words, even if it comes without spaces, as "outofstock" does.
 * @param {string} state
 */
export function wordsOfState(state) {
  const parts = /^[a-z]{6,}$/.test(state) ? state.match(WORDS.WORD_IN_A_STATE) : null;
  return parts?.join("") === state ? parts.join(" ") : WORDS.wordsOf(state);
}

/** @type {(words: string) => Tone} */
function toneOfWords(words) {
  const tone = TONES.find(([pattern]) => pattern.test(words))?.[1] ?? "neutral";
  if (tone === "neutral" && words.split(" ").every((word) => WORDS.SUCCESS.test(word))) return "success";
  return tone === "neutral" && words.startsWith("not ") && WORDS.SUCCESS.test(words.slice(4)) ? "warning" : tone;
}

/**
 * "NOT_EXECUTED" and "atRisk" as words. A name such as "CrashLoopBackOff" or "P1" stays as it is.
 * @param {string} state
 */
export const stateInWords = (state) =>
  /^(?:[a-z][a-zA-Z_ -]*|[A-Z_]{4,}|NEW|WON|LOW)$/.test(state)
    ? wordsOfState(state).replace(/^./, (first) => first.toUpperCase())
    : state;

/**
 * Only a high priority has a colour.
 * @type {(priority: string) => Tone}
 */
export function toneOfPriority(priority) {
  const words = WORDS.wordsOf(priority);
  return WORDS.HIGHEST_PRIORITY.test(words) ? "danger" : WORDS.HIGH_PRIORITY.test(words) ? "warning" : "neutral";
}

/**
 * The state that a value stands for, or "".
 * @param {Value} value A word, a flag, a list of marks, or a record that reports a status.
 * @param {string} name The field's name as words, which is all that a flag has to say.
 * @returns {string}
 */
export function stateIn(value, name) {
  const subject = name.replace(/^(?:is|has|due) | (?:at|on)$/g, "");
  if (WORDS.FLAGGED_MOMENT.test(name)) return value ? subject : "";
  if (typeof value === "boolean") {
    const unset = WORDS.UNSET_FLAGS.get(subject);
    return unset ? (value ? "" : unset) : value ? subject : "";
  }
  if (WORDS.FLAG.test(subject) && /^[01]$/.test(toText(value))) return Number(value) ? subject : "";
  if (name === "up" && /^[01]$/.test(toText(value))) return Number(value) ? "up" : "down";
  if (WORDS.PARTS_THAT_REPORT.test(name) && isRows(value)) return troubleWithin(value, 0) ?? "";
  if (Array.isArray(value)) return toText(value.find((mark) => WORDS.MARKS.test(WORDS.wordsOf(toText(mark)))));
  if (!isRecord(value)) return withoutPictograph(toText(value));
  /** @param {string[]} keys */
  const textAt = (keys) =>
    /** @type {string | undefined} */ (keys.map((key) => value[key]).find((each) => each && typeof each === "string"));
  const status = nameOf(value.result) ?? textAt(["phase", "status", "state", "result"]);
  // A record that is "Running" on the whole may report, further in, that a part of it keeps crashing.
  return (
    (status ? undefined : nameOf(value)) ??
    troubleWithin(value, 0) ??
    status ??
    textAt(["value", "priority", "indicator", "code"]) ??
    readinessOf(value)
  );
}

/** @type {(value: Value, depth: number) => string | undefined} */
function troubleWithin(value, depth) {
  if (isScalar(value) || depth > MAX_DEPTH) return undefined;
  for (const [key, member] of Object.entries(value ?? {})) {
    if (typeof member === "string" && REASON_KEY.test(key) && isTrouble(member, toneOf(member))) return member;
    const inner = HISTORY_KEY.test(key) ? undefined : troubleWithin(member, depth + 1);
    if (inner) return inner;
  }
  return undefined;
}

/** @param {Fields} status */
function readinessOf({ conditions }) {
  const ready = isRows(conditions) && conditions.find(({ type }) => type === "Ready" || type === "Available");
  return !ready ? "" : toText(ready.status).toLowerCase() === "true" ? toText(ready.type) : "Not ready";
}

/**
 * Whether a state calls for attention. A thing that only waits does not.
 * @type {(state: string, tone: Tone) => boolean}
 */
export const isTrouble = (state, tone) =>
  tone === "danger" || (tone === "warning" && WORDS.CONCERN.test(wordsOfState(state)));

/**
 * The word in a state that also has a detail: "unhealthy" in "Up 3 days (unhealthy)", and "Exited" in "Exited (1) 2 hours ago".
 * @param {string} state
 */
export const withoutDetail = (state) =>
  (/\d/.test(state) && (/\((\p{L}+)\)$/u.exec(state) ?? /^(\p{L}+) [(\d]/u.exec(state))?.[1]) || state;
