// The heading and the people of a thing, as plain values. Rows, pages and outlines all start from this.

/** @import { SpecNode } from "../../runtime/component.js" */
/** @import { ColumnSpec } from "../../runtime/fields/types.js" */
/** @import { Fields, Value } from "../../runtime/readers/types.js" */
/** @import { Member, Roles } from "../../runtime/roles/index.js" */
import { requireSomeField } from "../../runtime/component.js";
import { groupOf, nounOf } from "../../runtime/fields/groups.js";
import { peopleIn } from "../../runtime/fields/names.js";
import { rolesOf } from "../../runtime/roles/index.js";
import { isBlank, isWordForNothing } from "../../runtime/roles/leaves.js";
import * as WORDS from "../../runtime/fields/vocabulary.js";
import { humanize, shorten, withoutPictograph } from "../../runtime/format.js";
import { isOpenable } from "../../runtime/hosts/types.js";
import { titleWithEmoji } from "../../runtime/richtext/emoji.js";
import { splitHeading } from "../../runtime/richtext/index.js";
import { addressIn, isResourceName } from "../../runtime/roles/signs.js";
import { nounFor } from "./wording.js";

const MAX_HEADING = 300;
const SHORT_HASH = 7;
/** A hash or a UUID after other words is known by its start. */
const LONG_ID = /(?<= )(?:([\da-f]{7})[\da-f]{33}|([\da-f]{8})-[\da-f-]{27})\b/g;

/**
 * The roles of the fields that a component shows: those that it names, or else those that `choose` picks.
 * @type {(node: SpecNode, rows: Fields[], choose: () => (string | ColumnSpec)[]) => Roles}
 */
export function rolesShown({ fields }, rows, choose) {
  requireSomeField(rows, fields);
  return rolesOf(rows, fields ?? choose());
}

/** @type {(members: Member[], row: Fields) => Member[]} */
export const filled = (members, row) =>
  members.filter(({ value, text }) => !isBlank(value(row)) && !isWordForNothing(value(row)) && text(row));

/**
 * The heading of a thing, with its reference and link. Without a title, the next best field is the heading.
 * @param {Roles} roles
 * @param {Fields} row
 */
export function headOf(roles, row) {
  const [reference = ""] = filled(roles.reference, row).map((field) => referenceIn(field, row));
  const title = filled(roles.title, row).map((field) => titleIn(field, row, roles.state.length > 0));
  // A figure or a date would be taken for something else without its label.
  const group = groupOf([row]);
  // A thing that came alone is better called "Order" than by an id, which only tells things apart.
  const others = group.records.length === 1 && nounOf(group) ? [] : roles.others;
  const names = [...roles.author, ...others, ...roles.assignee].filter(({ kind }) =>
    /text|id|person|nested/.test(kind),
  );
  const [standIn] = title.length || reference ? [] : filled(names, row).filter(({ name }) => !WORDS.CHOICE.test(name));
  const [url] = roles.link.map(({ value }) => addressIn(value(row))).filter(isOpenable);
  const heading =
    title.join(" ") ||
    reference ||
    standIn?.text(row) ||
    (group.records.length > 1 && url?.replace(/^https?:\/\/(?:www\.)?/, "")) ||
    humanize(nounFor([row], nounOf(group) || "untitled"));
  return {
    heading: shorten(heading, MAX_HEADING),
    reference: heading.includes(reference) ? "" : reference,
    url,
    standIn,
  };
}

/**
 * A body without the heading that it opens with, as a document or a commit's message does.
 * @type {(body: Value, heading: string) => Value}
 */
export function afterHeading(body, heading) {
  if (typeof body === "string" && body.split("\n", 1)[0].trim() === heading) return body.replace(/.*/, "").trim();
  const { heading: opening, rest } = splitHeading(body);
  return opening && heading.startsWith(opening) ? rest : body;
}

/** @type {(field: Member, row: Fields, hasState: boolean) => string} */
function titleIn({ name, text }, row, hasState) {
  const [line] = text(row).trim().split("\n", 1);
  // A container's names are written as paths, and a cloud's resources start with what they belong to.
  const own =
    name === "names" || (isResourceName(line) && line.split("/").length > 2) ? line.replace(/.*\//, "") : line;
  // Where there is no state, a tick or a light may be all that says what became of a thing.
  const words =
    groupOf([row]).isFromText && (hasState || !/^[✅☑✔⬜❌⚠🔴🟢🟡⭐]/u.test(own)) ? withoutPictograph(own) : own;
  return titleWithEmoji(words.replace(/^#{1,3} /, "").replace(LONG_ID, "$1$2"));
}

/** @type {(field: Member, row: Fields) => string} */
function referenceIn({ exact }, row) {
  const text = exact(row);
  return /^\d{1,12}$/.test(text) ? `#${text}` : /^[\da-f]{32,64}$/.test(text) ? text.slice(0, SHORT_HASH) : text;
}

/**
 * The author's names, unless the author is also the heading.
 * @type {(roles: Roles, row: Fields, standIn?: Member) => {authors: string[], assignees: string[]}}
 */
export function peopleOf({ author, assignee }, row, standIn) {
  /** @param {Member[]} fields */
  const namesIn = (fields) =>
    filled(fields, row).flatMap((field) => (field === standIn ? [] : peopleIn(field.value(row))));
  return { authors: namesIn(author), assignees: namesIn(assignee) };
}
