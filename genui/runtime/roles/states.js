// Decides which fields are a thing's states.

/** @import { Group } from "../fields/groups.js" */
/** @import { FieldSettings } from "../fields/types.js" */
/** @import { Leaf } from "./leaves.js" */
import { subjectOf } from "../fields/groups.js";
import { isTrouble, stateIn, toneOf } from "../fields/states.js";
import * as WORDS from "../fields/vocabulary.js";
import { isOpaque } from "./plumbing.js";
import { holds } from "./signs.js";

const MAX_STATES = 2;
const [PLAIN_STATE, OUTCOME] = WORDS.ROLE_NAMES.state;

/** @param {Leaf} leaf */
const statesIn = ({ values, name }) => [...new Set(values.map((value) => stateIn(value, name)))];

/** @param {Leaf} leaf */
export const holdsStates = (leaf) =>
  holds(leaf, (value) => {
    const state = typeof value === "boolean" || Array.isArray(value) ? "" : stateIn(value, leaf.name);
    return /^(?=.*\p{L}).{1,32}$/u.test(state) && !isOpaque(state);
  });

/** @type {(leaf: Leaf, siblings: Leaf[]) => boolean} */
export function isState(leaf, siblings) {
  const isInAnAddress =
    leaf.name === "state" &&
    siblings.some(({ name, depth }) => depth === leaf.depth && WORDS.PART_OF_AN_ADDRESS.test(name));
  return !leaf.isPrivate && !isInAnAddress && (leaf.depth < 1 || PLAIN_STATE.test(leaf.name)) && holdsStates(leaf);
}

/**
 * Beside a plain "status", another state is worth showing only if it reports an outcome or trouble.
 * @param {Leaf[]} states The best first.
 */
export function tellingStates([first, ...others]) {
  if (!first) return [];
  const telling = others.filter((leaf) => {
    const states = statesIn(leaf);
    const isRepeat = leaf.field.startsWith(`/${first.key}/`) || states.join() === statesIn(first).join();
    if (leaf.depth > first.depth || isRepeat) return false;
    if (!PLAIN_STATE.test(first.name) || OUTCOME.test(leaf.name))
      return states.some((state) => toneOf(state) !== "neutral");
    return states.some((state) => isTrouble(state, toneOf(state)));
  });
  return [first, ...telling].slice(0, MAX_STATES);
}

/**
 * @param {Leaf} leaf
 * @param {boolean} hasState Then only a flag that the state is likely to leave out is worth showing.
 */
export function isFlag({ name, values, depth }, hasState) {
  const subject = name.replace(/^(?:is|has) /, "");
  if (depth) return false;
  if (WORDS.LIST_OF_MARKS.test(name)) return values.some((marks) => Array.isArray(marks) && stateIn(marks, name));
  if (WORDS.FLAGGED_MOMENT.test(name)) return !hasState || /^(?:merged|archived|deleted)/.test(name);
  if (!values.length || !values.every((value) => typeof value === "boolean")) return false;
  if (WORDS.UNSET_FLAGS.has(subject)) return !hasState || /^(?:read|seen|enabled|healthy)$/.test(subject);
  return WORDS.FLAG.test(subject);
}

/**
 * An alarm is trouble for as long as it is open or active.
 * @type {(group: Group, leaves: Leaf[]) => FieldSettings["tones"]}
 */
export function tonesFor(group, leaves) {
  const areAlarms = WORDS.ALARM.test(subjectOf(group)) || leaves.some(({ name }) => WORDS.NAMES_AN_ALARM.test(name));
  return areAlarms ? { active: "danger", open: "danger", opened: "danger" } : undefined;
}

/** @param {Leaf[]} states */
export const areEventStates = (states) =>
  states.flatMap(statesIn).every((state) => !state || WORDS.EVENT_STATE.test(WORDS.wordsOf(state)));
