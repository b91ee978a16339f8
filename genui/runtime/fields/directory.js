// Some services refer to people and states by their ids, and name them once, in tables beside the answer.

/** @import { Fields, Value } from "../readers/types.js" */
import { pluralOf } from "../format.js";
import { isRecord, isScalar, toText } from "../readers/values.js";
import { holderOf } from "./groups.js";
import { nameOf } from "./names.js";
import { DIRECTORY, LOOKUP_TABLES, ROLE_NAMES, wordsOf } from "./vocabulary.js";

/** @typedef {Map<string, string>} Directory Names, each under its table and its id, as in "people 70". */

const MAX_DEPTH = 3;

/** @type {WeakMap<Fields, Directory>} */
const directories = new WeakMap();

/** @type {(directory: Directory, holder: Fields, depth: number) => Directory} */
function addTables(directory, holder, depth) {
  for (const [key, table] of Object.entries(holder)) {
    const name = wordsOf(key);
    if (isScalar(table)) continue;
    if (!depth && LOOKUP_TABLES.test(name) && isRecord(table)) addTables(directory, table, 1);
    // Beside the answer itself, only a list of people is surely such a table.
    else if (depth || DIRECTORY.test(name))
      for (const entry of Object.values(table ?? {}).filter(isRecord)) {
        const words = nameOf(entry) ?? nameOf(entry.profile);
        if (words) directory.set(`${DIRECTORY.test(name) ? "people" : name} ${toText(entry.id ?? null)}`, words);
        if (depth && depth < MAX_DEPTH) addTables(directory, entry, depth + 1);
      }
  }
  return directory;
}

/**
 * The names for the ids in a field such as "owner_ids" or "workflow_state_id", if the result has them all.
 * @type {(record: Fields, key: string) => string | undefined}
 */
export function namesForIds(record, key) {
  let top = /._?ids?$/i.test(key) && holderOf(record);
  if (!top) return undefined;
  for (let outer; (outer = holderOf(top));) top = outer;
  const directory = directories.get(top) ?? addTables(new Map(), top, 0);
  directories.set(top, directory);
  if (!directory.size) return undefined;
  const subject = wordsOf(key).replace(/ ids?$/, "");
  const isOfPeople = [...ROLE_NAMES.author, ...ROLE_NAMES.assignee].some((names) => names.test(subject));
  const table = isOfPeople ? "people" : pluralOf(subject.replace(/.* /, "").replace(/s$/, "se"));
  const names = [record[key]].flat().map((id) => directory.get(`${table} ${toText(id)}`));
  return (names.every(Boolean) && names.join(", ")) || undefined;
}
