// Judges what rows are, such as things, messages or events, from the roles of their fields.

/** @import { Fields, Value } from "../readers/types.js" */
/** @import { Member, Roles } from "../roles/index.js" */
import { groupOf, nounOf, standInFor } from "../fields/groups.js";
import { rolesOf } from "../roles/index.js";
import * as WORDS from "../fields/vocabulary.js";
import { isRecord, isRows, isScalar, toText } from "../readers/values.js";
import { isOrigin } from "../roles/leaves.js";
import { holdsMachineValues } from "../roles/plumbing.js";
import { MAX_FACTS_IN_A_ROW } from "./fields.js";

/** @typedef {"things" | "messages" | "events" | "log" | "changes" | "samples" | "amounts"} RowKind */

const MAX_PLAIN_COLUMNS = 9;
const ROWS_LOOKED_AT = 100;

/**
 * @param {Fields[]} rows
 * @returns {RowKind | undefined} Undefined for plain rows, which a table shows best.
 */
export function kindOf(rows) {
  const group = groupOf(rows);
  if (group.isQuery) return undefined;
  const roles = rolesOf(rows);
  /** @param {(keyof Roles)[]} names */
  const has = (...names) => names.some((name) => roles[name].length);
  const {
    title: [title],
    amount: [amount],
  } = roles;
  if (diffOf(roles)) return "changes";
  if (has("start") && (has("title", "author", "assignee") || group.keys.length === 2)) return "events";
  const isSaid = has("body") && has("time") && has("author") && !has("reference", "amount");
  if (isSaid && (!title || areReplies(rows, title))) return "messages";
  const hasOnlyLevels = roles.state.every(
    ({ name, leaf }) =>
      WORDS.LOG_LEVEL.test(name) || leaf.values.every((value) => WORDS.LEVEL.test(toText(value).toLowerCase())),
  );
  const isLine =
    (WORDS.LOG_LINE.test(title?.name) ||
      (title?.name === "text" && roles.others.some(({ leaf }) => WORDS.LOG_STREAM.test(toText(leaf.values[0]))))) &&
    !title.leaf.depth &&
    !has("link", "author", "assignee", "amount");
  if (has("time") && isLine && hasOnlyLevels && nounOf(group) !== "messages") return "log";
  if (
    amount?.kind === "money" &&
    Object.values(roles)
      .flat()
      .every((each) => each === amount || isAboutAnAmount(each.leaf))
  )
    return "amounts";
  const measures = measuresOf(roles);
  const isPlainReading = !has("state") || (!title && measures.length > 1 && !has("amount"));
  if (has("time") && measures.length && isPlainReading && !has("reference") && isSampled(rows, roles)) return "samples";
  return isTooRichForATable(rows, roles) ? "things" : undefined;
}

/** @param {Roles} roles */
const measuresOf = ({ amount, others }) =>
  [...amount, ...others].filter(
    ({ meaning, kind, name }) => (meaning.combines || kind === "number") && !name.endsWith(" time"),
  );

/**
 * Whether plain rows are records of what happened or was said, whose figures make no series.
 * @param {Fields[]} rows
 */
export function areRecords(rows) {
  if (groupOf(rows).isQuery) return false;
  const { reference, state, author, body } = rolesOf(rows);
  return author.length + body.length > 0 || (reference.length > 0 && state.length > 0);
}

/**
 * The things in rows that only bundle them: each has one list, and otherwise nothing but plumbing.
 * @param {Fields[]} rows
 */
export function thingsWithin(rows) {
  if (groupOf(rows).isQuery) return undefined;
  const [list, other] = Object.values({ ...rolesOf(rows), plumbing: [] })
    .flat()
    .filter(({ leaf, kind }) => leaf.values.length && !leaf.depth && kind !== "boolean");
  const things = list && !other && rows.flatMap((row) => list.value(row) ?? []);
  return things && isRows(things) && /things|messages/.test(kindOf(things) ?? "") ? things : undefined;
}

/**
 * The things or messages that a record files under their own ids.
 * @param {Fields} record
 */
export function thingsByKey(record) {
  const entries = Object.entries(record);
  const rows = entries.map(([, row]) => row);
  const areKeyed = rows.length > 1 && entries.every(([key, row]) => isRecord(row) && toText(row.id ?? null) === key);
  if (!areKeyed || !isRows(rows)) return undefined;
  // Each lies under a key of its own, so they are no group yet.
  if (groupOf(rows).records.length < rows.length) standInFor(rows, rows, groupOf([record]).key);
  return kindOf(rows) ? rows : undefined;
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
 * Whether the rows have one subject, but for the "Re:" before it.
 * @type {(rows: Fields[], title: Member) => boolean}
 */
function areReplies(rows, title) {
  const titles = rows.slice(0, ROWS_LOOKED_AT).map(title.text);
  const subjects = new Set(titles.map((text) => text.replace(/^(?:(?:re|aw|fwd?): *)+/i, "")));
  return subjects.size === 1 && new Set(titles).size > 1;
}

/**
 * Samples repeat: either their subject, at many times, or their times, for many subjects.
 * @type {(rows: Fields[], roles: Roles) => boolean}
 */
function isSampled(rows, { title: [title], time: [time], link, body, author, assignee }) {
  if (link.length + body.length + author.length + assignee.length) return false;
  if (!title || title.leaf.depth >= 1) return true;
  const some = rows.slice(0, ROWS_LOOKED_AT);
  const [titles, times] = [title, time].map(({ exact }) => new Set(some.map(exact)).size);
  const isTimeOfReading = WORDS.TIME_OF_A_READING.test(time.name);
  return (
    rows.length > 2 &&
    (titles === 1 || (isTimeOfReading && (times === 1 || (titles < some.length && times < some.length))))
  );
}

/**
 * A few short columns, or many figures, read best as a table. Plumbing, nesting, links and prose do not.
 * @type {(rows: Fields[], roles: Roles) => boolean}
 */
function isTooRichForATable(rows, roles) {
  const { plumbing, title, reference, others, ...parts } = roles;
  const { keys, isFromText } = groupOf(rows);
  const hasParts = Object.values(parts).some(({ length }) => length);
  const hasPlumbing = [...plumbing, ...reference].some(({ leaf }) => holdsMachineValues(leaf));
  // One record with a name and a state is a thing, however plain.
  if (rows.length === 1 && parts.state.length && title.length + parts.author.length && plumbing.length) return true;
  if (!title.length && !reference.length) {
    const { state, amount, author, assignee } = parts;
    const isNoisy = plumbing.length > 1 && (hasPlumbing || keys.length > MAX_PLAIN_COLUMNS);
    return isNoisy && state.length + amount.length + author.length + assignee.length > 0;
  }
  const isNested = Object.values(roles)
    .flat()
    .some(({ leaf }) => !isScalar(leaf.values[0]) && leaf.values.length);
  const hasProse = [...parts.body, ...title].some(({ leaf }) =>
    leaf.values.slice(0, ROWS_LOOKED_AT).some((value) => /\n.|.{101}/.test(toText(value))),
  );
  const figures = measuresOf(roles).filter(({ leaf }) => new Set(leaf.values).size > 1);
  if (!isNested && !hasProse && !parts.link.length && !reference.length && figures.length > MAX_FACTS_IN_A_ROW)
    return false;
  return (
    parts.link.length > 0 ||
    (title.length > 1 && hasPlumbing) ||
    hasProse ||
    parts.body.some(({ leaf }) => rows.length === 1 || leaf.type === "snippet") ||
    (parts.body.length > 0 && plumbing.length + parts.time.length > 0 && figures.length < MAX_FACTS_IN_A_ROW) ||
    (hasPlumbing && (hasParts || others.length <= MAX_FACTS_IN_A_ROW)) ||
    ((isNested || keys.length > MAX_PLAIN_COLUMNS || Boolean(isFromText)) && (hasParts || plumbing.length > 1))
  );
}

/**
 * The columns of plain rows without those that only a program can use, if there are any and a title to go by instead.
 * A query keeps every column that it asked for, but not a record that says where each row came from.
 * @param {Fields[]} rows
 */
export function columnsForPeople(rows) {
  const { isQuery, keys } = groupOf(rows);
  const hidden = isQuery
    ? keys.filter((key) => isOrigin(rows[0][key]))
    : rolesOf(rows).plumbing.flatMap(({ field, leaf }) =>
        rolesOf(rows).title.length && holdsMachineValues(leaf) ? field : [],
      );
  return keys.some((key) => hidden.includes(key)) ? keys.filter((key) => !hidden.includes(key)) : undefined;
}
