// An outline cannot change once it is sent. So whatever would load or change something is a button that calls a tool,
// and the state that the answer needs goes along with that call.

/** @import { SpecNode } from "../component.js" */
/** @import { ToolResult, Value } from "../readers/types.js" */
/** @import { ToolLink } from "../shell/tools.js" */
/** @import { More } from "../state/pages.js" */
/** @import { Effect, Environment, Piece } from "./blocks.js" */
import { argumentsOf } from "../form/schema.js";
import { holds } from "../state/conditions.js";
import { asReference, setState } from "../state/current.js";
import { statesIn } from "../state/dependencies.js";
import { argumentsAfter } from "../state/pages.js";
import { argumentsOfQuery, toSendable, usesField } from "../state/values.js";
import { row } from "./blocks.js";

/** @typedef {Record<string, unknown>} State */

/** Gives the state its first values, and those that differ in this outline. @type {(environment: Environment, changes?: State) => void} */
export const applyState = ({ firstState, state, tool }, changes) =>
  setState({ ...firstState, ...state, ...changes }, Object.keys(argumentsOf(tool.inputSchema).properties));

/** @type {(name: string, environment: Environment) => ToolLink | undefined} */
export const linkTo = (name, { tools }) => (Object.hasOwn(tools, name) ? tools[name] : undefined);

/** @type {(tool: ToolLink, args: State, show: unknown, environment: Environment, changes?: State) => Effect} */
export const callOf = ({ name, readOnly }, args, show, { state }, changes) => ({
  tool: name,
  readOnly,
  arguments: args,
  show,
  state: show ? { ...state, ...changes } : undefined,
});

/**
 * The call that a query would make, if it can make one.
 * @type {(query: SpecNode, data: Value, environment: Environment, changes?: State) => Effect | undefined}
 */
export function callOfQuery(query, data, environment, changes) {
  const tool = linkTo(query.tool, environment);
  if (!tool?.readOnly) return undefined;
  applyState(environment, changes);
  try {
    const args = holds(query.when, data) && argumentsOfQuery(query, data, tool.inputSchema);
    return args ? callOf(tool, args, query.show, environment, changes) : undefined;
  } catch {
    return undefined; // The data lacks a field that the query needs.
  } finally {
    applyState(environment);
  }
}

/**
 * What would run again if these states changed: the view's own tool, or else the only query that takes them.
 * @type {(names: string[], environment: Environment) => {tool: ToolLink, query?: SpecNode} | undefined}
 */
function dependentOf(names, environment) {
  const { tool, input, queries } = environment;
  const own = argumentsOf(tool.inputSchema).properties;
  if (names.some((name) => Object.hasOwn(own, name))) return input && tool.readOnly ? { tool } : undefined;
  const [query, another] = queries.filter((each) => statesIn(each.arguments).some((name) => names.includes(name)));
  const link = query && !another && !usesField(query.arguments) && linkTo(query.tool, environment);
  return link ? { tool: link, query } : undefined;
}

/**
 * The call that shows what a change of state would show, if one call can.
 * @type {(changes: State, environment: Environment) => Effect | undefined}
 */
export function callAfter(changes, environment) {
  const { tool, query } = dependentOf(Object.keys(changes), environment) ?? {};
  if (query || !tool) return query && callOfQuery(query, {}, environment, changes);
  const own = argumentsOf(tool.inputSchema).properties;
  const args = Object.entries(toSendable({ ...environment.input, ...changes })).filter(([name, value]) =>
    Object.hasOwn(changes, name) ? Object.hasOwn(own, name) && value !== null : name !== environment.more?.argument,
  );
  return callOf(tool, Object.fromEntries(args), undefined, environment);
}

/**
 * The one argument that is this state, in the call that a change of the state makes.
 * @type {(state: string, environment: Environment) => {name: string, tool: ToolLink} | undefined}
 */
export function argumentFedBy(state, environment) {
  const { tool, query } = dependentOf([state], environment) ?? {};
  const uses = Object.entries(query?.arguments ?? {}).filter(([, value]) => statesIn(value).includes(state));
  const isPlain = uses.length === 1 && asReference(uses[0][1]);
  const name = !query ? state : isPlain ? uses[0][0] : undefined;
  return tool && name !== undefined ? { name, tool } : undefined;
}

/**
 * The button for the page after a result, if there is one.
 * @type {(page: {tool: ToolLink, args: State, show?: unknown}, result: ToolResult, more: More, environment: Environment) => Piece}
 */
export function nextPageButton({ tool, args, show }, result, more, environment) {
  const next = tool.readOnly && argumentsAfter([{ args, result }], more, argumentsOf(tool.inputSchema).properties);
  return next && row({ kind: "button", label: "Next page", effect: callOf(tool, toSendable(next), show, environment) });
}

/**
 * The queries and forms in a row's detail, which the row offers as buttons, since it cannot be opened.
 * @type {(node: SpecNode | undefined) => SpecNode[]}
 */
export function callsInDetail(node) {
  if (!node || node.type === "cards") return [];
  if (node.type === "query" || node.type === "form") return [{ ...node, $isOnRow: true }];
  const groups = node.tabs ?? [node];
  const children = groups.flatMap((/** @type {SpecNode} */ group) => (group.children ?? []).flatMap(callsInDetail));
  const { from, when, where } = node;
  return children.length ? [{ type: "stack", from, when, where, children }] : [];
}
