// Chooses the fields that a list of things, or one thing's page, leads with. The others stay a click away.

/** @import { Fields, Value } from "../readers/types.js" */
/** @import { Member, Roles } from "../roles/index.js" */
import { groupOf, subjectOf } from "../fields/groups.js";
import { addressOf, itemsIn, nameOf } from "../fields/names.js";
import { rolesOf } from "../roles/index.js";
import { isBlank } from "../roles/leaves.js";
import * as WORDS from "../fields/vocabulary.js";
import { singularOf } from "../format.js";
import { isRecord, isRows, isScalar, toText } from "../readers/values.js";

export const MAX_FACTS_IN_A_ROW = 3;
const MAX_FACTS_ON_A_PAGE = 24;
const MAX_FACT_LENGTH = 200;
const MAX_LENGTH_IN_A_ROW = 40;
const ROWS_LOOKED_AT = 40;
/** Facts rank from 0, and only those before this rank are worth a place in a row. */
const ORDINARY = 6;

/** @type {(members: Member[]) => string[]} */
const namesOf = (members) => members.map(({ field }) => field);

/** Whether a state is more than a flag. @param {Member} state */
export const isWorded = ({ name, leaf, meaning: { kind } }) =>
  !leaf.isSideState && !["boolean", "date", "empty"].includes(kind) && !WORDS.LIST_OF_MARKS.test(name);

/** @param {string} text */
const lettersOf = (text) => text.toLowerCase().replace(/[^\p{L}\d]/gu, "");

/** @param {Member} member */
const isAboutAPerson = ({ name }) =>
  [...WORDS.ROLE_NAMES.author, ...WORDS.ROLE_NAMES.assignee].some((names) => names.test(name)) ||
  WORDS.PART_OF_A_NAME.test(name);

/** A state that comes as a code, such as 2 or "S", cannot be worded or coloured. @param {Member} member */
export const isCodedState = ({ name, leaf }) =>
  !leaf.depth && (leaf.type ?? name) === "status" && toText(leaf.values[0]).length <= 3;

/** @param {Roles} roles */
const leading = (roles) => [
  ...[...roles.title, ...roles.reference, ...roles.state, ...roles.priority, ...roles.author, ...roles.assignee],
  ...[...roles.amount, ...roles.progress, ...roles.start, ...roles.end, ...(roles.start.length ? [] : roles.time)],
  ...[...roles.due, ...roles.labels, ...roles.link, ...roles.error],
];

/** A thing with nothing else to go by goes by its id. @param {Roles} roles */
const idIfNameless = ({ title, reference, author, plumbing }) =>
  title.length + reference.length + author.length
    ? []
    : plumbing.filter(({ name, leaf }) => /\bid$/.test(name) && isScalar(leaf.values[0])).slice(0, 1);

/**
 * The fields for each row of a list or an agenda.
 * @param {Fields[]} rows
 */
export function fieldsForRows(rows) {
  const roles = rolesOf(rows);
  const some = rows.slice(0, ROWS_LOOKED_AT);
  const hasState = roles.state.some(isWorded);
  const isTracked = hasState && roles.reference.length > 0;
  const isBusy = hasState && roles.author.length + roles.assignee.length + roles.amount.length > 0;
  // A ticket's row has enough to say. A search result, a mail or an article needs its first words.
  const excerpt =
    roles.body.findLast(({ name }) => WORDS.EXCERPT.test(name)) ?? (isTracked || isBusy ? [] : roles.body.slice(0, 1));
  /** A template says nothing of the thing until it is filled in. @param {Member} body */
  const isFilledIn = ({ leaf }) => !toText(leaf.values[0]).includes("{{");
  const shown = [...leading(roles), ...(roles.start.length ? [] : [excerpt].flat().filter(isFilledIn))];
  const room = MAX_FACTS_IN_A_ROW - (roles.labels.length && isBusy ? 2 : isBusy ? 1 : 0);
  const facts = factsOf(some, roles, shown).filter((fact) => {
    const texts = new Set(some.map(fact.text));
    const isTelling =
      (texts.size > 1 || some.length < 3 || (shown.length < 4 && fact.kind === "nested" && rankOf(fact) < ORDINARY)) &&
      [...texts].every((text) => text.length <= MAX_LENGTH_IN_A_ROW);
    return (
      isTelling &&
      addsToRows(fact, roles, some) &&
      (rankOf(fact) < ORDINARY || (shown.length <= 4 && rankOf(fact) < ORDINARY + 2))
    );
  });
  const inWordsFirst = facts
    .slice(0, room)
    .sort((a, b) => Number(Boolean(a.meaning.combines)) - Number(Boolean(b.meaning.combines)));
  return namesOf([...idIfNameless(roles), ...shown, ...inWordsFirst]);
}

/**
 * Whether a fact is of a sort that a row has room for, and does not show already: a row has one person in each role,
 * one amount, and a name that needs no path.
 * @type {(fact: Member, roles: Roles, rows: Fields[]) => boolean}
 */
function addsToRows(fact, { title, author, assignee, amount }, rows) {
  const { kind, name, text } = fact;
  if (kind === "person" || kind === "link") return false;
  if (kind === "money") return !amount.length || WORDS.STILL_OWED.test(name);
  const people = [...author, ...assignee];
  const isTheirAddress = WORDS.EMAIL.test(name) && people.some(({ exact }) => exact(rows[0]).includes(text(rows[0])));
  if (isTheirAddress || (people.length && isAboutAPerson(fact))) return false;
  return !title.some((each) =>
    rows.every((row) => lettersOf(text(row).replace(/.*\//, "")) === lettersOf(each.text(row))),
  );
}

/**
 * The fields for each message of a thread.
 * @param {Fields[]} rows
 */
export function fieldsForMessages(rows) {
  const { author, time, body, state, link, error, others } = rolesOf(rows);
  /** @param {Member} member */
  const varies = ({ text }) => new Set(rows.slice(0, ROWS_LOOKED_AT).map(text)).size > 1;
  const facts = others.filter(
    (fact) =>
      !fact.leaf.depth &&
      !fact.leaf.isContainer &&
      WORDS.PART_OF_A_MESSAGE.test(fact.name) &&
      (fact.name !== "type" || (varies(fact) && !fact.leaf.values.every(isConstantName))),
  );
  // If every message is "approved", that is not worth saying.
  const states = state.filter(varies);
  return namesOf([...author, ...time, ...states, ...body.slice(0, 1), ...link, ...error, ...facts]);
}

/**
 * The fields for one thing's page.
 * @param {Fields} record
 */
export function fieldsForPage(record) {
  const roles = rolesOf([record]);
  const body = roles.body.find(({ value }) => !isBlank(value(record)));
  const shown = [...leading(roles), ...(body ? [body] : [])];
  return namesOf([...idIfNameless(roles), ...shown, ...factsOf([record], roles, shown).slice(0, MAX_FACTS_ON_A_PAGE)]);
}

/**
 * The fields without a role that say something new in few words, the most telling first.
 * @type {(rows: Fields[], roles: Roles, shown: Member[]) => Member[]}
 */
function factsOf(rows, { title, others, state, priority, link, body }, shown) {
  /** @param {Member} member */
  const wordingOf = ({ text }) => rows.map(text).join("\n").toLowerCase();
  const said = shown.map(wordingOf);
  // Beside comments, a score counts votes.
  const areDiscussed = others.some(({ name }) => name.includes("comment"));
  const areHits = body.some(({ leaf }) => link.length || leaf.type === "snippet");
  // A name that comes in parts may also come whole.
  said.push(
    rows
      .map((row) => title.map(({ text }) => text(row)).join(" "))
      .join("\n")
      .toLowerCase(),
  );
  return others
    .filter((member) => isFact(member, rows) && !(priority.length && member.name === "priority"))
    .filter((member) => !(isCodedState(member) && state.some(isWorded)))
    .filter(({ name, text }) => !(state.length && name === "state" && text(rows[0]) === "active"))
    .filter(({ name }) => !(areHits && WORDS.ABOUT_A_SEARCH.test(name) && !(name === "score" && areDiscussed)))
    .filter(
      ({ name, text }) => !(body.length && /^(?:description .{80}|status code 200$)/.test(`${name} ${text(rows[0])}`)),
    )
    .sort((a, b) => rankOf(a) - rankOf(b))
    .filter((member) => {
      const wording = wordingOf(member);
      const isFigure = member.kind === "boolean" || member.meaning.combines;
      const isRepeat = said.some(
        (other) =>
          other === wording ||
          (other.length > 2 && rows.length === 1 && /^[#\w-]*\d$/.test(other) && wording.includes(other)) ||
          other.replace(/^\D+/, "") === wording ||
          // An address that is shown whole need not be shown in parts.
          other.split(", ").includes(wording),
      );
      // The members of an inner record, such as opening hours, may well be alike.
      if (member.leaf.depth < 1) said.push(wording);
      return isFigure || !isRepeat;
    });
}

/** @type {(member: Member, rows: Fields[]) => boolean} */
function isFact(member, rows) {
  const { name, kind, value, showsUnit, leaf } = member;
  const values = rows.map(value).filter((each) => !isBlank(each));
  if (
    !values.length ||
    leaf.depth > 1.5 ||
    leaf.isContainer ||
    (leaf.depth >= 1 && kind === "link") ||
    /[a-z]{20}|^\d+$/.test(name) ||
    isListOfThings(member)
  )
    return false;
  if (values.every((each) => typeof each === "string" && WORDS.NO_VALUE.test(each))) return false;
  // A unit or a currency is shown with its figure.
  if (WORDS.UNIT_KEY.test(name) || name.endsWith(" unit") || WORDS.CURRENCY_KEY.test(name)) return false;
  if (isCodedState(member)) return true;
  const areNumerals = values.flat().every((each) => /^\d+$/.test(toText(each)));
  if (
    areNumerals &&
    (member.meaning.mayBeIdentifier ||
      WORDS.CODED.test(name) ||
      kind === "nested" ||
      (kind === "id" && !/ (?:number|code)$|zip|phone/.test(name)))
  )
    return false;
  // A pull request need not say that it is one.
  if (
    /^(?:type|resource)$/.test(name) &&
    subjectOf(groupOf(rows))
      .replaceAll(" ", "")
      .includes(singularOf(lettersOf(toText(values[0])))) &&
    new Set(values).size === 1
  )
    return false;
  if (kind === "money" && rows.every((row) => !member.number(row)) && !WORDS.STILL_OWED.test(name)) return false;
  if (leaf.depth >= 1 && (WORDS.SETTING.test(name) || WORDS.TYPE_TAG.test(name))) return false;
  if (kind === "boolean") return leaf.depth < 1 && values.includes(true) && !WORDS.PERMISSION.test(name);
  if (member.meaning.combines === "sum" && rows.every((row) => member.number(row) === 0))
    return WORDS.STOCK.test(name) || WORDS.STILL_OWED.test(name) || WORDS.TALLY.test(name);
  if (kind === "number" && !showsUnit && WORDS.NEEDS_A_UNIT.test(name)) return false;
  if (kind === "person" || kind === "date") return true;
  const isNamed = values.flatMap(itemsIn).every((each) => isScalar(each) || nameOf(each) || addressOf(each));
  return isNamed && rows.every((row) => member.text(row).length <= MAX_FACT_LENGTH);
}

/** A word as programs write it, such as "WsTask" or "NOT_SET". @param {Value} value */
const isConstantName = (value) =>
  typeof value === "string" && /^[a-z]+[_A-Z]\w+$|^[A-Z]+_\w+$|^[A-Z][a-z]+[A-Z]\w+$/.test(value);

/** @param {Member} member */
function rankOf(member) {
  const { kind, leaf, meaning } = member;
  const { name, depth, values } = leaf;
  if (isCodedState(member) || (kind === "text" && WORDS.ROLE_NAMES.due[0].test(name))) return 0;
  const tier = WORDS.CONTEXT.findIndex((names) => names.test(name.replace(/ (?:name|title)$/, "")) || names.test(name));
  const isZero = values.every((value) => Number(value) === 0 && !isRecord(value));
  if (WORDS.SETTING.test(name) || WORDS.STATE_OF_A_DETAIL.test(name) || kind === "boolean" || isZero)
    return ORDINARY + 5 + depth;
  if (name === "card") return 0;
  if (tier >= 0 && !meaning.combines && (kind !== "id" || /ref$|^key$/.test(name))) return tier * 2 + depth * 7;
  if (meaning.combines && WORDS.NOTABLE.test(name) && !(depth >= 1 && name === "count"))
    return 1 + depth * (name.endsWith("score") ? ORDINARY : 2);
  if (meaning.combines && name.endsWith(" count") && !depth) return ORDINARY - 1;
  if (kind === "duration" || kind === "bytes") return 3 + depth * 3;
  const isNamed = values.some((value) => nameOf(value) ?? addressOf(value));
  return (
    ORDINARY +
    (kind === "person" || isNamed || kind === "money"
      ? 0
      : ["date", "id", "link", "latitude", "longitude"].includes(kind) ||
          values.every(isConstantName) ||
          values.some((value) => /^\d{4}-\d\d-\d\dT/.test(toText(value)))
        ? 3
        : 1) +
    depth * 2
  );
}

/**
 * Whether a field holds rows that need a list of their own, as an order's lines do. Mere names fit on one line.
 * @param {Member} member
 */
export function isListOfThings({ kind, leaf }) {
  const rows = leaf.values.find(isRows);
  if (!rows || kind === "person") return false;
  if (!itemsIn(rows).every(nameOf)) return true;
  const { state, amount, body, time, others } = rolesOf(rows);
  return (
    state.some(isWorded) ||
    amount.length + body.length + time.length > 0 ||
    others.some(({ meaning }) => meaning.combines) ||
    toText(rows).length > 1500
  );
}
