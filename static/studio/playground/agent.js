// The page's side of AG-UI.
import { byId } from "./dom.js";

/**
 * @typedef {object} Tool
 * @property {string | null} id It stays the same when the tool is renamed. The studio's own tools have none.
 * @property {{name: string, title?: string, description?: string, annotations?: {title?: string}}} definition
 * @property {string[]} formerNames
 * @property {string[]} fixedArguments The names of the arguments that the endpoint sets.
 * @property {string[]} withheldArguments The names of the fixed and the hidden arguments.
 * @property {string} server
 * @property {string | null} url Of its workbench.
 * @property {string | null} viewUri
 * @property {boolean} isReadOnly
 * @property {boolean} isTrusted Whether its server is.
 * @property {boolean} isForModel
 * @property {boolean} isBuilder
 * @property {boolean} isApp Whether it only opens an app, so that its result has no data.
 */

/** @import { Rerun } from "./events.js" */

const RERUN_EVENT = "genui.rerun";
const { agentUrl, thread } = byId("playground").dataset;

/** A random id. `randomUUID` would need HTTPS. */
export const newKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {Tool} tool */
export const titleOf = ({ definition }) => String(definition.title || definition.annotations?.title || definition.name);

/**
 * @param {object} options What the studio's own page may ask for.
 * @param {{forwardedProps?: object, [field: string]: unknown}} input
 * @returns {Promise<AsyncGenerator<any>>} The run's events. Rejects with a message for the user if no run began.
 */
export async function startRun(options, input) {
  const playground = { drafts: byId("drafts").checked, ...options };
  const forwardedProps = { playground, ...input.forwardedProps };
  const response = await fetch(agentUrl, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ threadId: thread, runId: newKey(), messages: [], ...input, forwardedProps }),
  }).catch(() => {
    throw new Error("The studio cannot be reached.");
  });
  if (response.ok && response.body) return eventsIn(response.body);
  if (response.status === 401) throw new Error("You are signed out. Sign in again in another tab, then try again.");
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.error ?? `The studio answered with HTTP ${response.status}.`);
}

/**
 * An MCP request to the endpoint.
 * @param {string} method @param {object} params @param {string} [owner] The tool whose view asks.
 */
export const askEndpoint = async (method, params, owner) =>
  (await relay({}, { method, params, serverId: owner })).result;

/**
 * Runs a call's tool again for the call's view, and has the studio store the result in the thread.
 * @param {string} turn @param {string} callId @param {string} name @param {object} args
 * @returns {Promise<{result: any, stored?: Omit<Rerun, "result">}>}
 */
export const rerunCall = (turn, callId, name, args) =>
  relay({ turn, rerunOf: callId }, { method: "tools/call", params: { name, arguments: args }, serverId: name });

/** @param {object} options @param {object} request */
async function relay(options, request) {
  let stored;
  for await (const event of await startRun(options, { forwardedProps: { __proxiedMCPRequest: request } })) {
    if (event.type === "RUN_ERROR") throw new Error(event.message);
    if (event.name === RERUN_EVENT) stored = event.value;
    if (event.type !== "RUN_FINISHED") continue;
    const { result } = event;
    if (typeof result.error === "string" && !result.content) throw new Error(result.error);
    return { result, stored };
  }
  throw new Error("The connection to the studio broke before the answer came.");
}

/** The events end without an error if the connection breaks. @param {ReadableStream<any>} body */
async function* eventsIn(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (;;) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (value === undefined) return;
    const lines = value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const line of lines) if (line.startsWith("data:")) yield JSON.parse(line.slice("data:".length));
  }
}
