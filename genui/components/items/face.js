// What a thing shows of itself, as plain values. Rows, pages and outlines all start from this.

/** @import { SpecNode } from "../../runtime/component.js" */
/** @import { Member, Roles } from "../../runtime/roles/index.js" */
/** @import { ColumnSpec, Tone } from "../../runtime/fields/types.js" */
/** @import { Fields } from "../../runtime/readers/types.js" */
import { requireSomeField } from "../../runtime/component.js";
import { DAY } from "../../runtime/fields/dates.js";
import { groupOf, subjectOf } from "../../runtime/fields/groups.js";
import { isBlank } from "../../runtime/roles/leaves.js";
import { peopleIn } from "../../runtime/fields/names.js";
import { pageOf } from "../../runtime/fields/pages.js";
import { rolesOf } from "../../runtime/roles/index.js";
import { isTrouble, toneOf } from "../../runtime/fields/states.js";
import * as WORDS from "../../runtime/fields/vocabulary.js";
import { formatNumber, humanize, shorten } from "../../runtime/format.js";
import { isOpenable } from "../../runtime/hosts/types.js";
import { addressIn } from "../../runtime/roles/signs.js";

/** @typedef {{text: string, tone: Tone}} State */

const MAX_HEADING = 300;
const SHORT_HASH = 7;

/**
 * The roles of the fields that a component shows: those that it names, or else those that `choose` picks.
 * @type {(node: SpecNode, rows: Fields[], choose: () => (string | ColumnSpec)[]) => Roles}
 */
export function rolesShown({ fields }, rows, choose) {
  requireSomeField(rows, fields);
  return rolesOf(rows, fields ?? choose());
}

/** @type {(members: Member[], row: Fields) => Member[]} */
export const filled = (members, row) => members.filter(({ value, text }) => !isBlank(value(row)) && text(row));

/**
 * The heading of a thing, with its reference and link. Without a title, the next best field is the heading.
 * @param {Roles} roles
 * @param {Fields} row
 */
export function headOf(roles, row) {
  const [reference = ""] = filled(roles.reference, row).map((field) => referenceIn(field, row));
  const title = filled(roles.title, row).map(({ text }) => text(row).trim().split("\n", 1)[0]);
  // A figure or a date would be taken for something else without its label.
  const names = [...roles.author, ...roles.others, ...roles.assignee].filter(({ kind }) =>
    /text|id|person|nested/.test(kind),
  );
  const [standIn] = title.length || reference ? [] : filled(names, row).filter(({ name }) => !WORDS.CHOICE.test(name));
  const [url] = roles.link.map(({ value }) => addressIn(value(row))).filter(isOpenable);
  const heading =
    title.join(" ") || reference || standIn?.text(row) || humanize(nounFor([row], lastWordFor([row]) || "untitled"));
  return {
    heading: shorten(heading, MAX_HEADING),
    reference: heading.includes(reference) ? "" : reference,
    url,
    standIn,
  };
}

/** @type {(field: Member, row: Fields) => string} */
function referenceIn({ exact }, row) {
  const text = exact(row);
  return /^\d{1,12}$/.test(text) ? `#${text}` : /^[\da-f]{32,64}$/.test(text) ? text.slice(0, SHORT_HASH) : text;
}

/**
 * "NOT_EXECUTED" and "atRisk" as words. A name such as "CrashLoopBackOff" or "P1" stays as it is.
 * @param {string} state
 */
function inWords(state) {
  const isCode = /^(?:[a-z][a-zA-Z_-]*|[A-Z_]{4,})$/.test(state);
  return isCode ? WORDS.wordsOf(state).replace(/^./, (first) => first.toUpperCase()) : shorten(state, 40);
}

/** @type {(field: Member, row: Fields) => State} */
export function stateOf({ text, tone, leaf }, row) {
  // The state of a part says which part, as in "Pipeline failed".
  const part = leaf.isSideState && leaf.depth >= 1 && /(\w+) (?:status|state)$/i.exec(leaf.label)?.[1];
  const words =
    part && text(row) ? inWords(`${part} ${text(row)}`.toLowerCase().replaceAll(" ", "_")) : inWords(text(row));
  return { text: words, tone: tone(row) };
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
    : side.filter(({ text, tone }) => isTrouble(text, tone));
  const given = [...main, ...trouble.slice(0, 1)].filter(({ text }) => text);
  const names = given.map(({ text }) => WORDS.wordsOf(text));
  const states = given.filter((_, index) => {
    const name = names[index];
    const isVague =
      (names.length > 1 && !index && WORDS.ENDED.test(name)) ||
      (name === "closed" && names.some((other) => /^(?:merged$|closed )/.test(other)));
    return !isVague && names.indexOf(name) === index;
  });
  return isOverdue(roles, row, names) ? [...states, { text: "Overdue", tone: toneOf("overdue") }] : states;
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
 * The author's names, unless the author is also the heading.
 * @type {(roles: Roles, row: Fields, standIn?: Member) => {authors: string[], assignees: string[]}}
 */
export function peopleOf({ author, assignee }, row, standIn) {
  /** @param {Member[]} fields */
  const namesIn = (fields) => fields.flatMap((field) => (field === standIn ? [] : peopleIn(field.value(row))));
  return { authors: namesIn(author), assignees: namesIn(assignee) };
}

/**
 * The word before a time, such as "updated". A thing's creation needs none.
 * @param {Member} time
 */
export function verbOf({ name, label }) {
  const verb = WORDS.wordsOf(label).replace(WORDS.PARTS_OF_A_TIME_NAME, "").replace(/ +/g, " ").trim();
  return WORDS.PLAIN_TIME.test(name) ? "" : WORDS.VERB_OF_A_TIME.test(verb) ? verb : `${label}:`;
}

/**
 * A fact in a row. A name speaks for itself, and a figure needs its label: "4 comments", or "Population 51,780".
 * @type {(field: Member, row: Fields) => string}
 */
export function factOf({ name, label: fullLabel, kind, meaning, text, leaf }, row) {
  const label = leaf.depth >= 1 && name.includes(" ") ? humanize(leaf.key) : fullLabel;
  if (kind === "boolean") return `${label}: ${text(row)}`;
  if (WORDS.CHOICE.test(name) && /^[a-z_]+$/i.test(text(row))) return text(row).replaceAll("_", " ");
  if (["text", "nested", "status", "labels"].includes(kind) || name === "ref") return text(row);
  const noun = name.replace(/^(?:num|total|number of) | count$/g, "");
  const isCount =
    kind === "number" &&
    meaning.combines &&
    !meaning.unitOf &&
    /^\w+$/.test(noun) &&
    (WORDS.PLURAL.test(noun) || name.endsWith(" count"));
  if (!isCount) return `${label} ${text(row)}`;
  const singular = noun.replace(/ies$/, "y").replace(/s$/, "");
  return `${text(row)} ${text(row) === "1" ? singular : singular.replace(/(?<=[^aeiou])y$/, "ie") + "s"}`;
}

/**
 * What the rows are called, in the singular: by the key that holds them, or by their type tag.
 * @type {(rows: Fields[], otherwise: string) => string}
 */
export function nounFor(rows, otherwise) {
  const word = lastWordFor(rows);
  const plural = WORDS.REGULAR_PLURAL.test(word) ? word : undefined;
  const tag = rows[0].object ?? rows[0].kind;
  const isTagged =
    typeof tag === "string" && /^[A-Za-z]+[^syxh]$/.test(tag) && rows.every((row) => (row.object ?? row.kind) === tag);
  return plural?.slice(0, -1) ?? (isTagged ? WORDS.wordsOf(tag) : otherwise);
}

/**
 * The noun in the name of what holds the rows, as in "list_orders_by_customer".
 * @param {Fields[]} rows
 */
function lastWordFor(rows) {
  const [word] = /\w*$/.exec(subjectOf(groupOf(rows)).replace(/ (?:by|for|in|of) .*/, "")) ?? [""];
  return WORDS.WRAPPED.test(word) ? "" : word;
}

/**
 * Says so if the rows are one page of a longer list.
 * @param {Fields[]} rows
 */
export function remarkOnPage(rows) {
  const { total, hasMore } = pageOf(rows);
  return total ? `${formatNumber(total)} in all` : hasMore ? "more not loaded" : "";
}
