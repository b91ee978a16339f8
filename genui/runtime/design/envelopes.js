// Finds the answer inside what a service wraps around it, such as paging, echoes of the request and type tags.

/** @import { SpecNode } from "../component.js" */
/** @import { Fields, Value } from "../readers/types.js" */
/** @import { Options } from "./auto.js" */
import { asLiteral } from "../component.js";
import { groupOf, nounOf } from "../fields/groups.js";
import { nameOf } from "../fields/names.js";
import { isTrouble, toneOf } from "../fields/states.js";
import { rolesOf } from "../roles/index.js";
import { isBlank } from "../roles/leaves.js";
import * as WORDS from "../fields/vocabulary.js";
import { humanize } from "../format.js";
import { entriesOf, isRecord, isRows, isScalar, keysOf, pointerTo, toText } from "../readers/values.js";
import { isAddress } from "../roles/plumbing.js";
import { kindOf, thingsByKey, thingsWithin } from "./kinds.js";
import { plumbing } from "./nodes.js";
import { confirmation, isConfirmation } from "./outcomes.js";
import { MAX_SHORT_TEXT } from "./records.js";
import { onlyAnnounces } from "./remarks.js";
import { seriesWithin } from "./rows.js";
import { isThing } from "./things.js";

/** @typedef {"confirmation" | "tally" | "fact" | "caution" | "section" | "links" | "plumbing"} Use */

const MAX_DEPTH = 6;
const MAX_OTHER_MEMBERS = 14;

/** @param {string} key */
function isAboutTheAnswer(key) {
  const name = WORDS.wordsOf(key);
  return (/^[_@$]/.test(key) && name !== "embedded" && !WORDS.HOLDER.test(name)) || WORDS.ABOUT_THE_ANSWER.test(name);
}

/**
 * Whether a value is an answer from a service, or a record that only leads to one.
 * @type {(value: Value, depth: number) => boolean}
 */
function holdsAnswer(value, depth) {
  if (isRows(value))
    return (
      Boolean(kindOf(value) ?? thingsWithin(value) ?? seriesWithin(value)) ||
      (value.length === 1 && holdsAnswer(value[0], depth + 1))
    );
  return (
    isRecord(value) &&
    !isBlank(value) &&
    depth < MAX_DEPTH &&
    (isThing(value) || Boolean(thingsByKey(value)) || answersIn(value, depth + 1).length > 0)
  );
}

/** @type {(record: Fields, depth: number) => string[]} */
function answersIn(record, depth) {
  const entries = entriesOf(record).filter(([key]) => !isAboutTheAnswer(key));
  const found = entries.filter(([, value]) => holdsAnswer(value, depth)).map(([key]) => key);
  const keys = found.filter((key) => !comesAlong(record, key, found));
  // Beside a list, a record is more often who or what the list belongs to.
  const lists = keys.filter((key) => isRows(record[key]));
  lists.sort((a, b) => Number(Object(record[b]).length > 1) - Number(Object(record[a]).length > 1));
  return entries.length - keys.length > MAX_OTHER_MEMBERS ? [] : lists.length ? lists : keys;
}

/**
 * Whether a list only comes along with the one that was asked for, as the users of some tickets do.
 * @type {(record: Fields, key: string, answers: string[]) => boolean}
 */
function comesAlong(record, key, answers) {
  const noun = nounOf(groupOf([record]));
  const others = answers.filter((other) => other !== key);
  if (!isRows(record[key]) || WORDS.wordsOf(key) === noun) return false;
  return others.some((other) => WORDS.DIRECTORY.test(key) || (WORDS.wordsOf(other) === noun && isRows(record[other])));
}

/**
 * The answers in an envelope, below what must not be missed, with the rest folded away.
 * @param {Fields} record
 * @param {Options} options
 * @returns {SpecNode[]} None if the record is no envelope around a service's answer.
 */
export function forEnvelope(record, { storable }) {
  const answers = groupOf([record]).isQuery ? [] : answersIn(record, 0);
  if (!answers.length) return [];
  const amounts = answers.filter((key) => isRows(record[key]) && kindOf(record[key]) === "amounts");
  const rest = keysOf(record).filter((key) => !answers.includes(key) && !isBlank(record[key]));
  /** @param {Use} use */
  const keysFor = (use) => rest.filter((key) => useOf(record, key, answers) === use);
  /** @type {(key: string, isTitled?: boolean) => SpecNode} */
  const member = (key, isTitled = true) => ({
    type: "auto",
    from: pointerTo(key),
    ...(isTitled && { title: labelOf(key) }),
  });

  const [facts, hidden] = [
    keysFor("fact"),
    [...amounts, ...keysFor("plumbing"), ...keysFor("fact").filter((key) => !isScalar(record[key]))],
  ];
  const figures = [
    ...keysFor("tally").map((key) => ({
      type: "metric",
      label: WORDS.LABELS_OF_A_TALLY[WORDS.wordsOf(key)] ?? labelOf(key),
      field: key,
    })),
    ...amounts.map((key) => totalOf(record, key)),
  ];
  const nodes = [
    ...keysFor("confirmation").map((key) => confirmation(toText(record[key]))),
    facts.length > 0 && { type: "record", fields: facts, compact: true },
    ...keysFor("caution").map((key) => member(key)),
    figures.length > 0 && { type: "grid", children: figures },
    ...answers
      .filter((key) => !amounts.includes(key))
      .map((key) => member(key, answers.length + keysFor("section").length > 1)),
    ...keysFor("section").map((key) => member(key)),
    ...keysFor("links").map((key) => ({ type: "links", from: pointerTo(key) })),
    // Under a stored spec, the view adds such a fold by itself.
    hidden.length > 0 && !storable && plumbing("Also in this result", { type: "record", fields: hidden }),
  ];
  return nodes.filter((node) => node !== false);
}

/** @param {string} key */
const labelOf = (key) => asLiteral(humanize(key)) || "–";

/**
 * What a member of an envelope is to the person who reads the answer.
 * @type {(record: Fields, key: string, answers: string[]) => Use}
 */
function useOf(record, key, answers) {
  const [value, name] = [record[key], WORDS.wordsOf(key)];
  const { plumbing: forPrograms, ...forPeople } = rolesOf([record]);
  if (typeof value === "string" && onlyAnnounces(value, record[answers[0]])) return "plumbing";
  if (name === "message" && typeof value === "string" && isConfirmation(value)) return "confirmation";
  if (value === groupOf([record]).expression) return "plumbing";
  if (WORDS.TALLY.test(name) && typeof value === "number") return isTallyTelling(record) ? "tally" : "plumbing";
  if (WORDS.CAUTION.test(name) && value && !/^(?:ok|success)$/i.test(toText(value)))
    return isScalar(value) ? "fact" : "caution";
  const saysFailure = /^(?:success|ok)$/.test(name)
    ? value === false
    : name === "err"
      ? Boolean(value)
      : WORDS.STATUS.test(name) && isTrouble(toText(value), toneOf(toText(value)));
  if (saysFailure) return "fact";
  if (name === "links" && isRows(value) && value.every(({ title, href }) => title && isAddress(href))) return "links";
  if (isAboutTheAnswer(key) || comesAlong(record, key, answers) || forPrograms.some(({ field }) => field === key))
    return "plumbing";
  if (!isScalar(value)) {
    if (nameOf(value) && toText(value).length <= MAX_SHORT_TEXT) return "fact";
    const hasReadings =
      isRecord(value) && rolesOf([value]).others.some(({ kind, showsUnit }) => kind === "number" && showsUnit);
    return hasReadings || toText(value).length > MAX_SHORT_TEXT ? "section" : "plumbing";
  }
  const { kind, showsUnit } =
    Object.values(forPeople)
      .flat()
      .find(({ field }) => field === key) ?? {};
  if (kind === "money" || kind === "percent" || (WORDS.MONEY_WORD.test(name) && kind === "number")) return "fact";
  if (WORDS.OF_NO_INTEREST.test(name) || !(kind === "text" || showsUnit)) return "plumbing";
  return toText(value).length > MAX_SHORT_TEXT ? "section" : "fact";
}

/** That all of a write went well needs no figures. @param {Fields} record */
const isTallyTelling = (record) =>
  entriesOf(record).some(([key, count]) => {
    const name = WORDS.wordsOf(key);
    return WORDS.TALLY.test(name) && typeof count === "number" && count > 0 && !name.includes("success");
  });

/**
 * Amounts in several currencies, as in a balance, are a figure for each.
 * @type {(record: Fields, key: string) => SpecNode}
 */
function totalOf(record, key) {
  const [{ field }] = rolesOf(/** @type {Fields[]} */ (record[key])).amount;
  return { type: "metric", from: pointerTo(key), label: labelOf(key), field, aggregate: "sum" };
}
