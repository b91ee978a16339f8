// Some services give a code, and say what it stands for in an annotation, in a table beside the answer, or in the output schema.
// A file's media type is such a code too.

/** @import { Fields } from "../readers/types.js" */
import { humanize } from "../format.js";
import { toText } from "../readers/values.js";
import { namesForIds } from "./directory.js";
import { groupOf } from "./groups.js";
import { ANNOTATION_WITH_WORDING, STATUS, wordsOf } from "./vocabulary.js";

/** One entry of a legend such as "2 = Open, 3 = Pending" or "0 (draft), 1 (sent)". */
const ENTRY = /(?<![\w.-])(-?\d{1,3}) ?(?:[=:(-]|for) ?(\p{L}[\p{L} _-]{1,24}?)(?=[,;.)]|$| or | and )/gmu;

/**
 * "application/pdf" is "PDF", and "application/vnd.google-apps.folder" is "Folder".
 * @param {string} mediaType
 */
function sortOfFile(mediaType) {
  const [, word] =
    /^\w+\/(?:.*[.-])?([a-z\d]{2,})$/.exec(mediaType.replace("/plain", "/text").replace(/\bsheet$/, "spreadsheet")) ??
    [];
  return word && (/^(?:\w{1,3}|jpeg|json|html)$/.test(word) ? word.toUpperCase() : humanize(word));
}

/**
 * The words for a record's code, if there are any.
 * @type {(record: Fields, key: string) => string | undefined}
 */
export function wordingIn(record, key) {
  const annotated = record[key + ANNOTATION_WITH_WORDING];
  // A date or a plain number is better written in the reader's own way.
  if (typeof annotated === "string")
    return /[\p{L}\p{Sc}]/u.test(annotated) && !/^\d{4}-\d\d-/.test(toText(record[key])) ? annotated : undefined;
  const [, kind, member] = /^([A-Z]\w+)\.([A-Z][A-Z_]+)$/.exec(toText(record[key])) ?? [];
  // Python writes a member of an enumeration as "OrderStatus.FILLED".
  if (kind && wordsOf(kind).endsWith(wordsOf(key))) return humanize(member.toLowerCase());
  const isOfAFile = /^mime_?type$/i.test(key)
    ? record.name && record.id
    : key === "Type" && /^application\//.test(toText(record[key]));
  if (isOfAFile) return sortOfFile(toText(record[key]));
  const names = namesForIds(record, key);
  if (names || !Number.isInteger(record[key])) return names;
  const { notes } = groupOf([record]);
  const legend = Object.hasOwn(notes, key) && STATUS.test(wordsOf(key)) ? [...notes[key].matchAll(ENTRY)] : [];
  return legend.length > 1 ? legend.find(([, code]) => Number(code) === record[key])?.[2] : undefined;
}
