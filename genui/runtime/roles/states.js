// Decides which fields are a thing's states.

/** @import { Group } from "../fields/groups.js" */
/** @import { FieldSettings } from "../fields/types.js" */
/** @import { Leaf } from "./leaves.js" */
import { subjectOf } from "../fields/groups.js";
import { isTrouble, stateIn, toneOf } from "../fields/states.js";
import * as WORDS from "../fields/vocabulary.js";
import { isRows, toText } from "../readers/values.js";
import { isWithin } from "./leaves.js";
import { isOpaque } from "./plumbing.js";
import { holds } from "./signs.js";

/** @type {FieldSettings["tones"]} */
const ALARM_TONES = {
  ...Object.fromEntries(WORDS.STATES_OF_A_LIVE_ALARM.map((state) => [state, "danger"])),
  monitoring: "warning",
};
const MAX_DIFFERENT_STATES = 16;
const [PLAIN_STATE, OUTCOME] = WORDS.ROLE_NAMES.state;

/** @param {Leaf} leaf */
const statesIn = ({ values, name }) => [...new Set([...new Set(values)].map((value) => stateIn(value, name)))];

/** @param {Leaf} leaf */
export const holdsStates = (leaf) =>
  holds(leaf, (value) => {
    const state = typeof value === "boolean" || Array.isArray(value) ? "" : stateIn(value, leaf.name);
    return /^(?=.*\p{L}).{2,32}$/u.test(state) && !isOpaque(state);
  });

/** @type {(leaf: Leaf, siblings: Leaf[]) => boolean} */
export function isState(leaf, siblings) {
  const isNear = leaf.depth < 1 || PLAIN_STATE.test(leaf.name) || /^\/(?:status|state)\//i.test(leaf.field);
  const isOfADetail = !leaf.type && WORDS.STATE_OF_A_DETAIL.test(leaf.name);
  return !leaf.isPrivate && isNear && !isOfADetail && !isProvince(leaf, siblings) && holdsStates(leaf);
}

/**
 * Whatever a field is called, it is a state if it mostly holds words such as "delivered" and "bounced". With only one
 * such word, that must be trouble.
 * @param {Leaf} leaf
 */
export function isStateByItsValues(leaf) {
  const isAboutSomethingElse = [
    WORDS.CAUSE_OR_SORT,
    WORDS.STATE_OF_A_DETAIL,
    WORDS.SETTING,
    WORDS.NOT_THE_PRESENT,
  ].some((words) => words.test(leaf.name));
  if (leaf.isPrivate || !holds(leaf, (value) => typeof value === "string" && /^[a-z_]{2,24}$/i.test(value)))
    return false;
  const states = statesIn(leaf);
  const known = states.filter((state) => toneOf(state) !== "neutral");
  const isTelling = known.length > 1 || known.some((state) => isTrouble(state, toneOf(state)));
  return !isAboutSomethingElse && isTelling && known.length * 2 >= states.length;
}

/** @type {(leaf: Leaf, siblings: Leaf[]) => boolean} */
const isProvince = (leaf, siblings) =>
  leaf.name === "state" &&
  (leaf.values.some((value) => typeof value === "string" && WORDS.PROVINCE_CODE.test(value)) ||
    siblings.some(({ name, depth }) => depth === leaf.depth && WORDS.PART_OF_AN_ADDRESS.test(name)));

/** @param {Leaf} leaf */
const hasColour = (leaf) => statesIn(leaf).some((state) => toneOf(state) !== "neutral");

/** Among stages, a "stage name" is a title. @param {Leaf} leaf */
const namesEachRow = (leaf) =>
  leaf.name.endsWith(" name") && leaf.values.length > 2 && statesIn(leaf).length === leaf.values.length;

/** @param {Leaf} leaf */
const tellsIfEnded = (leaf) => statesIn(leaf).every((state) => WORDS.STAGE_OF_A_JOB.test(WORDS.wordsOf(state)));

/**
 * The states that every row shows. One with a name such as "print status" needs more to it than that name.
 * @param {Leaf[]} states The best first.
 * @param {boolean} hasDoneFlag
 */
export function mainStates(states, hasDoneFlag) {
  // "Active" may only say that a thing is not deleted.
  const [idle, next] = states.filter(({ name }) => PLAIN_STATE.test(name));
  const hasBetter = hasDoneFlag || (next && idle.name === "state" && !isWithin(next, idle) && next.depth < 1);
  const isIdle = idle && hasBetter && statesIn(idle).join() === "active";
  // One state may say whether a job has ended, and another how it is going.
  if (next && next.depth === idle.depth && tellsIfEnded(next) && !tellsIfEnded(idle) && hasColour(idle))
    return [next, idle];
  const [first, ...others] = states
    .filter((leaf) => !isIdle || leaf !== idle)
    .filter(
      (leaf) =>
        PLAIN_STATE.test(leaf.name) ||
        OUTCOME.test(leaf.name) ||
        (/stage/.test(leaf.name) && !namesEachRow(leaf)) ||
        hasColour(leaf) ||
        (!hasDoneFlag && statesIn(leaf).length > 1 && !namesEachRow(leaf)),
    );
  const second = others.find((leaf) => {
    const isRepeat = isWithin(leaf, first) || statesIn(leaf).join() === statesIn(first).join();
    return (
      leaf.depth <= first.depth &&
      !isRepeat &&
      (!PLAIN_STATE.test(first.name) ||
        WORDS.STATE_OF_PAYMENT.test(leaf.name) ||
        (OUTCOME.test(leaf.name) && leaf.name !== "health")) &&
      hasColour(leaf)
    );
  });
  return [first, second].filter((leaf) => leaf !== undefined);
}

/**
 * Whether a field that is not a main state says of some row that it is in trouble.
 * @param {Leaf} leaf
 * @param {Leaf[]} main
 */
export function reportsTrouble(leaf, main) {
  const path = WORDS.wordsOf(leaf.field);
  if (WORDS.PARTS_THAT_REPORT.test(leaf.name) && isRows(leaf.values[0]))
    return !main.length && !leaf.depth && leaf.values.length > 1 && statesIn(leaf).some(Boolean);
  if (
    leaf.isPrivate ||
    leaf.isContainer ||
    main.some((state) => isWithin(leaf, state) && (!state.isContainer || leaf.depth - state.depth < 2)) ||
    typeof leaf.values[0] !== "string"
  )
    return false;
  if (!WORDS.MAY_REPORT_TROUBLE.test(leaf.name) || WORDS.NOT_THE_PRESENT.test(path)) return false;
  // Beside a state, a type such as "error" says what kind of thing this is.
  if (main.length && WORDS.TYPE_TAG.test(leaf.name)) return false;
  const states = statesIn(leaf);
  // An inner record that is the same in every row is what they all belong to, as a pipeline is for its jobs.
  if (
    leaf.depth >= 1 &&
    leaf.values.length > 2 &&
    states.length === 1 &&
    main.some((state) => statesIn(state).length > 1)
  )
    return false;
  return (
    states.length <= MAX_DIFFERENT_STATES &&
    states.some((state) => isTrouble(state, toneOf(state))) &&
    holdsStates(leaf)
  );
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
  if (!values.length) return false;
  if (values.every((value) => value === "0" || value === "1")) return WORDS.FLAG.test(subject);
  if (!values.every((value) => typeof value === "boolean")) return false;
  // Only the bare flag marks an internal note.
  if (/^(?:public|private)$/.test(subject)) return name === subject && !hasState;
  if (WORDS.UNSET_FLAGS.has(subject)) return !hasState || subject !== "active";
  // "Has failures" is a state, while a bare "alert" is more often a setting.
  const isOfTrouble = subject !== name && !subject.includes(" ") && isTrouble(subject, toneOf(subject));
  // What has been done to only some of the things tells them apart, as "shared" does.
  const isTelling = !hasState && /^\w+ed$/.test(subject) && !WORDS.PERMISSION.test(name) && new Set(values).size > 1;
  return isOfTrouble || isTelling || WORDS.FLAG.test(subject);
}

/**
 * An alarm or a reported error is trouble for as long as it is open or active. Work that is active or confirmed is
 * still under way.
 * @type {(group: Group, leaves: Leaf[], isWorkedOn: boolean) => FieldSettings["tones"]}
 */
export function tonesFor(group, leaves, isWorkedOn) {
  /** @param {Leaf} leaf */
  const isSignOfAnAlarm = ({ name, values }) =>
    WORDS.NAMES_AN_ALARM.test(name) ||
    (name === "level" && values.some((value) => WORDS.LEVEL_OF_AN_ERROR.test(toText(value))));
  if (WORDS.ALARM.test(subjectOf(group)) || leaves.some(isSignOfAnAlarm)) return ALARM_TONES;
  return isWorkedOn ? { active: "info", confirmed: "info" } : undefined;
}

/** @param {Leaf[]} states */
export const areTracked = (states) =>
  states.some(
    (leaf) =>
      typeof leaf.values[0] === "string" && statesIn(leaf).some((state) => WORDS.TRACKED.test(WORDS.wordsOf(state))),
  );

/** @param {Leaf[]} states */
export const areEventStates = (states) =>
  states.flatMap(statesIn).every((state) => !state || WORDS.EVENT_STATE.test(WORDS.wordsOf(state)));
