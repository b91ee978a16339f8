// The page's side of AG-UI.
import { byId } from "./dom.js";

/**
 * @typedef {object} Tool
 * @property {{name: string, title?: string, description?: string, annotations?: {title?: string}}} definition
 * @property {string} server
 * @property {string | null} url Of its workbench.
 * @property {string | null} viewUri
 * @property {boolean} isReadOnly
 * @property {boolean} isForModel
 * @property {boolean} isBuilder
 */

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
export async function askEndpoint(method, params, owner) {
  const forwardedProps = { __proxiedMCPRequest: { method, params, serverId: owner } };
  for await (const { type, result, message } of await startRun({}, { forwardedProps })) {
    if (type === "RUN_ERROR") throw new Error(message);
    if (type !== "RUN_FINISHED") continue;
    if (typeof result.error === "string" && !result.content) throw new Error(result.error);
    return result;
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
