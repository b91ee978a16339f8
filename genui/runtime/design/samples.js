// Turns `auto`'s choice into components that a stored spec can hold, for the designer and the edits.

/** @import { SpecNode } from "../component.js" */
/** @import { Fields, Value } from "../readers/types.js" */
import { standInFor } from "../fields/groups.js";
import { columnsOf, isRows, resolvePointer, toRecord } from "../readers/values.js";
import { auto } from "./auto.js";

/**
 * The components that `auto` stands for, as far as they hold for every sample.
 * @param {Fields[] | Fields[][]} samples Records, or lists of rows.
 * @returns {SpecNode[]} None if `auto` rearranges the data in a way that no stored spec can.
 */
export function autoForSamples(samples) {
  const figures = new Set(samples.map((sample) => componentsFor(sample, true).find(isFigure)?.type)).size === 1;
  const nodes = componentsFor(isRows(samples) ? merged(samples) : longest(samples), figures);
  if (nodes.some((node) => node.$source)) return [];
  /** @type {(node: SpecNode) => boolean} */
  const isInEverySample = ({ from = "", children = [] }) =>
    samples.every((sample) => resolvePointer(sample, from) != null) && children.every(isInEverySample);
  return nodes.filter(isInEverySample).map((node) => ({ ...node, $otherwise: undefined }));
}

/** @type {(data: Value, figures: boolean) => SpecNode[]} */
const componentsFor = (data, figures) => auto({ data, parts: [] }, { figures, storable: true }).children;

/** @param {SpecNode} node */
const isFigure = ({ type }) => type === "chart" || type === "map";

/** @param {Fields[][]} tables */
const longest = (tables) => tables.reduce((a, b) => (b.length > a.length ? b : a));

/**
 * One record with every member of any, each with its fullest value.
 * @param {Fields[]} records
 */
function merged(records) {
  /** @param {Value} value */
  const sizeOf = (value) =>
    value === null ? -1 : typeof value === "string" ? value.length : Object.keys(value).length;
  /** @param {string} key */
  const fullest = (key) =>
    records
      .map((record) => (Object.hasOwn(record, key) ? record[key] : null))
      .reduce((a, b) => (sizeOf(b) > sizeOf(a) ? b : a));
  return standInFor([toRecord(columnsOf(records).map((key) => [key, fullest(key)]))], records)[0];
}
