// Holds a widget in a frame of its own, and is the MCP Apps host of the adapter inside it. The widget shares that frame
// with the adapter, so every rule is enforced on this side.

/** @import { Host, HostContext } from "../hosts/types.js" */
/** @import { Widget } from "../readers/types.js" */
import { assign, fill, h } from "../dom.js";
import { isRecord } from "../readers/values.js";
import { note, reasonOf } from "../ui/notice.js";
import { LOGGER, METHOD_NOT_FOUND, PROTOCOL_VERSION } from "./messages.js";
import "./frame.css";

/** A taller frame scrolls. */
const MAX_HEIGHT = 4000;
const MAX_WARNINGS = 3;
const MAX_WARNING_LENGTH = 300;

/**
 * @typedef {{kind: "tool", name: string, args: Record<string, unknown>} | {kind: "message" | "link", text: string}} Effect
 */

/**
 * @typedef {object} FrameOptions
 * @property {Host} host
 * @property {HostContext} context
 * @property {string[]} domains Where the widget may load from.
 * @property {number} [timeout] In seconds.
 * @property {(name: string) => import("../component.js").Tool | undefined} findTool
 * @property {(effect: Effect, event: MessageEvent, signal: AbortSignal) => Promise<void>} [admit] Rejects to refuse.
 */

/** @type {(html: string, options: FrameOptions) => string} */
function framePage(html, { domains, timeout = 30 }) {
  // This policy adds to the host's, so the host still decides whether eval and blobs are allowed.
  const from = ["data: blob:", ...domains.filter((each) => /^https:[\w/.:*-]+$/.test(each))].join(" ");
  const content =
    `default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' ${from}; style-src 'unsafe-inline' ${from}; ` +
    `img-src ${from}; media-src ${from}; font-src ${from}; base-uri 'none'; form-action 'none'`;
  const policy = `<meta http-equiv="Content-Security-Policy" content="${content}">`;
  const adapter = document.getElementById("adapter")?.textContent;
  return `<!doctype html>${policy}<script>${adapter}.start({timeout:${timeout * 1000},isInView:true})</script>${html}`;
}

/**
 * @param {Widget} widget
 * @param {FrameOptions} options
 */
export function createWidgetFrame({ html, renderData, height }, options) {
  const title = `${document.querySelector("h1")?.textContent ?? document.title}: widget`;
  const frame = h("iframe", { title, sandbox: "allow-scripts", "aria-busy": true, onload });
  const element = h("div", { class: "stack tight widget" }, frame);
  const stop = new AbortController();
  /** @type {Map<unknown, AbortController>} */
  const unanswered = new Map();
  const warnings = new Set();
  /** What the widget is told when it starts. */
  const known = /** @type {Record<string, unknown>} */ ({ ...renderData });
  let loads = 0;

  function onload() {
    if (++loads === 1) return void assign(frame, { "aria-busy": null });
    stop.abort();
    fill(element, note("This widget tried to open another page, so it was closed."));
  }

  /** @param {object} message */
  const post = (message) => frame.contentWindow?.postMessage({ jsonrpc: "2.0", ...message }, "*");
  /** @type {(name: string, params: object) => void} */
  const notify = (name, params) => post({ method: `ui/notifications/${name}`, params });

  /** @param {string} text */
  function warn(text) {
    if (!warnings.has(text) && warnings.add(text).size <= MAX_WARNINGS) element.append(note(text));
  }

  /** @type {(method: string, params: any) => void} */
  function onNotification(method, { height, level, logger, data, requestId }) {
    if (method === "ui/notifications/size-changed") frame.style.height = `${Math.min(height, MAX_HEIGHT)}px`;
    else if (method === "notifications/cancelled") unanswered.get(requestId)?.abort();
    else if (method === "notifications/message") {
      if (logger === LOGGER) warn(String(data).slice(0, MAX_WARNING_LENGTH));
      options.host.log?.(level === "warning" ? level : "info", data);
    }
  }

  /** @type {(method: string, params: any, event: MessageEvent, signal: AbortSignal) => Promise<object>} */
  async function answer(method, params, event, signal) {
    const { host, context, findTool, admit } = options;
    if (method === "ui/initialize") {
      const hostContext = { ...context, "genui/renderData": known };
      const hostInfo = { name: "genui-view", version: "1" };
      return { protocolVersion: PROTOCOL_VERSION, hostInfo, hostCapabilities: {}, hostContext };
    }
    if (method === "tools/call") {
      const [name, args] = [String(params.name), isRecord(params.arguments) ? params.arguments : {}];
      const tool = findTool(name);
      if (!tool) throw new Error(`“${name}” cannot be called from here.`);
      await admit?.({ kind: "tool", name, args }, event, signal);
      return tool.call(args);
    }
    const isLink = method === "ui/open-link";
    if (!isLink && method !== "ui/message") throw METHOD_NOT_FOUND;
    const send = isLink ? host.openLink : (host.sendMessage ?? host.tryMessage);
    if (!send) throw new Error(`This host cannot ${isLink ? "open links" : "take messages"}.`);
    const text = String(isLink ? params.url : params.content?.[0]?.text);
    await admit?.({ kind: isLink ? "link" : "message", text }, event, signal);
    await send(text);
    return {};
  }

  /** @param {MessageEvent} event */
  function receive(event) {
    if (loads && !frame.isConnected) return stop.abort();
    const { id, method, params } = event.data ?? {};
    if (event.source !== frame.contentWindow || typeof method !== "string") return;
    if (id === undefined) return onNotification(method, params ?? {});
    const request = new AbortController();
    unanswered.set(id, request);
    answer(method, params ?? {}, event, request.signal)
      .then(
        (result) => post({ id, result }),
        (error) => post({ id, error: error === METHOD_NOT_FOUND ? error : { code: -32000, message: reasonOf(error) } }),
      )
      .finally(() => unanswered.delete(id));
  }

  window.addEventListener("message", receive, { signal: stop.signal });
  frame.style.height = height ?? "";
  frame.srcdoc = framePage(html, options);

  return {
    element,
    frame,

    /** @type {(args: Record<string, unknown>, isPartial?: boolean) => void} */
    setInput(args, isPartial) {
      known.toolInput = args;
      notify(isPartial ? "tool-input-partial" : "tool-input", { arguments: args });
    },

    /** @param {object} result */
    setResult(result) {
      known.toolOutput = result;
      notify("tool-result", result);
    },

    /** @param {HostContext} context */
    setContext(context) {
      options.context = context;
      notify("host-context-changed", context);
    },

    /** @param {string} [reason] */
    cancel: (reason) => notify("tool-cancelled", { reason }),
  };
}
