/** @import { Tool } from "../component.js" */
/** @import { Host, HostContext } from "../hosts/types.js" */
import { reasonOf } from "../ui/notice.js";

/** @typedef {{name: string, readOnly: boolean}} ToolLink */
/** @typedef {{tool: ToolLink, tools: Record<string, ToolLink>}} Tools The view's own tool, and the tools that its spec names. */

/**
 * Finds a tool by its name in the spec, or with no name the view's own tool. If the host has prefixed the name of the
 * view's tool, the other tools get the same prefix.
 * @type {(nameInSpec: string | undefined, known: Tools, host: Host, context: HostContext) => Tool | undefined}
 */
export function toolNamed(nameInSpec, { tool, tools }, { callTool }, context) {
  const target = nameInSpec === undefined ? tool : Object.hasOwn(tools, nameInSpec) && tools[nameInSpec];
  if (!callTool || !target) return undefined;
  const ownName = context.toolInfo?.tool?.name || tool.name;
  const prefix = ownName.endsWith(tool.name) ? ownName.slice(0, -tool.name.length) : "";
  const name = target.name === tool.name ? ownName : prefix + target.name;
  const { readOnly } = target;
  return { readOnly, call: (args, isAside) => callTool(name, args, isAside).catch(readOnly ? undefined : warnOfWrite) };
}

/**
 * A host's error does not say whether the call got as far as the server, as after a timeout it may have. The
 * studio's own errors do say.
 * @param {unknown} error
 * @returns {never}
 */
function warnOfWrite(error) {
  const reason = reasonOf(error);
  if (/may have run|call was not made/.test(reason)) throw error;
  throw new Error(`${reason}\nIf the call reached the server, the tool may have run. Check before you try again.`);
}
