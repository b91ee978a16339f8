/** @import { Tool } from "../component.js" */
/** @import { Notes } from "../fields/groups.js" */
/** @import { Host, HostContext } from "../hosts/types.js" */
import { humanize } from "../format.js";
import { reasonOf } from "../ui/notice.js";

/** @typedef {{name: string, readOnly: boolean, title?: string, inputSchema?: unknown, fieldNotes?: Notes}} ToolLink */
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
  return {
    ...target,
    title: target.title || humanize(target.name),
    call: (args, kind) => callTool(name, args, kind).catch(target.readOnly ? undefined : warnOfWrite),
  };
}

/** The studio's own errors say whether the call got as far as the server. @param {string} message */
export const saysIfItRan = (message) => /may have run|call was not made|nothing was sent/.test(message);

/**
 * A host's error does not say whether the call got as far as the server, as after a timeout it may have.
 * @param {unknown} error
 * @returns {never}
 */
function warnOfWrite(error) {
  const reason = reasonOf(error);
  if (saysIfItRan(reason)) throw error;
  throw new Error(`${reason}\nIf the call reached the server, the tool may have run. Check before you try again.`);
}
