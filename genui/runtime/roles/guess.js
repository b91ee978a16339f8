// Guesses the role of each field. A field's name proposes a role, and its values must bear that out.

/** @import { Group } from "../fields/groups.js" */
/** @import { ColumnSpec, FieldSettings, Role } from "../fields/types.js" */
/** @import { Fields } from "../readers/types.js" */
/** @import { Casting, Test } from "./casting.js" */
/** @import { Leaf } from "./leaves.js" */
import { nounOf } from "../fields/groups.js";
import { isAccount } from "../fields/names.js";
import * as WORDS from "../fields/vocabulary.js";
import { isScalar } from "../readers/values.js";
import { createCasting } from "./casting.js";
import { isWithin } from "./leaves.js";
import { isPlumbing } from "./plumbing.js";
import * as SIGNS from "./signs.js";
import {
  areEventStates,
  areTracked,
  holdsStates,
  isFlag,
  isState,
  isStateByItsValues,
  mainStates,
  reportsTrouble,
  tonesFor,
} from "./states.js";

/**
 * `settings` are what the role suggests, and `column` is what a component says.
 * @typedef {{leaf: Leaf, role: Role | "others", settings?: FieldSettings, column?: ColumnSpec}} Guess
 */

const NAMES = WORDS.ROLE_NAMES;
/** The depth of a thing's own fields, which includes its labels and annotations. */
const OWN = 0.5;
/** Where only the values decide. */
const ANY_NAME = [/./];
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
  if (names.length === 2 && !find([WORDS.SUBJECT], isTitle).length) for (const name of names) give("title", name);
  if (find([WORDS.EMAIL], isFilled, OWN).length) cast("title", WORDS.FULL_NAME, isTitle, OWN);
  if (find([WORDS.EMAIL], isFilled).length && !find([WORDS.SUBJECT], isTitle).length)
    cast("title", [WORDS.NAME], isTitle);
  const isSaid = find([WORDS.MESSAGE], isFilled).length > 0;
  /** @type {Test} */
  const isTelling = (leaf) =>
    isTitle(leaf) &&
    SIGNS.varies(leaf) &&
    !holds(leaf, SIGNS.isGenerated) &&
    !(leaf.type && isStateByItsValues(leaf)) &&
    !SIGNS.repeats(leaf, leavesIn("reference")) &&
    !(isSaid && (WORDS.FULL_NAME[0].test(leaf.name) || holds(leaf, SIGNS.isResourceName)));
  // A summary in whole sentences describes a thing that also has a name.
  cast("title", NAMES.title, (leaf) => isTelling(leaf) && !holds(leaf, SIGNS.isSentence), OWN);
  cast("title", [...NAMES.title, WORDS.FIRST_NAME], isTelling, OWN);
  cast(
    "reference",
    NAMES.reference,
    (leaf) => isFilled(leaf) && SIGNS.varies(leaf) && SIGNS.isReference(leaf, leavesIn("title")[0], leaves),
  );
  cast("title", [WORDS.KEY], (leaf) => holds(leaf, SIGNS.isPath));
  if (!has("title")) cast("reference", ANY_NAME, (leaf) => isFilled(leaf) && SIGNS.areReferences(leaf));
}

/** @param {Casting} casting */
function castFigures({ cast, describe }) {
  const asNumber = { format: "number" };
  /** @type {Test} */
  const isReading = (leaf) => leaf.values.some(SIGNS.isNumeral) && describe(leaf, asNumber).showsUnit;
  /** @type {Test} */
  const isAmount = (leaf) =>
    describe(leaf).kind === "money"
      ? !NAMES.amount.at(-1)?.test(leaf.name) || !WORDS.PART_OF_AN_AMOUNT.test(WORDS.wordsOf(leaf.field))
      : !leaf.depth &&
        (WORDS.PLAINLY_AN_AMOUNT.test(leaf.name) ||
          (NAMES.amount[0].test(leaf.name) && describe(leaf).meaning.currencyOf));
  cast("amount", [WORDS.TAKES_ROW_UNIT], isReading, 0, (leaf) => (holds(leaf, SIGNS.isNumeral, 1) ? {} : asNumber));
  cast("amount", NAMES.amount, (leaf) => holds(leaf, SIGNS.isNumeral) && isAmount(leaf), 1);
  cast("amount", NAMES.amount, (leaf) => holds(leaf, SIGNS.isSumInWords) && !WORDS.PART_OF_AN_AMOUNT.test(leaf.name));
  cast("progress", NAMES.progress, SIGNS.scaleOfProgress, 0, (leaf) => ({
    format: "percent",
    scale: SIGNS.scaleOfProgress(leaf),
  }));
}

/** @param {Casting} casting */
function castStates({ group, leaves, free, cast, give, find, has }) {
  cast("error", NAMES.error, (leaf) => !leaf.values.length || holds(leaf, SIGNS.isWords));
  cast("priority", NAMES.priority, holdsStates, OWN);
  cast("priority", [WORDS.SEVERITY], holdsStates, 1);
  if (has("state")) return;
  // Beside a state, a level such as "error" says how bad a thing is.
  if (find([NAMES.state[0]], holdsStates).length) cast("priority", [WORDS.LOG_LEVEL], holdsStates);
  const hasDoneFlag = leaves.some(({ name, depth }) => !depth && WORDS.DONE_FLAG.test(name));
  const named = mainStates(
    find(NAMES.state, (leaf) => isState(leaf, leaves), 1),
    hasDoneFlag,
  );
  // "Delivered" says more than the level at which it was logged.
  const isBare = named.every(({ name }) => WORDS.LOG_LEVEL.test(name));
  const unnamed = isBare ? find(ANY_NAME, (leaf) => !named.includes(leaf) && isStateByItsValues(leaf)).slice(0, 1) : [];
  const states = unnamed.length ? unnamed : named;
  const isWorkedOn = has("reference", "priority") && !has("amount");
  for (const leaf of states) give("state", leaf, { tones: tonesFor(group, leaves, isWorkedOn) });
  for (const leaf of free) if (isFlag(leaf, states.length > 0)) give("state", leaf);
  // Where a thing has a priority, its level is no second one.
  const candidates = [...free].filter(({ name }) => !(states.length && has("priority") && WORDS.LOG_LEVEL.test(name)));
  for (const leaf of candidates)
    if (reportsTrouble(leaf, states)) give("state", Object.assign(leaf, { isSideState: true }));
}

/** @param {Casting} casting */
function castPeople({ cast, find, has, leavesIn }) {
  const mayBeMessage =
    !has("title", "reference") && find([WORDS.MESSAGE], (leaf) => holds(leaf, SIGNS.isWords)).length > 0;
  if (mayBeMessage) cast("author", WORDS.WRITER, (leaf) => holds(leaf, SIGNS.isPerson));
  cast(
    "assignee",
    NAMES.assignee,
    (leaf) => (leaf.values.length ? holds(leaf, SIGNS.isPerson) : leaf.name.startsWith("assign")),
    OWN,
  );
  /** @type {Test} */
  const isSure = ({ depth, name, values }) => depth < 1 || !isScalar(values[0]) || WORDS.SURELY_A_PERSON.test(name);
  /** @type {Test} */
  const isTheThingItself = (leaf) =>
    SIGNS.repeats(leaf, leavesIn("title"), 0) ||
    (leaf.isContainer && leavesIn("title").some((title) => !title.depth && isWithin(title, leaf)));
  /** @type {Test} */
  const isAuthor = (leaf) => holds(leaf, SIGNS.isPerson) && isSure(leaf) && !isTheThingItself(leaf);
  // Things that all come from one sender, as sent mail and invoices do, go by who they are for.
  if (!find(NAMES.author, (leaf) => isAuthor(leaf) && SIGNS.varies(leaf), 1).length)
    cast("author", [WORDS.RECIPIENT], (leaf) => isAuthor(leaf) && SIGNS.varies(leaf));
  cast("author", NAMES.author, isAuthor, 1);
  if (has("amount") && !has("assignee")) cast("author", ANY_NAME, (leaf) => holds(leaf, isAccount) && isAuthor(leaf));
  cast("labels", NAMES.labels, (leaf) =>
    leaf.values.length ? !leaf.isPrivate && holds(leaf, SIGNS.areLabels) : leaf.name === "labels",
  );
}

/** @param {Casting} casting */
function castTimes({ group, sample, leaves, cast, give, find, has, leavesIn, describe, isFilled }) {
  /** Digits in text are a time only under the name of a thing's time. @param {Leaf} leaf */
  const settingsFor = (leaf) => (holds(leaf, SIGNS.isUnixTimeInText) ? { format: "datetime" } : {});
  /** @type {Test} */
  const isTime = (leaf) => isFilled(leaf) && describe(leaf, settingsFor(leaf)).kind === "date";
  cast(
    "due",
    NAMES.due,
    (leaf) =>
      !leaf.values.length
        ? !leaf.depth
        : (leaf.depth < 1 || leaf.name.startsWith("due")) && describe(leaf, settingsFor(leaf)).kind === "date",
    1,
    settingsFor,
  );

  const hasExtent = find(NAMES.end, isTime).length || leaves.some(({ name }) => WORDS.SIGN_OF_AN_EVENT.test(name));
  const isMeasured = () =>
    find([WORDS.ADDS_UP], (leaf) => holds(leaf, SIGNS.isNumeral) && !leaf.name.endsWith("count")).length > 0;
  const areAppointments = WORDS.APPOINTMENTS.test(nounOf(group));
  const mayBeEvents =
    areAppointments ||
    WORDS.EVENTS.test(nounOf(group)) ||
    leaves.some(({ name }) => name === "attendees") ||
    (!has("amount", "progress", "reference") && !isMeasured() && areEventStates(leavesIn("state")));
  if (hasExtent && mayBeEvents && !WORDS.HISTORY.test(nounOf(group)))
    cast("start", NAMES.start, isTime, 0, settingsFor);
  if (areAppointments) cast("start", [...NAMES.start, ...WORDS.TIME_OF_AN_APPOINTMENT], isTime, 0, settingsFor);
  if (has("start")) cast("end", NAMES.end, isTime, 0, settingsFor);

  const times = has("time")
    ? []
    : find(
        [...NAMES.time, WORDS.TIME_OF_A_STATE],
        (leaf) => !WORDS.NOT_A_THINGS_TIME.test(leaf.name) && isTime(leaf),
        2,
      );
  const isLatestChange = testOfLatestChange(nounOf(group), leaves);
  times.sort((a, b) => Number(isLatestChange(b)) - Number(isLatestChange(a)));
  // The order of the rows shows which time their source goes by.
  const time = times.slice(0, 3).find((leaf) => SIGNS.isInOrder(sample, describe(leaf, settingsFor(leaf)))) ?? times[0];
  if (time) give("time", time, settingsFor(time));
}

/**
 * Documents go by when they were last changed, and monitors by when their state was. Other things go by their creation.
 * @type {(noun: string, leaves: Leaf[]) => Test}
 */
function testOfLatestChange(noun, leaves) {
  const areFiles = leaves.some(({ key }) => WORDS.SIGN_OF_A_FILE.test(WORDS.wordsOf(key)) && !/e_?tag/i.test(key));
  const names =
    areFiles || WORDS.DOCUMENTS.test(noun) ? NAMES.time[2] : WORDS.WATCHERS.test(noun) && WORDS.TIME_OF_A_STATE;
  return ({ name }) => names && names.test(name);
}

/** @param {Leaf[]} leaves */
const areNotesOnThings = (leaves) => leaves.some(({ name, depth }) => !depth && WORDS.WHAT_A_NOTE_IS_ON.test(name));

/**
 * A text with an author and a time is a message. Otherwise, a short text may head a thing that has no title.
 * @param {Casting} casting
 */
function castTexts(casting) {
  const { leaves, cast, give, find, has, leavesIn, isFilled } = casting;
  /** @type {Test} */
  const isBody = (leaf) =>
    holds(leaf, SIGNS.isWords) && !(leaf.name === "summary" && SIGNS.repeats(leaf, leavesIn("title")));
  const isSaid = find([WORDS.MESSAGE], (leaf) => isBody(leaf) && isFilled(leaf)).length > 0 || has("body");
  const mayBeMessage =
    isSaid &&
    !areNotesOnThings(leaves) &&
    has("time") &&
    !has("title", "reference", "amount") &&
    !areTracked(leavesIn("state"));
  if (mayBeMessage) cast("author", ANY_NAME, (leaf) => holds(leaf, isAccount));
  if (mayBeMessage && !has("priority")) cast("author", WORDS.SPEAKER, (leaf) => holds(leaf, isScalar));
  if (!mayBeMessage || !has("author")) castHeading(casting);
  if (has("body")) return;
  give("body", find(NAMES.body, isBody, OWN)[0]);
  give("body", find([WORDS.EXCERPT], isBody)[0]);
}

/**
 * Finds what heads a thing that has no title, from the surest sign to the least sure.
 * @param {Casting} casting
 */
function castHeading({ sample, leaves, describe, cast, has, leavesIn, isFilled }) {
  // An order, an invoice or a run goes by its number, and not by the name of something that it belongs to.
  if (has("amount", "state") && !has("title"))
    cast("reference", [WORDS.ID], (leaf) => holds(leaf, SIGNS.isShortNumber) || holds(leaf, SIGNS.isOrderNumber));
  /** @type {Test} */
  const isHeading = (leaf) =>
    isFilled(leaf) &&
    holds(leaf, SIGNS.startsWithLine) &&
    !isPlumbing(leaf) &&
    !SIGNS.repeats(leaf, leavesIn("reference"));
  // A heading that all the rows share comes after one that tells them apart.
  for (const test of /** @type {Test[]} */ ([(leaf) => isHeading(leaf) && SIGNS.varies(leaf), isHeading])) {
    cast("title", NAMES.heading.slice(0, 2), test, OWN);
    cast("title", [...NAMES.title, NAMES.heading[0]], test, has("amount") ? 0 : 1);
    if (!has("reference"))
      cast("title", NAMES.heading, (leaf) => test(leaf) && holds(leaf, SIGNS.isLine), has("amount") ? OWN : 1);
  }
  if (sample.length < 2 || has("reference") || !has("state") || !leaves.some(isPlumbing)) return;
  /** Under any name, words such as "Payout 52" head a thing better than its id does. @type {Test} */
  const isWording = (leaf) =>
    isHeading(leaf) &&
    !WORDS.CHOICE.test(leaf.name) &&
    !WORDS.OTHER_PEOPLE.test(leaf.name) &&
    (!leaf.depth || new Set(leaf.values).size > 1) &&
    holds(leaf, SIGNS.isPhrase) &&
    describe(leaf).kind !== "date";
  cast("title", [...NAMES.reference, ...ANY_NAME], isWording, 1);
}
