// Words for a thing's facts and times, and for a list of things.

/** @import { Fields } from "../../runtime/readers/types.js" */
/** @import { Member, Roles } from "../../runtime/roles/index.js" */
import { isCodedState } from "../../runtime/design/fields.js";
import { groupOf, nounOf } from "../../runtime/fields/groups.js";
import { pageOf } from "../../runtime/fields/pages.js";
import * as WORDS from "../../runtime/fields/vocabulary.js";
import { formatNumber, humanize, pluralOf, singularOf } from "../../runtime/format.js";

/**
 * The word before a time, such as "updated". A thing's creation needs none.
 * @param {Member} time
 */
export function verbOf({ name, label }) {
  const verb = (name.startsWith("due") ? name : WORDS.wordsOf(label))
    .replace(WORDS.PARTS_OF_A_TIME_NAME, "")
    .replace(/ +/g, " ")
    .trim();
  return WORDS.PLAIN_TIME.test(name) ? "" : (WORDS.VERBS_OF_TIMES.get(verb.split(" ")[0]) ?? verb);
}

/**
 * Whether a value is one of a few choices, such as "merge_request_event", and so can be written as words.
 * @type {(field: Member, row: Fields) => boolean}
 */
export const isChoice = ({ name, text }, row) => WORDS.CHOICE.test(name) && /^[a-z_]+$/i.test(text(row));

/**
 * A fact in a row. A name speaks for itself, and a figure needs its label: "4 comments", or "Population 51,780".
 * @type {(field: Member, row: Fields) => string}
 */
export function factOf(field, row) {
  const { name, label: fullLabel, kind, meaning, text, leaf } = field;
  const label = leaf.depth >= 1 && name.includes(" ") ? humanize(leaf.key) : fullLabel;
  if (kind === "boolean") return `${label}: ${text(row)}`;
  // Beside minutes, a fraction of a second is of no interest at a glance.
  if (kind === "duration" && label === "Duration") return text(row).replace(/(?<=min\s\d+)\.\d+/, "");
  if (isChoice(field, row)) return text(row).replaceAll("_", " ");
  if (isCodedState(field)) return `Status ${text(row)}`;
  if (["text", "nested", "status", "labels"].includes(kind) || name === "ref") return text(row);
  const noun = name.replace(/^(?:num|total|number of) | count$/g, "");
  const isCount =
    kind === "number" &&
    meaning.combines &&
    !meaning.unitOf &&
    /^(?:(?:new|unread|open|unique|total) )?\w+$/.test(noun) &&
    (WORDS.PLURAL.test(noun) || name.endsWith(" count"));
  if (!isCount) return `${label} ${text(row)}`;
  return `${text(row)} ${text(row) === "1" || /(?:ed|read)$/.test(noun) ? singularOf(noun) : pluralOf(singularOf(noun))}`;
}

/**
 * What the rows are called, in the singular: by the key that holds them, or by their type tag.
 * @type {(rows: Fields[], otherwise: string) => string}
 */
export function nounFor(rows, otherwise) {
  const word = nounOf(groupOf(rows));
  if (WORDS.REGULAR_PLURAL.test(word)) return singularOf(word);
  const tag = rows[0].object ?? rows[0].kind;
  const isTagged =
    typeof tag === "string" && /^[A-Za-z]+[^syxh]$/.test(tag) && rows.every((row) => (row.object ?? row.kind) === tag);
  return isTagged ? WORDS.wordsOf(tag) : otherwise;
}

/**
 * The word before the author's name in a row, if the name alone would be taken for someone else's.
 * @type {(roles: Roles, isAssigned: boolean) => string}
 */
export function prepositionFor({ author: [{ name }], assignee }, isAssigned) {
  if (WORDS.RECIPIENT.test(name)) return !assignee.length ? "to " : isAssigned ? "for " : "";
  return !isAssigned ? "" : WORDS.MAKER.test(name) ? "by " : "for ";
}

/**
 * Whether a fact only says that there is none of something.
 * @type {(field: Member, row: Fields) => boolean}
 */
export const saysNothing = (field, row) =>
  WORDS.NO_VALUE.test(field.text(row)) ||
  (field.number(row) === 0 &&
    (field.kind === "duration" ||
      (field.meaning.combines === "sum" && !field.showsUnit && !WORDS.STOCK.test(field.name))));

/**
 * Says so if the rows are one page of a longer list.
 * @param {Fields[]} rows
 */
export function remarkOnPage(rows) {
  const { total, hasMore } = pageOf(rows);
  return total ? `${formatNumber(total)} in all` : hasMore ? "more not loaded" : "";
}
