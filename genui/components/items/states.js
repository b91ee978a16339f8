// The states that a thing shows.

/** @import { Tone } from "../../runtime/fields/types.js" */
/** @import { Fields } from "../../runtime/readers/types.js" */
/** @import { Member, Roles } from "../../runtime/roles/index.js" */
import { isWorded } from "../../runtime/design/fields.js";
import { DAY } from "../../runtime/fields/dates.js";
import { groupOf } from "../../runtime/fields/groups.js";
import { isTrouble, stateInWords, toneOf, wordsOfState } from "../../runtime/fields/states.js";
import { rolesOf } from "../../runtime/roles/index.js";
import * as WORDS from "../../runtime/fields/vocabulary.js";
import { shorten } from "../../runtime/format.js";
import { filled } from "./face.js";

/** @typedef {{text: string, tone: Tone}} State */

const MAX_STATE = 40;
const MAX_TROUBLES = 2;

/** @type {(field: Member, row: Fields) => State} */
export function stateOf({ text, tone, leaf }, row) {
  const [state, words] = [text(row), wordsOfState(text(row))];
  const part = state && partOf(leaf, words);
  return {
    text: shorten(stateInWords(!part ? state : words.includes(part) ? words : `${part} ${words}`), MAX_STATE),
    tone: tone(row),
  };
}

/**
 * The part of a thing that a state is about, where that needs saying, as in "Pipeline failed" or "Payment pending".
 * @type {(leaf: Member["leaf"], state: string) => string | false | undefined}
 */
function partOf({ name, label, depth, type, isSideState }, state) {
  const needsSaying = isSideState
    ? depth >= 1
    : !depth && !type && !WORDS.OWN_STATE.test(name) && WORDS.VAGUE_STATE.test(state);
  return (
    needsSaying &&
    (WORDS.STATE_OF_PAYMENT.test(name)
      ? "payment"
      : /(\w+) (?:status|state)(?: phase)?$/.exec(WORDS.wordsOf(label))?.[1])
  );
}

/**
 * A thing's states, without any that says less than another. A reading such as "unavailable" is a state too.
 * @type {(roles: Roles, row: Fields) => State[]}
 */
export function statesOf(roles, row) {
  const readings = filled(roles.amount, row).filter(({ number, kind }) => kind === "number" && number(row) === null);
  const [main, side] = [false, true].map((isSide) =>
    [...roles.state, ...readings]
      .filter(({ leaf }) => isSide === Boolean(leaf.isSideState))
      .map((field) => stateOf(field, row)),
  );
  const trouble = main.some(({ tone }) => tone === "danger")
    ? []
    : side.filter(
        ({ text, tone }) =>
          isTrouble(text, tone) &&
          !main.some((state) => state.text && wordsOfState(text).endsWith(wordsOfState(state.text))),
      );
  const given = [...main, ...trouble].filter(
    ({ text }, index, all) =>
      text && index === all.findIndex((other) => WORDS.wordsOf(other.text) === WORDS.wordsOf(text)),
  );
  given.splice(main.length + MAX_TROUBLES);
  const names = given.map(({ text }) => WORDS.wordsOf(text));
  const states = given.filter((_, index) => {
    const name = names[index];
    const isVague =
      (names.length > 1 && !index && WORDS.ENDED.test(name) && isWorded(roles.state[0])) ||
      names.some((other) => other.startsWith(`${name} `) || (name === "closed" && other === "merged"));
    return !isVague;
  });
  // In a list, only the things that are switched off stand out. A thing by itself says that it is on.
  const isOn = roles.state.find(({ name, value }) => /^(?:is )?(?:active|enabled)$/.test(name) && value(row) === true);
  if (isOn && !states.length && groupOf([row]).records.length === 1)
    return [{ text: stateInWords(isOn.name.replace("is ", "")), tone: "success" }];
  return !names.includes("past due") && isOverdue(roles, row, names)
    ? [...states, { text: "Overdue", tone: toneOf("overdue") }]
    : states;
}

/**
 * A day is over only once it has ended in every time zone.
 * @type {(roles: Roles, row: Fields, states: string[]) => boolean}
 */
function isOverdue({ due: [due] }, row, states) {
  const clock = due && WORDS.ROLE_NAMES.due[0].test(due.name) && due.clock(row);
  if (!clock || clock.time + (clock.isInstant ? 0 : DAY * 1.5) > Date.now()) return false;
  const own = Object.values(rolesOf([row]))
    .flat()
    .filter(({ leaf }) => !leaf.depth);
  const flags = own.filter(({ name }) => WORDS.DONE_FLAG.test(name));
  if (flags.some(({ value }) => value(row))) return false;
  const isOwed = own.some(({ name, number }) => WORDS.STILL_OWED.test(name) && Number(number(row)) > 0);
  const isUnchecked = flags.some(({ name, value }) => value(row) === false && !name.endsWith("archived"));
  if (!states.length) return isUnchecked || isOwed;
  return states.every(
    (name) => WORDS.UNFINISHED.test(name) || (isOwed && /^(?:authori[sz]ed|partial|viewed)/.test(name)),
  );
}

/**
 * What a list counts as trouble: the states, or for things that have none, such as weather alerts, how severe they are.
 * @type {(roles: Roles, rows: Fields[]) => State[]}
 */
export const signalsOf = (roles, rows) =>
  rows.flatMap((row) =>
    roles.state.length || !roles.priority[0]?.name.endsWith("severity")
      ? statesOf(roles, row)
      : stateOf(roles.priority[0], row),
  );

/**
 * The row that a card shows even if it comes later than the card's other rows, since it explains the count of trouble.
 * @type {(roles: Roles, rows: Fields[]) => Fields | undefined}
 */
export const firstFailed = (roles, rows) =>
  rows.find((row) => signalsOf(roles, [row]).some(({ tone }) => tone === "danger"));
