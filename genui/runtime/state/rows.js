// Tells rows apart by what they are rather than by where they stand, since a refresh may add, drop and reorder them.

/** @import { Value } from "../readers/types.js" */
import { wordsOf } from "../fields/vocabulary.js";
import { isRecord, isScalar, toJson } from "../readers/values.js";

/** A row is known by the fields that match the first of these that matches any. */
const IDENTIFYING = [/^(?:[gis]?id|u?uid|key|number|sha)$/, /\b(?:id|key|number|name|title|subject|url)$/];

/** A short stand-in for a text, which is fit to be kept in the host's storage. @param {string} text */
export function hashOf(text) {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) | 0;
  return `${text.length}:${hash}`;
}

/**
 * What stays the same when a row is edited. For a row with no identifier and no name, that is all of it.
 * @param {Value} row
 */
export function identityOf(row) {
  const scalars = isRecord(row) ? Object.entries(row).filter(([, value]) => value !== null && isScalar(value)) : [];
  for (const pattern of IDENTIFYING) {
    const found = scalars.filter(([key]) => pattern.test(wordsOf(key)));
    if (found.length) return toJson(found);
  }
  return toJson(row);
}

/** @type {WeakMap<Value[], string[]>} */
const keys = new WeakMap();

/**
 * A key for each row, all different. Rows that share an identity, as those of a join do, are known by their content.
 * @param {Value[]} rows
 * @returns {string[]}
 */
export function keysOfRows(rows) {
  const known = keys.get(rows);
  if (known) return known;
  /** @type {Map<string, number>} */
  const counts = new Map();
  /** @param {string} key */
  const count = (key) => counts.set(key, (counts.get(key) ?? 0) + 1).get(key);
  const identities = rows.map((row) => hashOf(identityOf(row)));
  identities.forEach(count);
  const found = identities.map((identity, index) => {
    if (counts.get(identity) === 1) return identity;
    const content = `=${hashOf(toJson(rows[index]))}`;
    return `${content}:${count(content)}`;
  });
  keys.set(rows, found);
  return found;
}
