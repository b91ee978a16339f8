// Some services give people by their ids, and name them once, in a list beside the answer.

/** @import { Fields, Value } from "../readers/types.js" */
import { isRecord, isRows, isScalar, toText } from "../readers/values.js";
import { holderOf } from "./groups.js";
import { nameOf } from "./names.js";
import { DIRECTORY } from "./vocabulary.js";

/** @type {WeakMap<Fields, Map<string, Fields>>} */
const directories = new WeakMap();

/** @param {Fields} envelope */
function directoryIn(envelope) {
  const members = [envelope, envelope.includes].filter(isRecord).flatMap((record) => Object.entries(record));
  const people = members.flatMap(([key, list]) => (DIRECTORY.test(key) && isRows(list) ? list.filter(nameOf) : []));
  return new Map(people.map((person) => [toText(person.id ?? null), person]));
}

/** @type {(row: Fields, id: Value) => Fields | undefined} */
export function personWithId(row, id) {
  const envelope = holderOf(row);
  if (!envelope || id === null || !isScalar(id)) return undefined;
  if (!directories.has(envelope)) directories.set(envelope, directoryIn(envelope));
  return directories.get(envelope)?.get(toText(id));
}
