// Tells what a result holds for programs from what it holds for people.

/** @import { Value } from "../readers/types.js" */
/** @import { Leaf } from "./leaves.js" */
import { isScalar, toText } from "../readers/values.js";
import * as WORDS from "../fields/vocabulary.js";

const VALUES_LOOKED_AT = 10;
const OPAQUE = new RegExp(
  [
    "[\\da-f]{8}(?:-[\\da-f]{4}){3}-[\\da-f]{12}", // A UUID
    '"?(?=.*\\d)(?=.*[a-f])[\\da-f]{12,}"?', // A hash, which an etag has in quotes
    "[a-z]{2,6}_(?=.*[A-Z\\d])[A-Za-z\\d]{12,}", // An id with a prefix
    "(?=.*(?:[A-Z\\d][a-z]{0,2}){4})(?=.*[a-z])(?=.*[A-Z].*[A-Z])[\\w=+/-]{14,}", // Random letters
    "[a-z][a-z-]{0,60}[.-][\\da-f]{16,17}", // A generated name
    "[A-Z](?=.*\\d)[A-Z\\d]{8,}",
    "(?=(?:.*\\d){3})(?:(?=.*[A-Z])[A-Z\\d]{16,}|(?=.*[a-z])[a-z\\d]{24,})", // Letters of one case, and digits
    "[A-Z\\d]{4}(?:-[A-Z\\d]{4}){3,}",
    "(?!https?:)[a-z]+://\\S+",
    "(?:arn|urn):\\S+",
    "(?:[a-z]+\\.){2,}[A-Z]\\w+", // A class
  ]
    .map((pattern) => `^${pattern}$`)
    .join("|"),
);

/**
 * Whether a value is an id that says nothing to a person.
 * @param {Value} value
 */
export const isOpaque = (value) => typeof value === "string" && value.length <= 400 && OPAQUE.test(value);

/** @param {Value} value */
export const isAddress = (value) => typeof value === "string" && /^https?:\/\/\S+$/.test(value);

/**
 * Whether a field holds values that only a program can use, whatever its name.
 * @param {Leaf} leaf
 */
export const holdsMachineValues = ({ name, values }) =>
  values
    .slice(0, VALUES_LOOKED_AT)
    .some(
      (value) =>
        isOpaque(value) ||
        isAddress(value) ||
        !isScalar(value) ||
        (name.endsWith("id") && typeof value === "string" && /^\d{10,}$/.test(value)),
    );

/**
 * Whether a field holds opaque ids, addresses for programs, cursors, type tags or the like.
 * @param {Leaf} leaf
 */
export function isPlumbing({ field, name, values, isPrivate }) {
  const some = values.slice(0, VALUES_LOOKED_AT).flat();
  if (isPrivate || !some.length) return isPrivate;
  if (some.every(isAddress))
    return some.some((url) => WORDS.API_ADDRESS.test(toText(url))) || / ur[li]$|^(?:image|logo|photo)$/.test(name);
  if (
    /\bur[li]$/.test(name) &&
    some.every((value) => (name.length === 3 ? !isAddress(value) : toText(value)[0] === "/"))
  )
    return true;
  // An inner record may state what sort of record it is, which its key says already.
  if (name === "type" && field[0] === "/" && toText(some[0]).includes(field.split("/").at(-2) ?? field)) return true;
  if (/\bcolou?r\b/.test(name) && some.every((value) => /^#?[\da-f]{6}$/i.test(toText(value)))) return true;
  if (WORDS.TYPE_TAG.test(name) && some.every((value) => isScalar(value) && /[#./]|_reference$/.test(toText(value))))
    return true;
  return (
    some.filter(isOpaque).length * 2 > some.length ||
    some.every((value) => /^(?:(?:\/\w+){0,2}\/v\d[\d.]*\/|\{\}$)/.test(toText(value)))
  );
}
