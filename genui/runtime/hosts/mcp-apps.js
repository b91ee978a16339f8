// The view's side of MCP Apps: JSON-RPC over postMessage.

/** @import { Connect, Host, HostContext } from "./types.js" */
import { isRecord } from "../readers/values.js";
import { offerParts } from "./picking.js";
import { onlyOpenable } from "./types.js";

const PROTOCOL_VERSION = "2026-01-26";
const METHOD_NOT_FOUND = -32601;
/** The key of the additions to MCP Apps that only the studio's own host and its endpoint know. */
const STUDIO_KEY = "genui/studio";

/** @type {Map<unknown, {resolve: (result: any) => void, reject: (error: Error) => void}>} */
const pending = new Map();
let lastId = 0;

/** @param {object} message */
const post = (message) => window.parent.postMessage({ jsonrpc: "2.0", ...message }, "*");

/** @type {(method: string, params: object) => Promise<any>} */
const request = (method, params) =>
  new Promise((resolve, reject) => {
    pending.set(++lastId, { resolve, reject });
    post({ id: lastId, method, params });
  });

/** @type {(method: string, params: object) => Promise<void>} */
async function ask(method, params) {
  if ((await request(method, params)).isError) throw new Error("The host declined.");
}

/** @type {Connect} */
export async function connect(listener) {
  /** @type {HostContext} */
  let context = {};
  /** @param {HostContext} changes */
  const changeContext = (changes) => listener.onContext((context = { ...context, ...changes }));
  /** @param {unknown} args */
  const asArguments = (args) => (isRecord(args) ? args : {});

  /** @type {Record<string, (params: any) => void>} */
  const notifications = {
    "ui/notifications/tool-input-partial": (params) => listener.onPartialInput(asArguments(params.arguments)),
    "ui/notifications/tool-input": (params) => listener.onInput(asArguments(params.arguments)),
    "ui/notifications/tool-result": listener.onResult,
    "ui/notifications/tool-cancelled": (params) => listener.onCancel(params.reason),
    "ui/notifications/host-context-changed": changeContext,
    [`${STUDIO_KEY}/parts`]: (parts) =>
      offerParts(parts, (selector) => post({ method: `${STUDIO_KEY}/part-clicked`, params: { selector } })),
  };

  window.addEventListener("message", ({ source, data }) => {
    if (source !== window.parent || data?.jsonrpc !== "2.0") return;
    const { id, method, params, result, error } = data;
    if (typeof method !== "string") {
      if (error) pending.get(id)?.reject(new Error(error.message || "The host gave no reason."));
      else pending.get(id)?.resolve(result ?? {});
      pending.delete(id);
    } else if (id === undefined) notifications[method]?.(params ?? {});
    else if (method === "ping" || method === "ui/resource-teardown") post({ id, result: {} });
    else post({ id, error: { code: METHOD_NOT_FOUND, message: "Method not found" } });
  });

  const { hostCapabilities, hostContext } = await request("ui/initialize", {
    protocolVersion: PROTOCOL_VERSION,
    appInfo: { name: "genui-view", version: "1" },
    appCapabilities: { availableDisplayModes: ["inline", "fullscreen"] },
  });
  post({ method: "ui/notifications/initialized", params: {} });
  listener.onReady({ ...hostWith(hostCapabilities ?? {}, changeContext), savedState: hostContext?.viewState });
  changeContext(hostContext);
}

/**
 * @param {Record<string, any>} can
 * @param {(changes: HostContext) => void} changeContext
 * @returns {Host}
 */
function hostWith(can, changeContext) {
  /** @param {string} text */
  const asContent = (text) => [{ type: "text", text }];
  /** @param {string} text */
  const tryMessage = (text) => ask("ui/message", { role: "user", content: asContent(text) });
  const studio = can.experimental?.[STUDIO_KEY];
  /** @type {Host["callTool"]} */
  const callTool = (name, args, kind = {}) => {
    const { purpose } = kind;
    const told = studio ? kind : purpose && purpose !== "run" && { purpose };
    return request("tools/call", { name, arguments: args, ...(told && { _meta: { [STUDIO_KEY]: told } }) });
  };
  return {
    callTool: can.serverTools && callTool,
    hasOwnExit: studio?.hasOwnExit,
    isIdle: studio?.isIdle,
    openLink: can.openLinks && onlyOpenable((url) => ask("ui/open-link", { url })),
    sendMessage: can.message && tryMessage,
    tryMessage,
    log: (level, data) => post({ method: "notifications/message", params: { level, data } }),
    tellModel: can.updateModelContext && ((text) => ask("ui/update-model-context", { content: asContent(text) })),
    download:
      can.downloadFile &&
      (({ name, ...file }) => {
        const resource = { uri: `file:///${encodeURIComponent(name)}`, ...file };
        return ask("ui/download-file", { contents: [{ type: "resource", resource }] });
      }),
    stateStore:
      can.viewState && !can.viewState.readOnly
        ? { maxBytes: can.viewState.maxBytes, save: (state) => request("ui/set-view-state", { state }) }
        : undefined,
    async requestDisplayMode(mode) {
      changeContext({ displayMode: (await request("ui/request-display-mode", { mode })).mode });
    },
    // Some hosts apply a reported width to the frame, which would then never follow the window.
    reportHeight: (height) => post({ method: "ui/notifications/size-changed", params: { height } }),
  };
}
