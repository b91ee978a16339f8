// What a thing's page holds below its facts.

/** @import { Fields } from "../../runtime/readers/types.js" */
/** @import { Roles } from "../../runtime/roles/index.js" */
import { asLiteral } from "../../runtime/component.js";
import { isListOfThings } from "../../runtime/design/fields.js";
import { kindOf, thingsWithin } from "../../runtime/design/kinds.js";
import { splitAdvice } from "../../runtime/design/remarks.js";
import { componentForList } from "../../runtime/design/things.js";
import { groupOf } from "../../runtime/fields/groups.js";
import * as WORDS from "../../runtime/fields/vocabulary.js";
import { isRows, isScalar } from "../../runtime/readers/values.js";
import { rolesOf } from "../../runtime/roles/index.js";
import { afterHeading, filled } from "../items/face.js";

/**
 * The lists that belong to a thing, such as its comments or its lines. A list that is neither things nor a plain table
 * is left to the fold with all the fields.
 * @param {Fields} record
 * @returns {{title: string, rows: Fields[]}[]}
 */
export const listsOf = (record) =>
  rolesOf([record]).others.flatMap((member) => {
    const given = member.value(record);
    if (
      member.leaf.depth >= 1 ||
      (member.leaf.isContainer && WORDS.ENVELOPE.test(member.name)) ||
      !isRows(given) ||
      !isListOfThings(member)
    )
      return [];
    const rows = (!kindOf(given) && thingsWithin(given)) || given;
    const isPlain = () =>
      (rolesOf(rows).title.length || !rolesOf(rows).plumbing.length) &&
      rows.every((row) => Object.values(row).every(isScalar));
    return componentForList(rows).type !== "table" || isPlain() ? { title: asLiteral(member.label), rows } : [];
  });

/**
 * The bodies to show. A title that was taken from a longer text, as a commit's is, is followed by the rest of it.
 * @type {(roles: Roles, record: Fields) => Fields[string][]}
 */
export function bodiesOf({ title, body }, record) {
  const rests = title.map(({ text }) => text(record).trim().replace(/.*/, "").trim()).filter(Boolean);
  const heading = title.map(({ text }) => text(record)).join(" ");
  const texts = filled(body, record).map(({ value }) => afterHeading(value(record), heading));
  // Advice to the chat's model stays under "All fields".
  const { isFromText } = groupOf([record]);
  return [...rests, ...texts]
    .map((text) => (isFromText && typeof text === "string" ? splitAdvice(text)[0] : text))
    .filter(Boolean);
}
