// Says in words which tool a call runs, and with what. Nothing is left out, since the person is asked to agree to it.

/** @import { Child } from "../dom.js" */
import { h } from "../dom.js";
import { argumentsOf } from "../form/schema.js";
import { humanize } from "../format.js";
import { isRecord, isScalar, toJson } from "../readers/values.js";
import { wholeText } from "./text.js";
import "./call.css";

/** @typedef {{title: string, readOnly: boolean, inputSchema?: unknown}} Described */

/** Past these limits, JSON is easier to read than nested lists. */
const MAX_DEPTH = 3;
const MAX_MEMBERS = 40;
const MASK = "••••••";

/**
 * The arguments, without those that their schema marks as passwords.
 * @type {(tool: Pick<Described, "inputSchema">, args: Record<string, unknown>) => Record<string, unknown>}
 */
export function withoutSecrets({ inputSchema }, args) {
  const { properties } = argumentsOf(inputSchema);
  /** @param {string} name */
  const isSecret = (name) => /"format":"password"|"writeOnly":true/.test(toJson(properties[name]));
  return Object.fromEntries(Object.entries(args).map(([name, value]) => [name, isSecret(name) ? MASK : value]));
}

/** @type {(value: any, depth: number) => Child} */
function drawValue(value, depth) {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (value === null) return h("i", {}, "none");
  const members = isScalar(value) ? undefined : Object.entries(value);
  if (members?.length === 0 || (!members && !String(value).trim())) return h("i", {}, "empty");
  if (!members) return h("bdi", {}, String(value));
  if (depth > MAX_DEPTH || members.length > MAX_MEMBERS) return wholeText(toJson(value, 2));
  if (!isRecord(value))
    return h(
      "ul",
      {},
      members.map(([, item]) => h("li", {}, drawValue(item, depth + 1))),
    );
  return h(
    "dl",
    {},
    members.flatMap(([name, member]) => [
      h("dt", { title: name }, humanize(name) || name),
      h("dd", {}, drawValue(member, depth + 1)),
    ]),
  );
}

/**
 * @param {Described} tool
 * @param {Record<string, unknown>} args
 * @param {{isNamed?: boolean}} [options] With `isNamed`, the question above has already named the tool.
 */
export function describeCall(tool, args, { isNamed } = {}) {
  const effect = tool.readOnly ? "only reads" : "may change data";
  const hasArguments = Object.keys(args).length > 0;
  return h(
    "div",
    { class: "call" },
    h("p", {}, isNamed ? `It ${effect}.` : `This runs “${tool.title}”, which ${effect}.`),
    hasArguments && drawValue(withoutSecrets(tool, args), 0),
  );
}
