// The MCP Apps host of one view, for the studio's pages, the checks and exported pages.
// It imports nothing, because the checks and exported pages get it as text.

/** @typedef {{arguments: Record<string, unknown>, result?: unknown}} Call */
/**
 * @typedef {object} How
 * @property {boolean} isByUser
 * @property {boolean} isAside The view keeps its result, and shows this beside it.
 * @property {string} [purpose] As the view gives it: "run", "query" or "page". See `CallKind` in runtime/hosts/types.js.
 */
/** @typedef {(name: string, args: Record<string, unknown>, how: How) => Promise<unknown>} CallTool */
/** @typedef {(from: "view" | "host", message: any) => void} OnMessage */

/**
 * The view is offered a capability only if the function for that capability is given.
 * @typedef {object} Options
 * @property {string} html
 * @property {string} title
 * @property {string} [sandboxUrl] The sandbox proxy. Without one, the view gets `allow-scripts` and the default CSP,
 *   and the page itself must forbid `frame-src`, or the view could navigate away.
 * @property {{csp?: object, permissions?: {clipboardWrite?: object}}} [declared] The resource's `_meta.ui`.
 * @property {{id?: string, tool: object}} [toolInfo]
 * @property {Record<string, string>} [styles] CSS variables for the view.
 * @property {CallTool} [callTool]
 * @property {(method: string, params: object) => Promise<unknown>} [askServer] For resources, and the list of tools.
 * @property {(url: string) => unknown} [openLink]
 * @property {(contents: any[]) => unknown} [download] It is called only after a click in the view.
 * @property {(text: string, isByUser: boolean) => unknown} [sendMessage]
 * @property {(text: string) => unknown} [tellModel]
 * @property {string} [displayMode] The mode that the view starts in, if not inline.
 * @property {(mode: string) => void} [onDisplayMode] Without it, the view stays in the mode that it starts in.
 * @property {() => void} [onExit] Given if the page has its own button to leave full screen. The view then shows none,
 *   and its request to leave, as on Escape, calls this and changes no mode.
 * @property {boolean} [hasOwnHeight] Whether the page sizes the frame in full screen. Otherwise the view does, as inline.
 * @property {{read: () => unknown, write: (state: unknown) => void}} [viewState] Keeps the view's state for its next start.
 * @property {boolean} [hidesMessages] Whether the host takes messages without declaring that, as VS Code does.
 * @property {number} [inset] The pixels on each side that the view should keep clear.
 * @property {string} [refusal] The error message for a request that is not offered.
 * @property {() => void} [onStart] Is called once the view has connected.
 * @property {(selector: string) => void} [onPartClick] Is called for a click on a part that `offerParts` named.
 * @property {OnMessage} [onMessage]
 */

const METHOD_NOT_FOUND = -32601;
const INTERNAL_ERROR = -32603;
const SERVER_METHODS = ["tools/list", "resources/list", "resources/templates/list", "resources/read"];
const DEFAULT_CSP =
  "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; " +
  "media-src 'self' data:; connect-src 'none'; frame-src 'none'; object-src 'none'; base-uri 'self'";
/** Under this key, the host and the studio's own views say what MCP Apps has no words for. */
const STUDIO_KEY = "genui/studio";
const TEARDOWN_MS = 1000;
const MAX_STATE_BYTES = 16_000;
const dark = matchMedia("(prefers-color-scheme: dark)");
export const systemTheme = () => (dark.matches ? "dark" : "light");

export class ViewHost {
  #frame = document.createElement("iframe");
  #listening = new AbortController();
  #resizes = new ResizeObserver(() => this.#changeContext({ containerDimensions: this.#dimensions() }));
  #options;
  #isInitialized = false;
  /** An empty string follows the system's theme. */
  #theme = "";
  #displayMode;
  /** What the view has been told about its surroundings. @type {Record<string, unknown>} */
  #context = {};
  /** The notifications about the call, kept for a view that is not ready yet. @type {[string, unknown][]} */
  #callNotifications = [];
  #parts = { selectors: /** @type {string[]} */ ([]), selected: "" };
  /** @type {Promise<void> | undefined} */
  #closed;
  /** By id, the host's own requests that the view has yet to answer. @type {Map<unknown, () => void>} */
  #unanswered = new Map();
  /** @type {Record<string, ((params: any) => unknown) | undefined>} */
  #handlers;

  /** @param {HTMLElement} stage The element that the view fills. @param {Options} options */
  constructor(stage, options) {
    this.#options = options;
    this.#displayMode = options.displayMode ?? "inline";
    this.#handlers = this.#handlersFor(options);
    const { signal } = this.#listening;
    addEventListener("message", (event) => event.source === this.#frame.contentWindow && this.#receive(event.data), {
      signal,
    });
    addEventListener("pagehide", ({ persisted }) => persisted || this.close(), { signal });
    dark.addEventListener("change", () => this.setTheme(this.#theme), { signal });

    this.#frame.title = options.title;
    this.#frame.sandbox.add("allow-scripts");
    if (options.sandboxUrl === undefined) Object.assign(this.#frame, { csp: DEFAULT_CSP, srcdoc: options.html });
    else this.#loadThroughProxy(options.sandboxUrl);
    // The frame starts at the height of the view that it replaces, so that the page does not jump.
    this.#frame.style.height = stage.querySelector("iframe")?.style.height ?? "";
    stage.replaceChildren(this.#frame);
    this.#resizes.observe(this.#frame);
  }

  /** Sends the view a call's arguments, and its result if it has one. @param {Call} call */
  show(call) {
    this.#callNotifications = [];
    this.#notifyWhenReady("tool-input", { arguments: call.arguments });
    if (call.result) this.showResult(call.result);
  }

  /** @param {unknown} result */
  showResult(result) {
    this.#notifyWhenReady("tool-result", result);
  }

  /** @param {string} reason */
  cancel(reason) {
    this.#notifyWhenReady("tool-cancelled", { reason });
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

  /**
   * Asks one of the studio's own views to report clicks on its parts, and to outline the selected part.
   * @param {{selectors: string[], selected: string}} parts Each part is named by a CSS selector.
   */
  offerParts(parts) {
    if (JSON.stringify(parts) === JSON.stringify(this.#parts)) return;
    this.#parts = parts;
    if (this.#isInitialized) this.#sendParts();
  }

  /** Resolves once the view has handled every message before this one. */
  ping() {
    return this.#request("ping", "ping");
  }

  /** Stops answering the view, whose frame may be removed once this resolves. */
  close() {
    this.#closed ??= new Promise((resolve) => {
      if (!this.#isInitialized || !this.#frame.isConnected) return resolve(undefined);
      setTimeout(resolve, TEARDOWN_MS);
      this.#request("teardown", "ui/resource-teardown").then(resolve);
    }).then(() => {
      this.#listening.abort();
      this.#resizes.disconnect();
    });
    return this.#closed;
  }

  #sendParts() {
    if (!this.#closed) this.#post({ method: `${STUDIO_KEY}/parts`, params: this.#parts });
  }

  /** @param {string} sandboxUrl */
  #loadThroughProxy(sandboxUrl) {
    const [proxy, csp] = [new URL(sandboxUrl, location.href), this.#options.declared?.csp];
    if (csp) proxy.searchParams.set("csp", JSON.stringify(csp));
    this.#frame.sandbox.add("allow-forms");
    if (proxy.origin !== location.origin) this.#frame.sandbox.add("allow-same-origin");
    if (this.#permissions.clipboardWrite) this.#frame.allow = "clipboard-write *";
    this.#frame.src = proxy.href;
  }

  /** A camera, a microphone and a location need an origin, which a view does not have. */
  get #permissions() {
    return this.#options.declared?.permissions?.clipboardWrite ? { clipboardWrite: {} } : {};
  }

  get #isSizedByPage() {
    return this.#displayMode !== "inline" && Boolean(this.#options.hasOwnHeight);
  }

  /** Whether the user has just pressed something in this view. */
  get #isInUse() {
    return document.activeElement === this.#frame && navigator.userActivation.isActive;
  }

  /** @param {Options} options @returns {Record<string, ((params: any) => unknown) | undefined>} */
  #handlersFor({ html, declared, viewState, ...offered }) {
    const { callTool, askServer, openLink, download, sendMessage, tellModel, onDisplayMode, onExit } = offered;
    const resource = { html, csp: declared?.csp, permissions: this.#permissions };
    return {
      ...(askServer && Object.fromEntries(SERVER_METHODS.map((method) => [method, askServer.bind(null, method)]))),
      "ui/notifications/sandbox-proxy-ready": () => this.#notify("sandbox-resource-ready", resource),
      "ui/initialize": () => this.#initializeResult(),
      "ui/notifications/initialized": () => {
        this.#isInitialized = true;
        this.#changeContext(this.#currentContext());
        for (const [name, params] of this.#callNotifications) this.#notify(name, params);
        if (this.#parts.selectors.length > 0) this.#sendParts();
        this.#options.onStart?.();
      },
      [`${STUDIO_KEY}/part-clicked`]: ({ selector }) => this.#options.onPartClick?.(String(selector)),
      "ui/notifications/size-changed": ({ height }) => {
        if (!this.#isSizedByPage && height >= 0) this.#frame.style.height = `${Number(height)}px`;
      },
      "tools/call":
        callTool &&
        (({ name, arguments: args, _meta }) =>
          callTool(String(name), args ?? {}, {
            isByUser: this.#isInUse,
            isAside: Boolean(_meta?.[STUDIO_KEY]?.isAside),
            purpose: _meta?.[STUDIO_KEY]?.purpose,
          })),
      "ui/open-link": openLink && (({ url }) => openLink(String(url))),
      "ui/download-file": download && (({ contents }) => (this.#isInUse ? download(contents) : { isError: true })),
      "ui/message": sendMessage && ((params) => sendMessage(textOf(params), this.#isInUse)),
      "ui/update-model-context": tellModel && ((params) => tellModel(textOf(params))),
      "ui/request-display-mode": ({ mode }) => {
        if (onExit && mode === "inline") onExit();
        else if (onDisplayMode && (mode === "inline" || (mode === "fullscreen" && this.#isInUse)))
          this.setDisplayMode(mode);
        return { mode: this.#displayMode };
      },
      "ui/set-view-state":
        viewState &&
        (({ state = null }) => {
          if (new Blob([JSON.stringify(state)]).size > MAX_STATE_BYTES)
            throw new Error(`A view's state may take at most ${MAX_STATE_BYTES} bytes.`);
          viewState.write(state);
        }),
      "notifications/message": ({ level, data }) => console.debug(`${this.#options.title} (${level}):`, data),
      ping: () => {},
    };
  }

  #initializeResult() {
    const { declared, toolInfo, styles, onDisplayMode, onExit, viewState, inset, ...offered } = this.#options;
    const { locale, timeZone } = new Intl.DateTimeFormat().resolvedOptions();
    this.#context = this.#currentContext();
    return {
      protocolVersion: "2026-01-26",
      hostInfo: { name: "genui-studio", version: "1" },
      hostCapabilities: {
        ...(offered.callTool && { serverTools: {} }),
        ...(offered.askServer && { serverResources: {} }),
        ...(offered.openLink && { openLinks: {} }),
        ...(offered.download && { downloadFile: {} }),
        ...(offered.sendMessage && !offered.hidesMessages && { message: { text: {} } }),
        ...(offered.tellModel && { updateModelContext: { text: {}, structuredContent: {} } }),
        ...(viewState && { viewState: { maxBytes: MAX_STATE_BYTES } }),
        experimental: { [STUDIO_KEY]: { hasOwnExit: Boolean(onExit), isIdle: !this.#callNotifications.length } },
        logging: {},
        sandbox: { csp: declared?.csp ?? {}, permissions: this.#permissions },
      },
      hostContext: {
        ...this.#context,
        ...(toolInfo && { toolInfo }),
        ...(styles && { styles: { variables: styles } }),
        availableDisplayModes: onDisplayMode || onExit ? ["inline", "fullscreen"] : [this.#displayMode],
        ...(viewState && { viewState: viewState.read() ?? null }),
        ...(inset && { safeAreaInsets: { top: inset, right: inset, bottom: inset, left: inset } }),
        platform: "web",
        deviceCapabilities: { touch: navigator.maxTouchPoints > 0, hover: matchMedia("(hover: hover)").matches },
        locale,
        timeZone,
      },
    };
  }

  #currentContext() {
    const theme = this.#theme || systemTheme();
    return { theme, displayMode: this.#displayMode, containerDimensions: this.#dimensions() };
  }

  #dimensions() {
    const { clientWidth: width, clientHeight: height } = this.#frame;
    if (this.#isSizedByPage) return { width, height };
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
    if (message?.jsonrpc !== "2.0") return;
    const { id, method, params = {} } = message;
    if (method === undefined) this.#unanswered.get(id)?.();
    if (typeof method !== "string" || this.#closed) return;
    this.#options.onMessage?.("view", message);
    const handler = Object.hasOwn(this.#handlers, method) && this.#handlers[method];
    const { refusal = `The studio does not support ${method}.` } = this.#options;
    let reply;
    try {
      reply = handler
        ? { result: (await handler(params)) ?? {} }
        : { error: { code: METHOD_NOT_FOUND, message: refusal } };
    } catch (error) {
      reply = { error: { code: INTERNAL_ERROR, message: /** @type {Error} */ (error).message } };
    }
    if (id !== undefined) this.#post({ id, ...reply });
  }

  /** @param {string} id @param {string} method @returns {Promise<void>} */
  #request(id, method) {
    this.#post({ id, method, params: {} });
    return new Promise((resolve) => this.#unanswered.set(id, resolve));
  }

  /** @param {string} name @param {unknown} params */
  #notifyWhenReady(name, params) {
    this.#callNotifications.push([name, params]);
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

/** @param {{content?: {text?: string}[], structuredContent?: unknown}} params */
function textOf({ content = [], structuredContent }) {
  const texts = [...content.map((block) => block.text), structuredContent && JSON.stringify(structuredContent)];
  return texts.filter(Boolean).join("\n");
}
