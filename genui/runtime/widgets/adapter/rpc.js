// The adapter's JSON-RPC with the real parent, which the widget never sees.

/** @import { Config } from "./index.js" */
import { METHOD_NOT_FOUND } from "../messages.js";

let lastId = 0;

/**
 * @param {Config} config
 * @param {AbortSignal} signal Closes it, and fails what is unanswered.
 * @param {(method: string, params: any) => void} onMessage
 */
export function openChannel(config, signal, onMessage) {
  const { parent } = window;
  /** @type {Map<unknown, (error?: Error, result?: any) => void>} */
  const pending = new Map();
  // Our own view asks the browser whether a gesture is behind a request. Other hosts may wrap postMessage.
  const options = /** @type {any} */ (config.isInView ? { targetOrigin: "*", includeUserActivation: true } : "*");
  /** @param {object} message */
  const post = (message) => void (signal.aborted || parent.postMessage({ jsonrpc: "2.0", ...message }, options));

  /** @param {MessageEvent} event */
  function receive(event) {
    if (event.source !== parent || event.data?.jsonrpc !== "2.0") return;
    event.stopImmediatePropagation();
    const { id, method, params, result, error } = event.data;
    if (typeof method !== "string") return pending.get(id)?.(error && new Error(error.message), result ?? {});
    onMessage(method, params ?? {});
    if (id === undefined) return;
    // The widget hears of a teardown before the host may act on the answer.
    if (method === "ping" || method === "ui/resource-teardown") queueMicrotask(() => post({ id, result: {} }));
    else post({ id, error: METHOD_NOT_FOUND });
  }

  window.addEventListener("message", receive, { signal, capture: true });
  signal.addEventListener("abort", () => pending.forEach((settle) => settle(signal.reason)));

  return {
    /** @type {(method: string, params: object) => void} */
    notify: (method, params) => post({ method, params }),

    /** @type {(message: unknown, rest: any[]) => void} What is not MCP-UI goes on as it is. */
    pass: (message, rest) => parent.postMessage(message, ...rest),

    /** @type {(method: string, params: object) => Promise<any>} */
    request: (method, params) =>
      new Promise((resolve, reject) => {
        signal.throwIfAborted();
        const id = `adapter-${++lastId}`;
        const timer = setTimeout(() => {
          pending.get(id)?.(new Error(`Timeout: the host did not answer within ${config.timeout / 1000} s.`));
          if (method !== "ui/initialize") post({ method: "notifications/cancelled", params: { requestId: id } });
        }, config.timeout);
        pending.set(id, (error, result) => {
          clearTimeout(timer);
          pending.delete(id);
          if (error) reject(error);
          else resolve(result);
        });
        post({ id, method, params });
      }),
  };
}
