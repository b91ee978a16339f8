// Words for a thing's facts and times, and for a list of things.

/** @import { Fields } from "../../runtime/readers/types.js" */
/** @import { Member } from "../../runtime/roles/index.js" */
import { groupOf, subjectOf } from "../../runtime/fields/groups.js";
import { pageOf } from "../../runtime/fields/pages.js";
import * as WORDS from "../../runtime/fields/vocabulary.js";
import { formatNumber, humanize } from "../../runtime/format.js";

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
export function lastWordFor(rows) {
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
