// Translates between a widget that speaks MCP-UI and a parent that speaks MCP Apps.

/** @import { Config } from "./index.js" */
import { isOpenable } from "../../hosts/types.js";
import { LOGGER, PROTOCOL_VERSION } from "../messages.js";
import { followHeight } from "./height.js";
import { openChannel } from "./rpc.js";

/** @param {unknown} text */
const say = (text) => ({ role: "user", content: [{ type: "text", text: String(text ?? "") }] });

/** @type {Record<string, (payload: any) => [method: string, params: object]>} */
const REQUESTS = {
  tool: ({ toolName, params }) => ["tools/call", { name: toolName, arguments: params ?? {} }],
  prompt: ({ prompt }) => ["ui/message", say(prompt)],
  intent: ({ intent, params }) => ["ui/message", say(`Intent: ${intent}. Parameters: ${JSON.stringify(params ?? {})}`)],
  link: ({ url }) => ["ui/open-link", { url }],
};
const MCP_UI = /^(?:tool|prompt|intent|link|notify|ui-.+)$/;

/**
 * This state survives an uninstall, since a host does not send it again.
 * @type {Record<string, unknown>}
 */
const renderData = {};

/** @param {any} [context] */
function takeContext({ theme, locale, displayMode, containerDimensions: size } = {}) {
  const values = { theme, locale, displayMode, maxHeight: size?.maxHeight ?? size?.height };
  for (const [name, value] of Object.entries(values)) if (value !== undefined) renderData[name] = value;
}

/** @param {Config} config */
export function install(config) {
  const stop = new AbortController();
  const { signal } = stop;
  const host = openChannel(config, signal, onHostMessage);
  const height = followHeight((height) => notify("ui/notifications/size-changed", { height }), signal);
  let isConnecting = false;
  let hasSettled = false;
  /** @type {(outcome: Promise<void>) => void} */
  let begin = () => {};
  /** @type {Promise<void>} */
  const connected = new Promise((resolve) => (begin = resolve));
  connected.catch((error) => signal.aborted || console.error(`${LOGGER}: ${error.message}`));

  // The parent has another origin, so its postMessage cannot be replaced, but `window.parent` itself can.
  const original = Object.getOwnPropertyDescriptor(window, "parent");
  const parent = { postMessage: onWidgetMessage };
  Object.defineProperty(window, "parent", { value: parent, configurable: true, writable: true });

  /** @type {(type: string, payload?: object, messageId?: unknown) => void} */
  function tell(type, payload = {}, messageId) {
    const data = structuredClone({ type, ...(messageId !== undefined && { messageId }), payload });
    const event = Object.defineProperty(new MessageEvent("message", { data }), "source", { value: parent });
    // Like a real message, this one arrives after the code that caused it has finished.
    queueMicrotask(() => window.dispatchEvent(event));
  }

  /** @param {unknown} [messageId] */
  const tellRenderData = (messageId) => tell("ui-lifecycle-iframe-render-data", { renderData }, messageId);

  /** @type {(method: string, params: object) => Promise<void>} */
  const notify = (method, params) =>
    connected.then(
      () => host.notify(method, params),
      () => {},
    );

  async function shakeHands() {
    try {
      const { hostContext } = await host.request("ui/initialize", {
        protocolVersion: PROTOCOL_VERSION,
        appInfo: { name: LOGGER, version: "1" },
        appCapabilities: {},
      });
      Object.assign(renderData, hostContext?.["genui/renderData"]);
      takeContext(hostContext);
      host.notify("ui/notifications/initialized", {});
      height.start();
    } finally {
      // Even without a host, the widget can draw what it has.
      hasSettled = true;
      if (!signal.aborted) {
        tell("ui-lifecycle-iframe-ready");
        tellRenderData();
      }
    }
  }

  /** @type {(method: string, params: any) => void} */
  function onHostMessage(method, params) {
    const name = method.replace(/^ui\/(?:notifications\/)?/, "");
    if (name === "tool-cancelled") return tell("ui-lifecycle-tool-cancelled", { reason: params.reason });
    if (name === "resource-teardown") return tell("ui-lifecycle-teardown", { reason: params.reason });
    if (name === "tool-input" || name === "tool-input-partial") renderData.toolInput = params.arguments;
    else if (name === "tool-result") renderData.toolOutput = params;
    else if (name === "host-context-changed") takeContext(params);
    else return;
    if (hasSettled) tellRenderData();
  }

  /** @type {(message: any, ...rest: any[]) => void} */
  function onWidgetMessage(message, ...rest) {
    const type = message?.type;
    if (signal.aborted || !MCP_UI.test(type)) return host.pass(message, rest);
    const { messageId, payload } = structuredClone(message);
    if (type === "ui-size-change") height.set(Number(payload?.height));
    else if (type === "ui-lifecycle-iframe-ready" || type === "ui-request-render-data") {
      const answer = () => tellRenderData(messageId);
      if (hasSettled || messageId !== undefined) connected.then(answer, answer);
    } else {
      /** @type {(type: string, outcome?: object) => void} */
      const reply = (type, outcome) =>
        void (messageId === undefined || tell(type, { messageId, ...outcome }, messageId));
      reply("ui-message-received");
      act(type, payload ?? {}).then(
        (response) => reply("ui-message-response", { response }),
        (error) => reply("ui-message-response", { error: error.message }),
      );
    }
  }

  /** @type {(type: string, payload: any) => Promise<unknown>} */
  async function act(type, payload) {
    if (type === "notify")
      return notify("notifications/message", { level: "info", data: payload.message ?? "" }).then(() => ({}));
    const request = REQUESTS[type]?.(payload);
    if (!request) throw new Error(`MCP Apps has nothing like “${type}”.`);
    if (type === "link" && !isOpenable(payload.url)) throw new Error("This is not a web link.");
    await connected;
    const result = await host.request(...request);
    if (result.isError && type !== "tool") throw new Error("The host declined.");
    return result;
  }

  /** @param {SecurityPolicyViolationEvent} event */
  function onBlocked({ blockedURI, effectiveDirective }) {
    const [origin] = /^(?:https?|wss?):\/\/[^/]+/.exec(blockedURI) ?? [];
    const data = /^(?:script|style|img|font|media)/.test(effectiveDirective)
      ? `This widget could not load from ${origin}. That domain must be declared for it, and allowed by the host.`
      : `This widget could not reach ${origin}. A widget gets its data from tools.`;
    if (origin) notify("notifications/message", { level: "warning", logger: LOGGER, data });
  }

  /** @param {MouseEvent} event In a sandbox, a link would do nothing, or put an error page in the widget's place. */
  function onClick(event) {
    const link = /** @type {Element} */ (event.target).closest?.("a[href], area[href]");
    const url = link?.getAttribute("href") ?? "";
    if (!link || event.defaultPrevented || /^javascript:/i.test(url)) return;
    event.preventDefault();
    if (url[0] === "#") document.getElementById(url.slice(1))?.scrollIntoView();
    else onWidgetMessage({ type: "link", payload: { url } });
  }

  window.addEventListener("securitypolicyviolation", onBlocked, { signal });
  window.addEventListener("click", onClick, { signal });

  return {
    connect() {
      if (!isConnecting && !signal.aborted) begin(shakeHands());
      isConnecting = true;
    },

    uninstall() {
      stop.abort(new Error("The adapter was uninstalled."));
      if (!isConnecting) begin(Promise.reject(signal.reason));
      if (original) Object.defineProperty(window, "parent", original);
    },
  };
}
