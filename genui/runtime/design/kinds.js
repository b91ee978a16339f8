// Judges what rows are, such as things, messages or events, from the roles of their fields.

/** @import { Member, Roles } from "../roles/index.js" */
/** @import { Fields, Value } from "../readers/types.js" */
import { groupOf } from "../fields/groups.js";
import { rolesOf } from "../roles/index.js";
import * as WORDS from "../fields/vocabulary.js";
import { isRows, isScalar, toText } from "../readers/values.js";
import { isAddress, isOpaque } from "../roles/plumbing.js";
import { MAX_FACTS_IN_A_ROW } from "./fields.js";

/** @typedef {"things" | "messages" | "events" | "log" | "changes" | "samples" | "amounts"} RowKind */

const MAX_PLAIN_COLUMNS = 9;
const MAX_CELL_LENGTH = 100;
const ROWS_LOOKED_AT = 100;

/**
 * @param {Fields[]} rows
 * @returns {RowKind | undefined} Undefined for plain rows, which a table shows best.
 */
export function kindOf(rows) {
  if (groupOf(rows).isQuery) return undefined;
  const roles = rolesOf(rows);
  const { title, reference, state, author, assignee, amount, time, start, body, others, plumbing } = roles;
  const all = Object.values(roles).flat();
  if (diffOf(roles)) return "changes";
  if (start.length && title.length + author.length + assignee.length) return "events";
  if (
    body.length &&
    time.length &&
    author.length &&
    !reference.length &&
    !amount.length &&
    haveOneTitle(rows, roles, true)
  )
    return "messages";
  if (time.length && state.some(({ name }) => WORDS.LOG_LEVEL.test(name)) && /^(?:message|msg)$/.test(title[0]?.name))
    return "log";
  if (amount[0]?.kind === "money" && all.every((each) => each === amount[0] || isAboutAnAmount(each.leaf)))
    return "amounts";
  const isMeasured = [...amount, ...others].some(({ meaning, kind }) => meaning.combines || kind === "number");
  if (time.length && isMeasured && !state.length && !reference.length && isSampled(rows, roles)) return "samples";
  const isNamed = title.length + reference.length > 0;
  const isRecordOfAService = plumbing.length > 1 && state.length + amount.length + author.length + assignee.length > 0;
  return (isNamed && isTooRichForATable(rows, roles)) || isRecordOfAService ? "things" : undefined;
}

/**
 * The things in rows that only bundle them: each has one list, and otherwise nothing but plumbing.
 * @param {Fields[]} rows
 */
export function thingsWithin(rows) {
  if (groupOf(rows).isQuery) return undefined;
  const [list, other] = Object.values({ ...rolesOf(rows), plumbing: [] })
    .flat()
    .filter(({ leaf }) => leaf.values.length);
  const things = list && !other && rows.flatMap((row) => list.value(row) ?? []);
  return things && isRows(things) && kindOf(things) === "things" ? things : undefined;
}

/**
 * Whether rows with these names would be things, if their values were as a service's usually are. Rows that are made up
 * from a schema have nothing else to go by.
 * @param {Fields[]} rows
 */
export function mayBeThings(rows) {
  const { isQuery, keys } = groupOf(rows);
  const { title, reference } = rolesOf(rows);
  const isOfAService = keys.some((key) => WORDS.SIGN_OF_A_THING.test(WORDS.wordsOf(key)));
  return (
    !isQuery &&
    (Boolean(kindOf(rows)?.match(/things|messages|events/)) || (title.length + reference.length > 0 && isOfAService))
  );
}

/**
 * The fields of a changed file: its path and its patch.
 * @param {Roles} roles
 */
export function diffOf(roles) {
  const all = Object.values(roles).flat();
  const patch = all.find(
    ({ name, leaf }) => WORDS.DIFF.test(name) && leaf.values.some((text) => /^(?:@@|---) /.test(toText(text))),
  );
  const [path] = WORDS.FILE_PATH.flatMap((names) => all.filter(({ name }) => names.test(name)));
  return patch && path && { patch, path };
}

/** @param {{name: string, depth: number, values: Value[]}} leaf */
const isAboutAnAmount = ({ name, depth, values }) =>
  depth > 0 || WORDS.CURRENCY_KEY.test(name) || !values.every(isScalar);

/**
 * Whether the rows have no title, or are all about the same one, as replies are.
 * @type {(rows: Fields[], roles: Roles, mayBeReplies?: boolean) => boolean}
 */
function haveOneTitle(rows, { title: [title] }, mayBeReplies) {
  if (!title) return true;
  const titles = rows.slice(0, ROWS_LOOKED_AT).map(title.text);
  const subjects = new Set(titles.map((text) => text.replace(/^(?:(?:re|aw|fwd?): *)+/i, "")));
  return rows.length > 1 && subjects.size === 1 && (!mayBeReplies || new Set(titles).size > 1);
}

/**
 * Samples repeat: either their subject, at many times, or one time, for many subjects.
 * @type {(rows: Fields[], roles: Roles) => boolean}
 */
function isSampled(rows, { title: [title], time: [time], link, body, author, assignee }) {
  if (link.length + body.length + author.length + assignee.length) return false;
  const some = rows.slice(0, ROWS_LOOKED_AT);
  if (!title) return true;
  const isOneMoment = /^(?:time|timestamp|ts)$/.test(time.name) && new Set(some.map(time.exact)).size === 1;
  return isOneMoment || new Set(some.map(title.text)).size * 3 <= some.length;
}

/**
 * A few short columns read best as a table. Plumbing, nesting, links and prose do not.
 * @type {(rows: Fields[], roles: Roles) => boolean}
 */
function isTooRichForATable(rows, roles) {
  const { plumbing, title, reference, others, ...parts } = roles;
  const members = Object.values(roles).flat();
  const hasParts = Object.values(parts).some(({ length }) => length);
  /** @type {(some: Member[], test: (value: Value) => boolean) => boolean} */
  const holdAny = (some, test) => some.some(({ leaf }) => leaf.values.some(test));
  const hasPlumbing = holdAny([...plumbing, ...reference], (value) => isOpaque(value) || isAddress(value));
  const isWide = groupOf(rows).keys.length > MAX_PLAIN_COLUMNS || holdAny(members, (value) => !isScalar(value));
  return (
    parts.link.length > 0 ||
    holdAny([...parts.body, ...title], (value) => toText(value).length > MAX_CELL_LENGTH) ||
    (hasPlumbing && (hasParts || others.length <= MAX_FACTS_IN_A_ROW)) ||
    (isWide && (hasParts || plumbing.length > 1))
  );
}

/**
 * The columns of plain rows without their opaque ids, if the rows have some and a title to go by instead.
 * @param {Fields[]} rows
 */
export function columnsWithoutIds(rows) {
  const { isQuery, keys } = groupOf(rows);
  if (isQuery || !rolesOf(rows).title.length) return undefined;
  const ids = rolesOf(rows).plumbing.filter(({ leaf }) => leaf.values.some(isOpaque));
  return ids.length ? keys.filter((key) => !ids.some(({ field }) => field === key)) : undefined;
}
