// An MCP Apps host for one view.
import { download, openLink, textOf } from "./handover.js";
import { toast } from "./toast.js";

/** @typedef {{arguments: Record<string, unknown>, result?: unknown}} Exchange */
/** @typedef {(name: string, args: Record<string, unknown>, isByUser: boolean) => Promise<unknown>} CallTool */
/** @typedef {(from: "view" | "host", message: any) => void} OnMessage */

/**
 * @typedef {object} Options
 * @property {string} html
 * @property {string} sandboxUrl
 * @property {string} title
 * @property {CallTool} callTool
 * @property {{csp?: object, permissions?: {clipboardWrite?: object}}} [declared] The resource's `_meta.ui`.
 * @property {{id: string, tool: object}} [toolInfo]
 * @property {(method: string, params: object) => Promise<unknown>} [askServer] For resources, and the list of tools.
 * @property {(text: string, isByUser: boolean) => unknown} [sendMessage]
 * @property {(text: string) => void} [tellModel]
 * @property {(mode: string) => void} [onDisplayMode] Without it, the view stays inline.
 * @property {OnMessage} [onMessage]
 */

const METHOD_NOT_FOUND = -32601;
const INTERNAL_ERROR = -32603;
const SERVER_METHODS = ["tools/list", "resources/list", "resources/templates/list", "resources/read"];
const TEARDOWN = { id: "teardown", method: "ui/resource-teardown", params: {} };
const TEARDOWN_MS = 1000;
const dark = matchMedia("(prefers-color-scheme: dark)");
export const systemTheme = () => (dark.matches ? "dark" : "light");

export class ViewHost {
  #frame = document.createElement("iframe");
  #listening = new AbortController();
  #resizes = new ResizeObserver(() => this.#changeContext({ containerDimensions: this.#dimensions() }));
  #options;
  #isInitialized = false;
  /** Empty follows the system's. */
  #theme = "";
  #displayMode = "inline";
  /** What the view has been told about its surroundings. @type {Record<string, unknown>} */
  #context = {};
  /** What it is to be told about its call. @type {[string, unknown][]} */
  #news = [];
  /** @type {Promise<void> | undefined} */
  #closed;
  #onTornDown = () => {};
  /** @type {Record<string, (params: any) => unknown>} */
  #handlers;

  /** @param {HTMLElement} stage The element that the view fills. @param {Options} options */
  constructor(stage, options) {
    this.#options = options;
    this.#handlers = this.#handlersFor(options);
    const { signal } = this.#listening;
    addEventListener("message", (event) => event.source === this.#frame.contentWindow && this.#receive(event.data), {
      signal,
    });
    addEventListener("pagehide", ({ persisted }) => persisted || this.close(), { signal });
    dark.addEventListener("change", () => this.setTheme(this.#theme), { signal });

    const proxy = new URL(options.sandboxUrl, location.href);
    if (options.declared?.csp) proxy.searchParams.set("csp", JSON.stringify(options.declared.csp));
    this.#frame.title = options.title;
    this.#frame.sandbox.add("allow-scripts", "allow-forms");
    if (proxy.origin !== location.origin) this.#frame.sandbox.add("allow-same-origin");
    if (this.#permissions.clipboardWrite) this.#frame.allow = "clipboard-write *";
    this.#frame.src = proxy.href;
    // Starting at the height of the view that it replaces keeps the page from jumping.
    this.#frame.style.height = stage.querySelector("iframe")?.style.height ?? "";
    stage.replaceChildren(this.#frame);
    this.#resizes.observe(this.#frame);
  }

  /** Sends the view a call's arguments, and its result if it has one. @param {Exchange} exchange */
  show(exchange) {
    this.#news = [];
    this.#tell("tool-input", { arguments: exchange.arguments });
    if (exchange.result) this.showResult(exchange.result);
  }

  /** @param {unknown} result */
  showResult(result) {
    this.#tell("tool-result", result);
  }

  /** @param {string} reason */
  cancel(reason) {
    this.#tell("tool-cancelled", { reason });
  }

  /** @param {string} theme */
  setTheme(theme) {
    this.#theme = theme;
    this.#changeContext({ theme: theme || systemTheme() });
  }

  /** @param {string} displayMode */
  setDisplayMode(displayMode) {
    this.#displayMode = displayMode;
    this.#options.onDisplayMode?.(displayMode);
    this.#changeContext({ displayMode, containerDimensions: this.#dimensions() });
  }

  /** From now on the view gets no answers. It may be removed once this resolves. */
  close() {
    this.#closed ??= new Promise((resolve) => {
      if (!this.#isInitialized || !this.#frame.isConnected) return resolve(undefined);
      this.#onTornDown = () => resolve(undefined);
      setTimeout(resolve, TEARDOWN_MS);
      this.#post(TEARDOWN);
    }).then(() => {
      this.#listening.abort();
      this.#resizes.disconnect();
    });
    return this.#closed;
  }

  /** A camera, a microphone and a location need an origin, which a view does not have. */
  get #permissions() {
    return this.#options.declared?.permissions?.clipboardWrite ? { clipboardWrite: {} } : {};
  }

  /** Whether the user has just pressed something in this view. */
  get #isInUse() {
    return document.activeElement === this.#frame && navigator.userActivation.isActive;
  }

  /** @param {Options} options @returns {Record<string, (params: any) => unknown>} */
  #handlersFor({ html, declared, callTool, askServer, sendMessage = pretendToSend, tellModel, onDisplayMode }) {
    const resource = { html, csp: declared?.csp, permissions: this.#permissions };
    return {
      ...(askServer && Object.fromEntries(SERVER_METHODS.map((method) => [method, askServer.bind(null, method)]))),
      "ui/notifications/sandbox-proxy-ready": () => this.#notify("sandbox-resource-ready", resource),
      "ui/initialize": () => this.#introduce(),
      "ui/notifications/initialized": () => {
        this.#isInitialized = true;
        this.#changeContext(this.#surroundings());
        for (const [name, params] of this.#news) this.#notify(name, params);
      },
      "ui/notifications/size-changed": ({ height }) => {
        if (this.#displayMode === "inline" && height >= 0) this.#frame.style.height = `${Number(height)}px`;
      },
      "tools/call": (params) => callTool(String(params.name), params.arguments ?? {}, this.#isInUse),
      "ui/open-link": ({ url }) => openLink(String(url)),
      "ui/download-file": ({ contents }) => (this.#isInUse ? download(contents) : { isError: true }),
      "ui/message": (params) => sendMessage(textOf(params), this.#isInUse),
      "ui/update-model-context": (params) => tellModel?.(textOf(params)),
      "ui/request-display-mode": ({ mode }) => {
        if (onDisplayMode && (mode === "inline" || (mode === "fullscreen" && this.#isInUse))) this.setDisplayMode(mode);
        return { mode: this.#displayMode };
      },
      "notifications/message": ({ level, data }) => console.debug(`${this.#options.title} (${level}):`, data),
      ping: () => {},
    };
  }

  #introduce() {
    const { declared, toolInfo, askServer, onDisplayMode } = this.#options;
    const { locale, timeZone } = new Intl.DateTimeFormat().resolvedOptions();
    this.#context = this.#surroundings();
    return {
      protocolVersion: "2026-01-26",
      hostInfo: { name: "genui-studio", version: "1" },
      hostCapabilities: {
        serverTools: {},
        ...(askServer && { serverResources: {} }),
        openLinks: {},
        downloadFile: {},
        logging: {},
        message: { text: {} },
        updateModelContext: { text: {}, structuredContent: {} },
        sandbox: { csp: declared?.csp ?? {}, permissions: this.#permissions },
      },
      hostContext: {
        ...this.#context,
        ...(toolInfo && { toolInfo }),
        styles: { variables: { "--font-sans": getComputedStyle(document.body).fontFamily } },
        availableDisplayModes: onDisplayMode ? ["inline", "fullscreen"] : ["inline"],
        platform: "web",
        deviceCapabilities: { touch: navigator.maxTouchPoints > 0, hover: matchMedia("(hover: hover)").matches },
        locale,
        timeZone,
      },
    };
  }

  #surroundings() {
    const theme = this.#theme || systemTheme();
    return { theme, displayMode: this.#displayMode, containerDimensions: this.#dimensions() };
  }

  #dimensions() {
    const { clientWidth: width, clientHeight: height } = this.#frame;
    if (this.#displayMode !== "inline") return { width, height };
    const maxHeight = parseFloat(getComputedStyle(this.#frame).maxHeight);
    return maxHeight ? { width, maxHeight } : { width };
  }

  /** @param {Record<string, unknown>} wanted */
  #changeContext(wanted) {
    const changes = Object.entries(wanted).filter(
      ([key, value]) => JSON.stringify(value) !== JSON.stringify(this.#context[key]),
    );
    if (!this.#isInitialized || changes.length === 0) return;
    Object.assign(this.#context, wanted);
    this.#notify("host-context-changed", Object.fromEntries(changes));
  }

  /** @param {any} message */
  async #receive(message) {
    const { id, method, params = {} } = message ?? {};
    if (id === TEARDOWN.id && method === undefined) this.#onTornDown();
    if (typeof method !== "string" || this.#closed) return;
    this.#options.onMessage?.("view", message);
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

  /** Now, or as soon as the view is ready. @param {string} name @param {unknown} params */
  #tell(name, params) {
    this.#news.push([name, params]);
    if (this.#isInitialized) this.#notify(name, params);
  }

  /** @param {string} name @param {unknown} params */
  #notify(name, params) {
    if (!this.#closed) this.#post({ method: `ui/notifications/${name}`, params });
  }

  /** @param {object} message */
  #post(message) {
    this.#options.onMessage?.("host", message);
    this.#frame.contentWindow?.postMessage({ jsonrpc: "2.0", ...message }, "*"); // An opaque origin has no name.
  }
}

/** @param {string} text */
const pretendToSend = (text) => toast(`In a chat, this sends: ${text}`);
