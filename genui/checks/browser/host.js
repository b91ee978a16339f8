// A small MCP Apps host, as strict as real ones get: one sandbox flag and the default CSP. It runs no tool.

(() => {
  const PROTOCOL_VERSION = "2026-01-26";
  const DEFAULT_CSP =
    "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; " +
    "media-src 'self' data:; connect-src 'none'; frame-src 'none'; object-src 'none'; base-uri 'self'";
  const CAPABILITIES = { serverTools: {}, openLinks: {}, message: { text: {} }, updateModelContext: { text: {} } };
  const HANDSHAKE_MS = 3000;

  let frame = document.createElement("iframe");
  /** @type {(message: any) => void} */
  let onMessage = () => {};
  /** @type {{method: string, name?: string}[]} */
  const requests = [];

  // Only the page around a frame can stop it from navigating away.
  const policy = { httpEquiv: "Content-Security-Policy", content: "frame-src 'none'" };
  document.head.append(Object.assign(document.createElement("meta"), policy));
  document.body.style.margin = "0";
  window.addEventListener("message", ({ source, data }) => {
    if (source === frame.contentWindow && data?.jsonrpc === "2.0") onMessage(data);
  });

  /** @param {object} message */
  const post = (message) => frame.contentWindow?.postMessage({ jsonrpc: "2.0", ...message }, "*");
  /** @type {(name: string, params: object) => void} */
  const notify = (name, params) => post({ method: `ui/notifications/${name}`, params });

  /** @param {any} params */
  const isGreeting = (params) =>
    [params?.protocolVersion, params?.appInfo?.name, params?.appInfo?.version].every((v) => typeof v === "string") &&
    params.appCapabilities instanceof Object;

  /** @param {string} tool */
  const welcome = (tool) => ({
    protocolVersion: PROTOCOL_VERSION,
    hostInfo: { name: "genui-checks", version: "1" },
    hostCapabilities: CAPABILITIES,
    hostContext: {
      toolInfo: { tool: JSON.parse(tool) },
      theme: "light",
      displayMode: "inline",
      locale: "en-US",
      timeZone: "UTC",
    },
  });

  /**
   * Opens the view anew and gives it one call. All but the HTML is JSON.
   * @param {{html: string, tool: string, arguments: string, result: string}} options
   * @returns {Promise<string | null>} The fault of the handshake, or null once the view has handled the result.
   */
  function show(options) {
    frame.remove();
    requests.length = 0;
    frame = Object.assign(document.createElement("iframe"), { sandbox: "allow-scripts", csp: DEFAULT_CSP });
    frame.style.cssText = "display:block;border:0;width:100%;height:150px";
    frame.srcdoc = options.html;
    return new Promise((resolve) => {
      let awaited = "ui/initialize";
      // Counted in ticks, which stand still while the machine is too busy to run the page.
      let ticks = 0;
      frame.onload = function tick() {
        if (!awaited) return;
        if (++ticks * 50 > HANDSHAKE_MS) resolve(`never sent ${awaited}`);
        else setTimeout(tick, 50);
      };
      onMessage = ({ id, method, params }) => {
        if (method === "ui/initialize") {
          if (!isGreeting(params))
            return resolve("sent ui/initialize without protocolVersion, appInfo or appCapabilities");
          awaited = "ui/notifications/initialized";
          post({ id, result: welcome(options.tool) });
        } else if (method === "ui/notifications/initialized" && method === awaited) {
          awaited = "an answer to ping";
          notify("tool-input", { arguments: JSON.parse(options.arguments) });
          notify("tool-result", JSON.parse(options.result));
          post({ id: "shown", method: "ping" });
        } else if (!method && id === "shown") {
          awaited = "";
          resolve(null);
        } else if (method === "ui/notifications/size-changed") frame.style.height = `${params.height}px`;
        else if (method && id !== undefined) {
          requests.push({ method, name: params?.name });
          post({ id, error: { code: -32000, message: "Nothing runs during a check." } });
        }
      };
      document.body.append(frame);
    });
  }

  /** @param {{theme: string, width: number}} look */
  function restyle({ theme, width }) {
    frame.style.width = `${width}px`;
    notify("host-context-changed", { theme });
  }

  const box = () => ({ x: 0, y: 0, width: frame.offsetWidth, height: Math.max(1, frame.offsetHeight) });

  Object.assign(window, { host: { show, restyle, box, takeRequests: () => requests.splice(0) } });
})();
