// The functions that Python calls, through the embedded engine in genui/engine.py.

import { findPlaces } from "../components/map/places.js";
import { autoForSamples } from "./design/samples.js";
import { outlineResult } from "./outline/index.js";
import { readResult } from "./readers/index.js";
import { profileRows } from "./readers/profile.js";
import { parseJson, toJson } from "./readers/values.js";

/** @type {Record<string, (...args: any[]) => any>} */
const FUNCTIONS = {
  autoForSamples,
  countPlaces: (data, keys) => findPlaces(data, keys).places.length,
  outlineResult,
  profileRows,
  readResult,
};

/**
 * Arguments and answers cross as JSON text, so that large integers and the order of keys survive.
 * @param {string} name
 * @param {string} argumentsAsJson
 */
export function call(name, argumentsAsJson) {
  const answer = FUNCTIONS[name](.../** @type {any[]} */ (parseJson(argumentsAsJson)));
  // The Python binding cannot take a string that the engine still holds in pieces, and toWellFormed joins them.
  return /** @type {any} */ (toJson(answer)).toWellFormed();
}
