// Guesses the role of each field. A field's name proposes a role, and its values must bear that out.

/** @import { Group } from "../fields/groups.js" */
/** @import { ColumnSpec, FieldSettings, Role } from "../fields/types.js" */
/** @import { Fields } from "../readers/types.js" */
/** @import { Leaf } from "./leaves.js" */
import { describeField } from "../fields/describe.js";
import { isAccount } from "../fields/names.js";
import * as WORDS from "../fields/vocabulary.js";
import { isScalar } from "../readers/values.js";
import { isPlumbing } from "./plumbing.js";
import * as SIGNS from "./signs.js";
import {
  areEventStates,
  areTracked,
  holdsStates,
  isFlag,
  isState,
  mainStates,
  reportsTrouble,
  tonesFor,
} from "./states.js";

/**
 * `settings` are what the role suggests, and `column` is what a component says.
 * @typedef {{leaf: Leaf, role: Role | "others", settings?: FieldSettings, column?: ColumnSpec}} Guess
 */

/** @typedef {(leaf: Leaf) => unknown} Test */

const NAMES = WORDS.ROLE_NAMES;
/** A field one record further in comes after this many worse names. */
const TIERS_PER_DEPTH = 5;
const OWN = 0.5;
const { holds } = SIGNS;

/**
 * @param {Group} group
 * @param {Fields[]} sample The rows that the leaves' values are from.
 * @param {Leaf[]} leaves
 * @param {(leaf: Leaf) => Role | undefined} statedRole
 * @returns {Guess[]} One for each leaf. Within a role, the best comes first.
 */
export function guessRoles(group, sample, leaves, statedRole) {
  const casting = createCasting(group, sample, leaves);
  for (const leaf of leaves) {
    const role = statedRole(leaf);
    if (role) casting.give(role, leaf);
  }
  // Each step may go by the roles that the steps before it have found.
  for (const step of [castNames, castFigures, castStates, castPeople, castTimes, castTexts]) step(casting);
  for (const leaf of casting.free) {
    const arePeople = WORDS.OTHER_PEOPLE.test(leaf.name) && holds(leaf, SIGNS.isPerson);
    casting.give(isPlumbing(leaf) ? "plumbing" : "others", leaf, arePeople ? { format: "person" } : {});
  }
  return casting.guesses;
}

/**
 * The fields that have no role yet, and the means to give them one.
 * @param {Group} group
 * @param {Fields[]} sample
 * @param {Leaf[]} leaves
 */
function createCasting(group, sample, leaves) {
  /** @type {Guess[]} */
  const guesses = [];
  const free = new Set(leaves);

  /** @param {string[]} roles */
  const leavesIn = (...roles) => guesses.flatMap(({ role, leaf }) => (roles.includes(role) ? leaf : []));
  /** @param {string[]} roles */
  const has = (...roles) => leavesIn(...roles).length > 0;

  /** @type {(role: Role | "others", leaf: Leaf | undefined, settings?: FieldSettings) => void} */
  function give(role, leaf, settings) {
    if (leaf && free.delete(leaf)) guesses.push({ leaf, role, settings });
  }

  /**
   * The free fields that have one of these names and pass the test, the best first.
   * @type {(tiers: RegExp[], test: Test, maxDepth?: number) => Leaf[]}
   */
  function find(tiers, test, maxDepth = 0) {
    const ranked = [...free].flatMap((leaf) => {
      const { name, type, depth, values } = leaf;
      const tier = depth > maxDepth ? -1 : tiers.findIndex((names) => names.test(name) || (type && names.test(type)));
      const isSecondBest = !values.length || name.endsWith(" email");
      return tier < 0 ? [] : { leaf, rank: tier + depth * TIERS_PER_DEPTH + (isSecondBest ? tiers.length : 0) };
    });
    return ranked.sort((a, b) => a.rank - b.rank).flatMap(({ leaf }) => (test(leaf) ? leaf : []));
  }

  /**
   * Gives a role to the best field for it, unless another has it already.
   * @type {(role: Role, tiers: RegExp[], test: Test, maxDepth?: number, settingsFor?: (leaf: Leaf) => FieldSettings) => void}
   */
  function cast(role, tiers, test, maxDepth, settingsFor) {
    const [best] = has(role) ? [] : find(tiers, test, maxDepth);
    if (best) give(role, best, settingsFor?.(best));
  }

  /** @type {(leaf: Leaf, guess?: FieldSettings) => ReturnType<typeof describeField>} */
  const describe = ({ field }, guess) => describeField(group.records, field, guess);
  /** @param {Leaf} leaf */
  const isFilled = ({ values }) => values.length * 2 >= sample.length;

  return { group, sample, leaves, guesses, free, leavesIn, has, give, find, cast, describe, isFilled };
}

/** @typedef {ReturnType<typeof createCasting>} Casting */

/** @param {Casting} casting */
function castNames({ leaves, cast, give, find, has, leavesIn, describe, isFilled }) {
  /** @type {Test} */
  const isTitle = (leaf) => isFilled(leaf) && holds(leaf, SIGNS.isLine) && describe(leaf).kind !== "date";
  cast(
    "link",
    NAMES.link,
    (leaf) => (leaf.depth < 1 || /links\//i.test(leaf.field)) && holds(leaf, SIGNS.isPageAddress),
    1,
  );
  cast("reference", NAMES.title, (leaf) => holds(leaf, SIGNS.isNumbered) || (leaf.type && SIGNS.areReferences(leaf)));
  // A person's "title" is their job.
  const names = has("title")
    ? []
    : [WORDS.FIRST_NAME, WORDS.LAST_NAME].flatMap((name) => find([name], isTitle, OWN)[0] ?? []);
  if (names.length === 2 && !find([/^subject$/], isTitle).length) for (const name of names) give("title", name);
  if (find([/^email\b/], isFilled, OWN).length) cast("title", WORDS.FULL_NAME, isTitle, OWN);
  /** @type {Test} */
  const isTelling = (leaf) =>
    SIGNS.varies(leaf) && !holds(leaf, SIGNS.isGenerated) && !SIGNS.repeats(leaf, leavesIn("reference"));
  cast("title", [...NAMES.title, WORDS.FIRST_NAME], (leaf) => isTitle(leaf) && isTelling(leaf), OWN);
  cast("reference", NAMES.reference, (leaf) => isFilled(leaf) && SIGNS.isReference(leaf, leavesIn("title")[0], leaves));
  cast("title", [/^key$/], (leaf) => holds(leaf, (value) => /^[^:]*(?:\/|\.[a-z]\w{1,4}$)/.test(`${value}`)));
  if (!has("title")) cast("reference", [/./], (leaf) => isFilled(leaf) && SIGNS.areReferences(leaf));
}

/** @param {Casting} casting */
function castFigures({ cast, describe }) {
  const asNumber = { format: "number" };
  /** @type {Test} */
  const isReading = (leaf) => leaf.values.some(SIGNS.isNumeral) && describe(leaf, asNumber).showsUnit;
  /** Without a currency, only the plainest names show that a number is a thing's amount. @type {Test} */
  const isAmount = (leaf) =>
    describe(leaf).kind === "money" ||
    (!leaf.depth &&
      (/^(?:total |current )?(?:amount|price|balance)$/.test(leaf.name) ||
        (/^(?:grand )?total$/.test(leaf.name) && Boolean(describe(leaf).meaning.currencyOf))));
  cast("amount", [WORDS.TAKES_ROW_UNIT], isReading, 0, (leaf) => (holds(leaf, SIGNS.isNumeral, 1) ? {} : asNumber));
  cast("amount", NAMES.amount, (leaf) => holds(leaf, SIGNS.isNumeral) && isAmount(leaf), 1);
  cast("progress", NAMES.progress, SIGNS.scaleOfProgress, 0, (leaf) => ({
    format: "percent",
    scale: SIGNS.scaleOfProgress(leaf),
  }));
}

/** @param {Casting} casting */
function castStates({ group, leaves, free, cast, give, find, has }) {
  cast("error", NAMES.error, (leaf) => !leaf.values.length || holds(leaf, SIGNS.isWords));
  cast("priority", NAMES.priority, holdsStates, OWN);
  if (has("state")) return;
  const hasDoneFlag = leaves.some(({ name, depth }) => !depth && WORDS.DONE_FLAG.test(name));
  const states = mainStates(
    find(NAMES.state, (leaf) => isState(leaf, leaves), 1),
    hasDoneFlag,
  );
  for (const leaf of states) give("state", leaf, { tones: tonesFor(group, leaves) });
  for (const leaf of free) if (isFlag(leaf, states.length > 0)) give("state", leaf);
  for (const leaf of free) if (reportsTrouble(leaf, states)) give("state", Object.assign(leaf, { isSideState: true }));
}

/** @param {Casting} casting */
function castPeople({ cast, find, has }) {
  const mayBeMessage =
    !has("title", "reference") && find([WORDS.MESSAGE], (leaf) => holds(leaf, SIGNS.isWords)).length > 0;
  if (mayBeMessage) cast("author", WORDS.WRITER, (leaf) => holds(leaf, SIGNS.isPerson));
  cast("assignee", NAMES.assignee, (leaf) =>
    leaf.values.length ? holds(leaf, SIGNS.isPerson) : /^assign/.test(leaf.name),
  );
  // Further in, a mere text under a name such as "client" is seldom a person.
  /** @type {Test} */
  const isSure = ({ depth, name, values }) => depth < 1 || !isScalar(values[0]) || /^(?:from|sender|author)/.test(name);
  cast("author", NAMES.author, (leaf) => holds(leaf, SIGNS.isPerson) && isSure(leaf), 1);
  cast("labels", NAMES.labels, (leaf) => (leaf.values.length ? holds(leaf, SIGNS.areLabels) : leaf.name === "labels"));
}

/** @param {Casting} casting */
function castTimes({ sample, leaves, cast, give, find, has, leavesIn, describe, isFilled }) {
  /** Digits in text are a time only under the name of a thing's time. @param {Leaf} leaf */
  const settingsFor = (leaf) => (holds(leaf, SIGNS.isUnixTimeInText) ? { format: "datetime" } : {});
  /** @type {Test} */
  const isTime = (leaf) => isFilled(leaf) && describe(leaf, settingsFor(leaf)).kind === "date";
  cast(
    "due",
    NAMES.due,
    (leaf) => !leaf.values.length || describe(leaf, settingsFor(leaf)).kind === "date",
    0,
    settingsFor,
  );

  const hasExtent = find(NAMES.end, isTime).length || leaves.some(({ name }) => WORDS.SIGN_OF_AN_EVENT.test(name));
  const isMeasured = () =>
    find([WORDS.ADDS_UP], (leaf) => holds(leaf, SIGNS.isNumeral) && !leaf.name.endsWith("count")).length > 0;
  if (hasExtent && !has("amount", "progress", "reference") && !isMeasured() && areEventStates(leavesIn("state")))
    cast("start", NAMES.start, isTime, 0, settingsFor);
  if (has("start")) cast("end", NAMES.end, isTime, 0, settingsFor);

  const times = has("time")
    ? []
    : find(NAMES.time, (leaf) => !WORDS.NOT_A_THINGS_TIME.test(leaf.name) && isTime(leaf), 2);
  // The order of the rows shows which time their source goes by.
  const time = times.slice(0, 3).find((leaf) => SIGNS.isInOrder(sample, describe(leaf, settingsFor(leaf)))) ?? times[0];
  if (time) give("time", time, settingsFor(time));
}

/**
 * A text with an author and a time is a message. Otherwise, a short text may head a thing that has no title.
 * @param {Casting} casting
 */
function castTexts({ cast, give, find, has, leavesIn, isFilled }) {
  /** @type {Test} */
  const isBody = (leaf) =>
    holds(leaf, SIGNS.isWords) && !(leaf.name === "summary" && SIGNS.repeats(leaf, leavesIn("title")));
  /** @type {Test} */
  const isHeading = (leaf) =>
    isFilled(leaf) &&
    holds(leaf, SIGNS.startsWithLine) &&
    !isPlumbing(leaf) &&
    !SIGNS.repeats(leaf, leavesIn("reference"));
  const isSaid = find([WORDS.MESSAGE], isBody).length > 0 || has("body");
  const mayBeMessage = isSaid && has("time") && !has("title", "reference", "amount") && !areTracked(leavesIn("state"));
  if (mayBeMessage) cast("author", [/./], (leaf) => holds(leaf, isAccount));
  if (mayBeMessage && !has("priority")) cast("author", WORDS.SPEAKER, (leaf) => holds(leaf, isScalar));
  if (!mayBeMessage || !has("author")) {
    // A heading that all the rows share is the last resort.
    for (const test of /** @type {Test[]} */ ([(leaf) => isHeading(leaf) && SIGNS.varies(leaf), isHeading])) {
      cast("title", NAMES.heading.slice(0, 2), test, OWN);
      cast("title", [...NAMES.title, NAMES.heading[0]], test, has("amount") ? 0 : 1);
      if (!has("reference")) cast("title", NAMES.heading, test, has("amount") ? OWN : 1);
    }
  }
  if (has("body")) return;
  give("body", find(NAMES.body, isBody, OWN)[0]);
  give("body", find([WORDS.EXCERPT], isBody)[0]);
}
