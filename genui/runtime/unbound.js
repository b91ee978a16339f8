// Works out from a spec which parts of a result none of its components shows.

/** @import { Source, SpecNode } from "./component.js" */
/** @import { Part, Value } from "./readers/types.js" */
import { fieldsIn } from "./component.js";
import { asColumnSpec } from "./fields/describe.js";
import { entriesOf, isRecord, stepsOf, toRecord } from "./readers/values.js";
import { coverageOf } from "./registry.js";

/** @typedef {string[]} Path */

const TEMPLATES = ["title", "subtitle", "badge", "image", "text", "url"];

/**
 * @param {SpecNode} root
 * @param {Source} reading
 * @param {string[]} [used] Fields that the view has put to another use, and that are not worth showing.
 * @returns {Part[]} The main data comes with only its unbound members.
 */
export function unboundParts(root, { data, parts }, used = []) {
  /** @type {Path[]} */
  const paths = used.map(pathOf);
  /** @type {Set<Part>} */
  const taken = new Set();

  /** @type {(node: SpecNode, outer: Path) => void} */
  function visit(node, outer) {
    const path = node.from ? [...outer, ...pathOf(node.from)] : outer;
    const own = path.length ? [] : (coverageOf(node.type).takesParts?.(parts) ?? []);
    for (const part of own) taken.add(part);
    if (!own.length) for (const inner of pathsShownBy(node)) paths.push([...path, ...inner]);
    for (const { children = [] } of node.tabs ?? [node]) for (const child of children) visit(child, path);
  }
  visit(root, []);

  const rest = without(data, paths);
  return parts.flatMap((part) => {
    if (taken.has(part)) return [];
    if (part.kind === "data" && part.value === data) return rest === undefined ? [] : { ...part, value: rest };
    const hasData = parts.some(({ kind }) => kind === "data");
    const isData = part.kind === "log" ? part.entries === data : "text" in part && typeof data === "string" && !hasData;
    return isData && rest === undefined ? [] : part;
  });
}

/** @param {string} field A key or a JSON pointer. */
const pathOf = (field) => (field[0] === "/" ? stepsOf(field) : [field]);

/**
 * The paths of the fields that a component shows. A chart or a total uses rows, but does not show them.
 * @param {SpecNode} node
 * @returns {Path[]}
 */
function pathsShownBy(node) {
  if (coverageOf(node.type).showsNoData) return [];
  if (coverageOf(node.type).showsEveryField?.(node)) return [[]];
  /** @type {string[]} */
  const fields = (node.fields ?? []).map((/** @type {string} */ column) => asColumnSpec(column).field);
  if (node.field && !node.aggregate) fields.push(node.field);
  return [...fields, ...TEMPLATES.flatMap((name) => fieldsIn(node[name]))].map(pathOf);
}

/**
 * What is left of a value, if anything. A list stays whole, since half a row would not say what it belongs to.
 * @param {Value} value
 * @param {Path[]} paths
 * @returns {Value | undefined}
 */
function without(value, paths) {
  if (paths.some((path) => !path.length)) return undefined;
  if (!paths.length) return value;
  /** @param {string} key */
  const within = (key) => paths.flatMap(([step, ...deeper]) => (step === key ? [deeper] : []));
  if (Array.isArray(value)) {
    return value.some((item, index) => without(item, [...paths, ...within(`${index}`)]) !== undefined)
      ? value
      : undefined;
  }
  if (!isRecord(value)) return value;
  /** @type {[string, Value][]} */
  const left = [];
  for (const [key, member] of entriesOf(value)) {
    const rest = without(member, within(key));
    if (rest !== undefined) left.push([key, rest]);
  }
  return left.length ? toRecord(left) : undefined;
}
