// The values of the view's state. A page shows one view, so like the locale they are kept here and not passed around.

/** @import { Value } from "../readers/types.js" */

/** In a text, {{$state.name}} stands for a state rather than a field. */
const IN_TEXT = "$state.";

/** @type {Record<string, unknown>} */
let values = {};
/** @type {string[]} */
let ownArguments = [];

/**
 * @param {Record<string, unknown>} current
 * @param {string[]} [argumentNames] Those of the view's own tool.
 */
export function setState(current, argumentNames = []) {
  [values, ownArguments] = [current, argumentNames];
}

/** Null for a state that is not set. @param {string} name */
export const stateOf = (name) => /** @type {Value} */ (Object.hasOwn(values, name) ? (values[name] ?? null) : null);

/** @param {string} name */
export const isOwnArgument = (name) => ownArguments.includes(name);

/** The state that the inside of a {{placeholder}} names, if it names one. @param {string} placeholder */
export const stateNamedBy = (placeholder) =>
  placeholder.startsWith(IN_TEXT) ? placeholder.slice(IN_TEXT.length) : undefined;

/**
 * A spec's value as a reference, or undefined if it is a constant.
 * @type {(value: any) => {field?: string, $state?: string} | undefined}
 */
export const asReference = (value) =>
  typeof (value?.field ?? value?.$state) === "string" && Object.keys(value).length === 1 ? value : undefined;
