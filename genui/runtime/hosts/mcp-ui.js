// The view's side of MCP-UI: actions over postMessage, and the call that it shows as render data.

/** @import { ToolResult } from "../readers/types.js" */
/** @import { Connect } from "./types.js" */
import { isRecord, toJson, toText } from "../readers/values.js";
import { onlyOpenable } from "./types.js";

// Older hosts carry out an action without acknowledging it.
const ACKNOWLEDGEMENT_MS = 10_000;
const NO_ANSWER = "The call went to the chat, which did not return its result to this view.";

/** @type {Map<unknown, {resolve: (response?: unknown) => void, reject: (error: Error) => void, timer: number}>} */
const pending = new Map();
let lastId = 0;

/** @type {(type: string, payload?: object, messageId?: string) => void} */
const post = (type, payload, messageId) => window.parent.postMessage({ type, payload, messageId }, "*");

/** @type {(type: string, payload: object) => Promise<unknown>} */
const act = (type, payload) =>
  new Promise((resolve, reject) => {
    const messageId = `genui-${++lastId}`;
    pending.set(messageId, { resolve, reject, timer: window.setTimeout(resolve, ACKNOWLEDGEMENT_MS) });
    post(type, payload, messageId);
  });

/**
 * A response is whatever the host's handler returned.
 * @type {(response: any) => ToolResult}
 */
function asResult(response) {
  const result = [response, response?.result].find((each) => Array.isArray(each?.content) || each?.structuredContent);
  return result ?? { content: [{ type: "text", text: NO_ANSWER }], isUnanswered: true };
}

/** @type {Connect} */
export async function connect(listener) {
  let shown = "";
  window.addEventListener("message", ({ source, data }) => {
    if (source !== window.parent || !isRecord(data)) return;
    const { type, payload, messageId } = /** @type {any} */ (data);
    const waiting = pending.get(messageId);
    clearTimeout(waiting?.timer);
    if (type === "ui-message-response") {
      pending.delete(messageId);
      if (payload?.error) waiting?.reject(new Error(payload.error.message || toText(payload.error)));
      else waiting?.resolve(payload?.response);
    } else if (type === "ui-lifecycle-iframe-render-data" && isRecord(payload?.renderData)) {
      const { toolInput, toolOutput, theme, locale, displayMode, maxHeight } = payload.renderData;
      listener.onContext({ theme, locale, displayMode, containerDimensions: { maxHeight } });
      // The host resends render data on load and on a theme change, which must not undo a later run.
      if (shown === (shown = toJson([toolInput, toolOutput]))) return;
      if (isRecord(toolInput)) listener.onInput(toolInput);
      if (isRecord(toolOutput))
        listener.onResult("content" in toolOutput ? toolOutput : { structuredContent: toolOutput });
    }
  });
  listener.onReady({
    callTool: async (toolName, params) => asResult(await act("tool", { toolName, params })),
    openLink: onlyOpenable((url) => act("link", { url })),
    sendMessage: (prompt) => act("prompt", { prompt }),
    notify: (message) => post("notify", { message }),
    log: (_, data) => post("notify", { message: toText(/** @type {string} */ (data)) }),
    reportHeight: (height) => post("ui-size-change", { height }),
  });
  post("ui-lifecycle-iframe-ready");
}
