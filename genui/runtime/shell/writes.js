// Sees to it that a write happens once, and that the chat's model hears of it.

/** @import { Tool } from "../component.js" */
/** @import { Host } from "../hosts/types.js" */
/** @import { ToolResult } from "../readers/types.js" */
import { shorten } from "../format.js";
import { readResult } from "../readers/index.js";
import { toJson } from "../readers/values.js";
import { withoutSecrets } from "../ui/call.js";

const MAX_WRITES_TOLD = 20;
const MAX_ARGUMENTS_TOLD = 500;
const INTRODUCTION = "The user ran these tools from the view, so earlier results may be out of date:";

/** @param {ToolResult} result */
function outcomeOf(result) {
  if (result.isUnanswered) return "was handed to the chat";
  return readResult(result).status === "error" ? "reported an error" : "succeeded";
}

/** @param {Host} host Each text for its model replaces the one before, so each says everything. */
export function trackWrites({ tellModel, notify }) {
  /** @type {Map<string, Promise<ToolResult>>} */
  const unanswered = new Map();
  /** @type {string[]} */
  const lines = [];
  let shared = "";

  const tell = async () =>
    tellModel?.([shared, lines.length && INTRODUCTION, ...lines.slice(-MAX_WRITES_TOLD)].filter(Boolean).join("\n"));

  return {
    /** Takes the place of the host's own, so that an action's context does not erase the writes. */
    tellModel: tellModel && ((/** @type {string} */ text) => ((shared = text), tell())),

    /** @type {(tool: Tool) => Tool["call"]} */
    guard: (tool) => (args, kind) => {
      const key = toJson([tool.name, args]);
      const earlier = unanswered.get(key);
      if (earlier) return earlier;
      const call = tool.call(args, kind);
      unanswered.set(key, call);
      call
        .finally(() => unanswered.delete(key))
        .then(outcomeOf, () => "got no answer, and may have run")
        .then((outcome) => {
          lines.push(`- ${tool.name} ${shorten(toJson(withoutSecrets(tool, args)), MAX_ARGUMENTS_TOLD)} ${outcome}.`);
          notify?.(`${INTRODUCTION}\n${lines.at(-1)}`);
          return tell();
        })
        // The person has seen the outcome, so a host that refuses the context is no failure of the write.
        .catch(() => {});
      return call;
    },
  };
}
