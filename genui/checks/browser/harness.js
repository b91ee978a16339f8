// Runs in the checks' page, around the MCP Apps host: opens a view, watches its handshake, answers its queries
// from samples, and refuses every other request.

/** @import { answerFromSamples as Answer, SampledTool } from "../../host/sample-answers.js" */
/** @import { CallTool, ViewHost as Host } from "../../host/view-host.js" */

const HANDSHAKE_MS = 3000;
const TICK_MS = 50;

/** @param {any} params */
const isValidInitialize = (params) =>
  [params?.protocolVersion, params?.appInfo?.name, params?.appInfo?.version].every((v) => typeof v === "string") &&
  params.appCapabilities instanceof Object;

function refuse() {
  return Promise.reject(new Error("Nothing runs during a check."));
}

/**
 * Prepares the page, and returns the functions that the driver calls.
 * @param {typeof Host} ViewHost
 * @param {typeof Answer} answerFromSamples
 */
export function start(ViewHost, answerFromSamples) {
  // Only the page around a frame can stop it from navigating away.
  const policy = { httpEquiv: "Content-Security-Policy", content: "frame-src 'none'" };
  const textContent = "body { margin: 0 } iframe { display: block; border: 0; width: 100% }";
  document.head.append(Object.assign(document.createElement("meta"), policy));
  document.head.append(Object.assign(document.createElement("style"), { textContent }));

  /** @type {Host | undefined} */
  let host;
  /** @type {{method: string, name?: string}[]} */
  const requests = [];
  /** @type {{tool: string, asked: object, saved?: object}[]} */
  const standIns = [];
  const frame = () => /** @type {HTMLIFrameElement} */ (document.querySelector("iframe"));

  /** @type {(tools: Map<string, SampledTool>) => CallTool} */
  const answerQueries =
    (tools) =>
    async (name, args, { purpose }) => {
      const tool = purpose === "query" && tools.get(name);
      if (!tool) {
        requests.push({ method: "tools/call", name });
        return refuse();
      }
      const { result, kind, sample } = await answerFromSamples(tool, { name, args });
      if (!result) throw new Error(`${name} has no sample, and no tool runs during a check.`);
      if (kind === "other call") standIns.push({ tool: name, asked: args, saved: sample?.arguments });
      return result;
    };

  /**
   * Opens the view anew and gives it one call. Every option but the HTML is JSON text.
   * @param {{html: string, tool: string, arguments: string, result: string, answers: string}} options
   * @returns {Promise<string | null>} The fault of the handshake, or null once the view has handled the result.
   */
  const show = (options) =>
    new Promise((resolve) => {
      document.body.replaceChildren();
      host?.close();
      requests.length = standIns.length = 0;
      let awaited = "ui/initialize";
      host = new ViewHost(document.body, {
        html: options.html,
        title: "View",
        displayMode: "fullscreen",
        onDisplayMode() {},
        toolInfo: { tool: JSON.parse(options.tool) },
        callTool: answerQueries(new Map(Object.entries(JSON.parse(options.answers)))),
        openLink: refuse,
        sendMessage: refuse,
        tellModel: refuse,
        onMessage(from, { id, method, params }) {
          if (from === "host") return;
          if (method === "ui/initialize") {
            awaited = "ui/notifications/initialized";
            if (!isValidInitialize(params))
              resolve("sent ui/initialize without protocolVersion, appInfo or appCapabilities");
          } else if (method === "ui/notifications/initialized" && method === awaited) {
            awaited = "an answer to ping";
            // The ping must follow the result, which the host sends when this listener returns.
            queueMicrotask(() => host?.ping().then(() => resolve(null)));
          } else if (id !== undefined && method !== "tools/call") requests.push({ method, name: params?.name });
        },
      });
      host.setTheme("light");
      host.show({ arguments: JSON.parse(options.arguments), result: JSON.parse(options.result) });
      // The time is counted in ticks, which stand still while the machine is too busy to run the page.
      let ticks = 0;
      frame().onload = function tick() {
        if (++ticks * TICK_MS > HANDSHAKE_MS) resolve(`never sent ${awaited}`);
        else setTimeout(tick, TICK_MS);
      };
    });

  /** @param {{theme: string, width: number, mode: string}} style */
  function restyle({ theme, width, mode }) {
    frame().style.width = `${width}px`;
    host?.setTheme(theme);
    host?.setDisplayMode(mode);
    return host?.ping();
  }

  function box() {
    scrollTo(0, 0); // The probe may have scrolled to a query.
    return { x: 0, y: 0, width: frame().offsetWidth, height: Math.max(1, frame().offsetHeight) };
  }

  const takeCalls = () => ({ requests: requests.splice(0), stand_ins: standIns.splice(0) });

  return { show, restyle, box, takeCalls };
}
