// An MCP Apps host for one view.
import { toast } from "./toast.js";

/** @typedef {{arguments: Record<string, unknown>, result: unknown}} Exchange */
/** @typedef {(name: string, args: Record<string, unknown>) => Promise<unknown>} CallTool */
/** @typedef {(from: "view" | "host", message: any) => void} OnMessage */

const METHOD_NOT_FOUND = -32601;
const INTERNAL_ERROR = -32603;
const dark = matchMedia("(prefers-color-scheme: dark)");
export const systemTheme = () => (dark.matches ? "dark" : "light");

export class ViewHost {
  #frame = document.createElement("iframe");
  #closing = new AbortController();
  #isInitialized = false;
  /** Empty follows the system's. */
  #theme = "";
  #onMessage;
  /** @type {Exchange | undefined} */
  #exchange;
  /** @type {Record<string, (params: any) => unknown>} */
  #handlers;

  /**
   * @param {HTMLElement} stage The element that the view fills.
   * @param {{html: string, sandboxUrl: string, title: string, callTool: CallTool, onMessage?: OnMessage}} options
   */
  constructor(stage, { html, sandboxUrl, title, callTool, onMessage }) {
    this.#onMessage = onMessage;
    this.#handlers = {
      "ui/notifications/sandbox-proxy-ready": () => this.#notify("ui/notifications/sandbox-resource-ready", { html }),
      "ui/initialize": () => this.#introduce(),
      "ui/notifications/initialized": () => {
        this.#isInitialized = true;
        if (this.#exchange) this.show(this.#exchange);
      },
      "ui/notifications/size-changed": ({ height }) => (this.#frame.style.height = `${Number(height)}px`),
      "tools/call": (params) => callTool(String(params.name), params.arguments ?? {}),
      "ui/open-link": ({ url }) => openLink(String(url)),
      "ui/message": ({ content }) => toast(`In a chat, this sends: ${textOf(content)}`),
      "ui/update-model-context": () => {},
      ping: () => {},
    };
    const { signal } = this.#closing;
    addEventListener("message", (event) => event.source === this.#frame.contentWindow && this.#receive(event.data), {
      signal,
    });
    dark.addEventListener("change", () => this.setTheme(this.#theme), { signal });
    this.#frame.title = title;
    this.#frame.sandbox.add("allow-scripts");
    this.#frame.src = sandboxUrl;
    // Starting at the height of the view that it replaces keeps the page from jumping.
    this.#frame.style.height = stage.querySelector("iframe")?.style.height ?? "";
    stage.replaceChildren(this.#frame);
  }

  /** Sends the view a call's arguments and result, as soon as it is ready. @param {Exchange} exchange */
  show(exchange) {
    this.#exchange = exchange;
    if (!this.#isInitialized) return;
    this.#notify("ui/notifications/tool-input", { arguments: exchange.arguments });
    this.#notify("ui/notifications/tool-result", exchange.result);
  }

  /** @param {string} theme */
  setTheme(theme) {
    this.#theme = theme;
    if (this.#isInitialized) this.#notify("ui/notifications/host-context-changed", { theme: theme || systemTheme() });
  }

  close() {
    this.#closing.abort();
  }

  #introduce() {
    const { locale, timeZone } = new Intl.DateTimeFormat().resolvedOptions();
    const styles = { variables: { "--font-sans": getComputedStyle(document.body).fontFamily } };
    return {
      protocolVersion: "2026-01-26",
      hostInfo: { name: "genui-studio", version: "1" },
      hostCapabilities: { serverTools: {}, openLinks: {}, message: { text: {} }, updateModelContext: { text: {} } },
      hostContext: {
        theme: this.#theme || systemTheme(),
        styles,
        displayMode: "inline",
        availableDisplayModes: ["inline"],
        locale,
        timeZone,
      },
    };
  }

  /** @param {any} message */
  async #receive(message) {
    const { id, method, params = {} } = message ?? {};
    if (typeof method !== "string") return;
    this.#onMessage?.("view", message);
    let reply;
    try {
      reply = Object.hasOwn(this.#handlers, method)
        ? { result: (await this.#handlers[method](params)) ?? {} }
        : { error: { code: METHOD_NOT_FOUND, message: `The studio does not support ${method}.` } };
    } catch (error) {
      reply = { error: { code: INTERNAL_ERROR, message: /** @type {Error} */ (error).message } };
    }
    if (id !== undefined) this.#post({ id, ...reply });
  }

  /** @param {string} method @param {unknown} params */
  #notify(method, params) {
    this.#post({ method, params });
  }

  /** @param {object} message */
  #post(message) {
    this.#onMessage?.("host", message);
    this.#frame.contentWindow?.postMessage({ jsonrpc: "2.0", ...message }, "*"); // An opaque origin has no name.
  }
}

/** @param {string} url */
function openLink(url) {
  if (!/^(https?:\/\/|mailto:)/i.test(url)) return { isError: true };
  open(url, "_blank", "noopener,noreferrer");
  return {};
}

/** @param {{text?: string}[]} content */
function textOf(content) {
  return content.map((block) => block.text ?? "").join(" ");
}
