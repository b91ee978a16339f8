// The components for rows and records that come from a service: lists of things, threads, agendas and pages.

/** @import { SpecNode } from "../component.js" */
/** @import { ColumnSpec } from "../fields/types.js" */
/** @import { Fields } from "../readers/types.js" */
/** @import { Member } from "../roles/index.js" */
/** @import { Options } from "./auto.js" */
/** @import { RowKind } from "./kinds.js" */
import { asLiteral } from "../component.js";
import { shownDay } from "../fields/dates.js";
import { groupOf } from "../fields/groups.js";
import { profileOf } from "../fields/profile.js";
import { rolesOf } from "../roles/index.js";
import * as WORDS from "../fields/vocabulary.js";
import { formatTime, shorten } from "../format.js";
import { isRecord, isRows, isScalar, stepsOf, toText } from "../readers/values.js";
import { isGenerated } from "../roles/signs.js";
import { fieldsForMessages, fieldsForPage, fieldsForRows } from "./fields.js";
import { diffOf, kindOf } from "./kinds.js";
import { figureAndTable, plumbing, showing } from "./nodes.js";
import { isConfirmation, successKeyOf } from "./outcomes.js";

const MAX_QUERY = 120;
/** @type {Record<string, string>} */
const COMPONENTS = { things: "items", messages: "thread", events: "agenda" };

/** @type {(kind: RowKind, rows: Fields[], options: Options) => SpecNode[]} */
export function forKind(kind, rows, options) {
  /** @type {(choose: (rows: Fields[]) => string[]) => SpecNode} */
  const listed = (choose) => ({ type: COMPONENTS[kind], ...(options.storable && { fields: choose(rows) }) });
  switch (kind) {
    case "messages":
      return [listed(fieldsForMessages)];
    case "events":
      return [listed(fieldsForRows)];
    case "log":
      return [asLog(rows), plumbing("All fields", { type: "table" })];
    case "changes":
      return [asDiff(rows), plumbing("All fields", { type: "table" })];
    case "samples":
      return forSamples(rows, options);
    case "amounts":
      return [{ type: "table" }];
    default: {
      const isMapped = options.figures && profileOf(rows).points;
      return [...(isMapped ? [{ type: "map", $otherwise: null }] : []), listed(fieldsForRows)];
    }
  }
}

/**
 * The component for a list within a thing. Even a list of one stays a list, and gets no chart.
 * @type {(rows: Fields[]) => SpecNode}
 */
export function componentForList(rows) {
  const { title, amount, state } = rolesOf(rows);
  const areThings =
    title.length > 0 ? amount.length + state.length > 0 : amount[0]?.kind === "money" && amount[0].field[0] === "/";
  return { type: COMPONENTS[kindOf(rows) ?? ""] ?? (areThings ? "items" : "table") };
}

/**
 * Whether a record is one thing, such as an issue or an order, rather than plain values or an envelope.
 * @param {Fields} record
 */
export function isThing(record) {
  if (groupOf([record]).isQuery || isReply(record)) return false;
  const { title, reference, state, amount, author, assignee, body, link, start, time } = rolesOf([record]);
  // An envelope may have a name and a time too.
  const holdsAList = Object.values(record).some((value) => isRows(value) && value.length > 1);
  const hasParts = [state, amount, author, assignee, body, link, start, holdsAList ? [] : time].some(
    ({ length }) => length,
  );
  const isNamed = [...title, ...reference, ...author, ...amount].some(({ leaf }) => leaf.depth < 1);
  const isKnownById = typeof record.id === "string" && state.length > 0 && time.length > 0;
  return (
    (hasParts || title.length > 1) &&
    (isNamed || isKnownById) &&
    ["things", "messages", "events"].includes(kindOf([record]) ?? "")
  );
}

/**
 * Whether a record only says that a call went well, around the thing that was asked for. That is not the thing's state.
 * @param {Fields} record
 */
function isReply(record) {
  const message = typeof record.message === "string" ? record.message : "";
  const wentWell = successKeyOf(record) !== undefined || isConfirmation(message);
  return wentWell && !record.id && (isRecord(record.data) || (message && !Object.values(record).every(isScalar)));
}

/** @type {(record: Fields, options: Options) => SpecNode[]} */
export function forThing(record, { storable }) {
  if (storable) return [{ type: "item", fields: fieldsForPage(record) }];
  // A comment has no title to head a page with.
  const isComment = kindOf([record]) === "messages" && !rolesOf([record]).title.length;
  return [isComment ? showing([record], { type: "thread" }) : { type: "item" }];
}

/**
 * Readings without their plumbing. What they are all about becomes their title.
 * @type {(rows: Fields[], options: Options) => SpecNode[]}
 */
function forSamples(rows, options) {
  const {
    time: [time],
    ...rest
  } = { ...rolesOf(rows), plumbing: [] };
  const members = Object.values(rest)
    .flat()
    .filter(({ leaf }) => leaf.values.length && leaf.values.every(isScalar));
  const { keys, expression } = groupOf(rows);
  // A reading that has no name of its own goes by the query that gave it.
  const query = members.some(({ label }) => label === "Value") && expression && shorten(expression, MAX_QUERY);
  if (rows.length === 1 && members.length === 1 && !options.storable) {
    const [{ label, field }] = members;
    return [
      { type: "metric", label: asLiteral(query || label), field },
      { type: "record", fields: [time.field], compact: true },
    ];
  }
  /** @param {Member} member */
  const isConstant = ({ leaf: { values } }) => rows.length > 2 && values.every((value) => value === values[0]);
  /** @param {Member} member */
  const isFigure = (member) => Boolean(member.meaning.combines) || rest.amount.includes(member);
  /** @param {Member} member */
  const repeatsTime = (member) =>
    member !== time && member.kind === "date" && rows.every((row) => time.sortKey(row) === member.sortKey(row));
  /** @param {Member} member */
  const placeOf = (member) =>
    member === time ? -1 : keys.indexOf(keys.includes(member.field) ? member.field : stepsOf(member.field)[0]);

  const shown = [time, ...members]
    .filter((member) => isFigure(member) || !(isConstant(member) || repeatsTime(member)))
    .sort((a, b) => placeOf(a) - placeOf(b));
  // A narrow card drops the last columns, so after a time and a name, the figures come before other names and codes.
  const later = shown.filter((member, index) => !isFigure(member) && (index > 1 || member.kind === "id"));
  const columns = [...shown.filter((member) => !later.includes(member)), ...later].map(columnOf);
  const [first, ...others] = figureAndTable(rows, columns.join() === keys.join() ? undefined : columns, options);
  const subject = members.find(
    (member) => WORDS.ROLE_NAMES.title.some((names) => names.test(member.name)) && isConstant(member),
  );
  const title = !options.storable && (subject ? toText(subject.leaf.values[0]) : query);
  return [title ? { ...first, title: asLiteral(title) } : first, ...others];
}

/**
 * A metric named "up" is a state, although it comes as 0 or 1.
 * @type {(member: Member) => string | ColumnSpec}
 */
function columnOf({ field, name, label, leaf }) {
  const isUp = name === "up" && leaf.values.every((value) => /^[01]$/.test(toText(value)));
  return isUp ? { field, format: "status", role: "state" } : leaf.depth >= 1 ? { field, label } : field;
}

/** @type {(rows: Fields[]) => SpecNode} */
function asLog(rows) {
  const { time, state, priority, title, error, others } = rolesOf(rows);
  const days = new Set(rows.map((row) => time[0].clock(row)).map((clock) => clock?.hasTime && shownDay(clock)));
  /** Within one day, the hour is enough. @param {Fields} row */
  function timeOf(row) {
    const clock = days.size === 1 && time[0].clock(row);
    return clock && clock.hasTime
      ? formatTime(clock.time + clock.offset, { timeStyle: "medium", timeZone: clock.timeZone }) + clock.suffix
      : time[0].text(row);
  }
  // Where a line says what wrote it, that is all the context that a glance needs.
  const source = others.find(({ name }) => WORDS.LOG_SOURCE.test(name));
  const details = [...error, ...(source ? [] : others)].filter(
    ({ leaf }) =>
      leaf.depth < 1 && (rows.length < 3 || new Set(leaf.values).size > 1 || leaf.values.length < rows.length),
  );
  const entries = rows.map((row) => ({
    time: timeOf(row),
    level: [...state, ...priority][0]?.text(row) ?? /\blevel"?[=:] ?"?(\w+)/.exec(toText(title[0].value(row)))?.[1],
    message: [
      (source?.text(row) ? `[${source.text(row)}] ` : "") + toText(title[0].value(row)),
      ...details.flatMap(({ leaf, value, exact }) =>
        value(row) !== null && isScalar(value(row)) && !/time/i.test(leaf.key) && !isGenerated(value(row))
          ? `${leaf.key}=${exact(row)}`
          : [],
      ),
    ].join("  "),
  }));
  return { type: "log", $source: { data: null, parts: [{ kind: "log", entries }] } };
}

/** @type {(rows: Fields[]) => SpecNode} */
function asDiff(rows) {
  const roles = rolesOf(rows);
  const { path, patch } = /** @type {NonNullable<ReturnType<typeof diffOf>>} */ (diffOf(roles));
  const files = rows.map((row) => {
    const state = roles.state.map(({ text }) => text(row)).filter((text) => text && text !== "modified");
    const name = path.exact(row).replace(/\s+/g, " ") + (state.length ? ` (${state.join(", ")})` : "");
    return `Index: ${name}\n${
      patch
        .exact(row)
        .replace(/^--- .*\n\+\+\+ .*\n/, "")
        .trimEnd() || "The changes to this file are not in the result."
    }`;
  });
  return { type: "diff", $source: { data: null, parts: [{ kind: "diff", text: files.join("\n") }] } };
}
