// Words for a thing's facts and times, and for a list of things.

/** @import { Fields } from "../../runtime/readers/types.js" */
/** @import { Member, Roles } from "../../runtime/roles/index.js" */
import { isCodedState } from "../../runtime/design/fields.js";
import { groupOf, nounOf } from "../../runtime/fields/groups.js";
import { pageOf } from "../../runtime/fields/pages.js";
import * as WORDS from "../../runtime/fields/vocabulary.js";
import { formatNumber, humanize, pluralOf, singularOf } from "../../runtime/format.js";

const VALUES_LOOKED_AT = 20;

/**
 * The word before a time, such as "updated". A thing's creation needs none, unless it could be taken for a deadline.
 * @param {Member} time
 * @param {boolean} [isBesideADeadline]
 */
export function verbOf({ leaf: { name }, label }, isBesideADeadline) {
  if (isBesideADeadline && /creat|^add/.test(name)) return "created";
  const verb = (name.startsWith("due") ? name : WORDS.wordsOf(label))
    .replace(WORDS.PARTS_OF_A_TIME_NAME, "")
    .replace(/ +/g, " ")
    .trim();
  return WORDS.PLAIN_TIME.test(name) ? "" : (WORDS.VERBS_OF_TIMES.get(verb.split(" ")[0]) ?? verb);
}

/**
 * Whether a field holds one of a few choices as a program names it, such as "merge_request_event" or "CODE_SMELL".
 * @param {Member} field
 */
export const isChoice = ({ name, leaf }) =>
  WORDS.CHOICE.test(name) &&
  leaf.values
    .slice(0, VALUES_LOOKED_AT)
    .some((value) => /^(?:[A-Z]{6,}|[a-z]+(?:_[a-z]+)+|[A-Z]+(?:_[A-Z]+)+)$/.test(`${value}`));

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
  if (kind === "bytes" && label === "Size") return text(row);
  if (WORDS.ROLE_NAMES.due[0].test(name)) return `due ${text(row)}`;
  if (isChoice(field)) return WORDS.wordsOf(text(row));
  // A release, a percent, a ratio or a sum of money does not say what it is of.
  if (/^(?:v?\d+(?:\.\d+){1,2}|[\d.]+%|\d+\/\d+|-?\p{Sc}[\d,.]+)$/u.test(text(row)) && !meaning.combines)
    return `${label} ${text(row)}`;
  if (isCodedState(field)) return `Status ${text(row)}`;
  if (["text", "nested", "status", "labels"].includes(kind) || /ref$|^key$/.test(name))
    return text(row).replace(/^refs\/(?:heads|tags)\//, "");
  const noun = name.replace(/^(?:num|total|number of) | count$/g, "");
  const isCount =
    kind === "number" &&
    meaning.combines &&
    !meaning.unitOf &&
    /^(?:(?:new|unread|open|unique|total) )?\w+$/.test(noun) &&
    (WORDS.PLURAL.test(noun) || name.endsWith(" count"));
  if (!isCount) return `${label} ${text(row)}`;
  return `${text(row)} ${text(row) === "1" || /(?:ed|read|ing)$/.test(noun) ? singularOf(noun) : pluralOf(singularOf(noun))}`;
}

/**
 * A fact's label on a page, without the words that its value makes needless: "Created at" is "Created".
 * @param {Member} fact
 */
export function labelOnPage({ label, kind }) {
  if (kind !== "date") return label;
  if (/^(?:dt|ts|timestamp)$/i.test(label)) return "Time";
  const verb = /^(?:date )?((?:last )?(?:\w+ed|due|sent))(?: (?:at|on|date|time))*$/i.exec(label)?.[1];
  return verb ? humanize(verb.toLowerCase().replace(" ", "_")) : label.replace(/^Creat(?:e|ion) .*/i, "Created");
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
    typeof tag === "string" &&
    /^[A-Za-z]+(?<![syxh])$/.test(tag) &&
    rows.every((row) => (row.object ?? row.kind) === tag);
  return isTagged ? WORDS.wordsOf(tag) : otherwise;
}

/**
 * The word before the author's name in a row, if the name alone would be taken for someone else's.
 * @type {(roles: Roles, areAssigned: boolean) => string}
 */
export function prepositionFor({ author: [{ name }] }, areAssigned) {
  if (!areAssigned) return WORDS.RECIPIENT.test(name) ? "to " : "";
  return WORDS.MAKER.test(name) ? "by " : "for ";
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
