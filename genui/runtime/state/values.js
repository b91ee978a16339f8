// Fills in the values that a view sends: a tool's arguments, messages and links.

/** @import { Value } from "../readers/types.js" */
import { fieldsIn, replacePlaceholders } from "../component.js";
import { argumentsOf } from "../form/schema.js";
import { fieldOf, isRecord, onlyRowOf, toText } from "../readers/values.js";
import { asReference, isOwnArgument, stateNamedBy, stateOf } from "./current.js";

/**
 * A call with a value left out could do something else entirely, so a missing field stops it.
 * @type {(row: Value, field: string) => Value}
 */
function requiredField(row, field) {
  const value = fieldOf(onlyRowOf(row), field);
  if (value === undefined) throw new Error(`There is no field “${field}” here.`);
  return value;
}

/** @param {string} name */
function requiredState(name) {
  if (stateOf(name) === null) throw new Error(`Choose a value for “${name}” first.`);
  return stateOf(name);
}

/**
 * Fills in a text with the values as they arrived.
 * @param {string} template
 * @param {Value} row
 * @param {{escape?: (text: string, position: number) => string, allowsUnset?: boolean}} [options]
 */
export const fillIn = (template, row, { escape = (text) => text, allowsUnset } = {}) =>
  replacePlaceholders(template, (placeholder, position) => {
    const name = stateNamedBy(placeholder);
    const value = name ? (allowsUnset ? stateOf : requiredState)(name) : requiredField(row, placeholder);
    return escape(toText(value), position);
  });

/**
 * Fills in a link. A value at its start is the address itself, and any other value is URL-encoded.
 * @type {(url: string, row: Value) => string}
 */
export const addressFor = (url, row) =>
  fillIn(url, row, { escape: (text, position) => (position ? encodeURIComponent(text) : text) });

/**
 * Replaces each reference in a spec's "arguments", "values" or "set". Throws if a value is missing.
 * @param {Record<string, unknown> | undefined} template
 * @param {Value} row
 * @param {boolean} [allowsUnset] Leaves out a state that is not set, which is safe unless the call writes.
 * @returns {Record<string, unknown>}
 */
export function bind(template, row, allowsUnset) {
  /** @type {(members: object) => Record<string, unknown>} */
  const bindMembers = (members) =>
    Object.fromEntries(Object.entries(members).map(([key, member]) => [key, bindValue(member)]));

  /** @type {(value: unknown) => unknown} */
  function bindValue(value) {
    if (typeof value === "string") return fillIn(value, row, { allowsUnset });
    if (Array.isArray(value)) return value.map(bindValue).filter((item) => item !== undefined);
    const { field, $state } = asReference(value) ?? {};
    if (field !== undefined) return requiredField(row, field);
    if ($state === undefined) return isRecord(value) ? bindMembers(value) : value;
    // An argument that the view's own call went without is left to the same default here.
    return allowsUnset || isOwnArgument($state) ? (stateOf($state) ?? undefined) : requiredState($state);
  }

  return toSendable(bindMembers(template ?? {}));
}

/**
 * @param {{rerun?: boolean, arguments?: Record<string, unknown>}} action
 * @param {Value} row
 * @param {Record<string, unknown>} input The arguments of the view's own call.
 * @param {boolean} [isRead]
 */
export const argumentsFor = (action, row, input, isRead) => ({
  ...(action.rerun && toSendable(input)),
  ...bind(action.arguments, row, isRead),
});

/**
 * Undefined while a required argument is a state that is not set. Throws if a field is missing.
 * @type {(query: {[property: string]: any}, row: Value, schema: unknown) => Record<string, unknown> | undefined}
 */
export function argumentsOfQuery({ arguments: given = {} }, row, schema) {
  const args = bind(given, row, true);
  return argumentsOf(schema).required.some((name) => name in given && (args[name] ?? null) === null) ? undefined : args;
}

/**
 * Hosts carry arguments as JavaScript numbers, so a large integer travels as text, and a rounded one is not sent.
 * @type {(args: object) => Record<string, unknown>}
 */
export const toSendable = (args) =>
  JSON.parse(
    JSON.stringify(args, (key, value) => {
      if (Number.isInteger(value) && !Number.isSafeInteger(value))
        throw new Error(`“${key}” is too large to send exactly.`);
      return typeof value === "bigint" ? String(value) : value;
    }),
  );

/**
 * Whether a spec's value takes anything from the row.
 * @type {(value: unknown) => boolean}
 */
export function usesField(value) {
  if (typeof value === "string") return fieldsIn(value).length > 0;
  if (typeof value !== "object" || value === null) return false;
  return asReference(value)?.field !== undefined || Object.values(value).some(usesField);
}
