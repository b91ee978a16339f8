// Reads from a spec which components depend on state, and which need no data.

/** @import { SpecNode } from "../component.js" */
import { placeholdersIn } from "../component.js";
import { coverageOf } from "../registry.js";
import { asReference, stateNamedBy } from "./current.js";
import { usesField } from "./values.js";

/** These hold other components, which have dependencies of their own. */
const NESTED = ["children", "tabs", "detail", "show"];
/** These are never filled in. What `auto` puts in a "$source" is a whole result. */
const LITERAL = ["html", "css", "script", "native", "$source", "$otherwise"];

/** @type {(value: any) => string[]} */
export function statesIn(value) {
  if (typeof value === "string") return placeholdersIn(value).flatMap((each) => stateNamedBy(each) ?? []);
  if (typeof value !== "object" || value === null) return [];
  const name = asReference(value)?.$state;
  const tested = [value.when, value.where].flat().flatMap((condition) => condition?.state ?? []);
  return name ? [name] : [...tested, ...Object.values(value).flatMap(statesIn)];
}

/**
 * The states for whose every change a component must be drawn anew.
 * @param {SpecNode} node
 */
export function statesUsedBy(node) {
  if (coverageOf(node.type).followsState) return statesIn({ when: node.when });
  const own = Object.entries(node).filter(([name]) => !NESTED.includes(name) && !LITERAL.includes(name));
  return statesIn(Object.fromEntries(own));
}

/**
 * The controls, queries and forms of a spec that work without its data. They stay when a result is empty or an error,
 * or else a choice that finds nothing could not be undone. A query that waits for a click on a tab or a fold does not.
 * @type {(node: SpecNode, isHidden?: boolean) => SpecNode[]}
 */
export function partsWithoutData(node, isHidden) {
  if (isHidden && node.type === "query") return [];
  if ([node.when ?? []].flat().some(({ field }) => field)) return [];
  if (coverageOf(node.type).showsNoData) return usesField([node.title, node.label, node.arguments]) ? [] : [node];
  /** @type {SpecNode[]} */
  const groups = node.type === "cards" ? [] : (node.tabs ?? [node]);
  const children = groups.flatMap((group, index) =>
    (group.children ?? []).flatMap((/** @type {SpecNode} */ child) =>
      partsWithoutData(child, isHidden || index > 0 || node.collapsed),
    ),
  );
  const type = node.type === "grid" ? node.type : "stack";
  return children.length ? [{ type, direction: node.direction, when: node.when, children }] : [];
}

/**
 * Every component and action of a spec, with its JSON pointer.
 * @type {(node: SpecNode, pointer: string) => [SpecNode, string][]}
 */
export const partsOf = (node, pointer) => [
  [node, pointer],
  ...[...NESTED, "actions"].flatMap((name) =>
    Array.isArray(node[name])
      ? node[name].flatMap((child, index) => partsOf(child, `${pointer}/${name}/${index}`))
      : node[name]
        ? partsOf(node[name], `${pointer}/${name}`)
        : [],
  ),
];
