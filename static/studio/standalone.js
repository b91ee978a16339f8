// The host inside an exported page. It shows the view one sample, and has no server behind it.

const { html, ...sample } = JSON.parse(document.getElementById("content")?.textContent ?? "");
const frame = /** @type {HTMLIFrameElement} */ (document.querySelector("iframe"));
const theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";

/** @param {object} message */
const send = (message) => frame.contentWindow?.postMessage({ jsonrpc: "2.0", ...message }, "*");

addEventListener("message", ({ source, data }) => {
  if (source !== frame.contentWindow) return;
  const { id, method, params } = data ?? {};
  if (method === "ui/initialize") {
    const hostInfo = { name: "genui-studio-export", version: "1" };
    send({ id, result: { protocolVersion: "2026-01-26", hostInfo, hostCapabilities: {}, hostContext: { theme } } });
  } else if (method === "ui/notifications/initialized") {
    send({ method: "ui/notifications/tool-input", params: { arguments: sample.arguments } });
    send({ method: "ui/notifications/tool-result", params: sample.result });
  } else if (method === "ui/notifications/size-changed") {
    frame.style.height = `${Number(params.height)}px`;
  } else if (method && id !== undefined) {
    send({ id, error: { code: -32601, message: "This is an exported page, with no server behind it." } });
  }
});
frame.srcdoc = html;
