// The MCP Apps sandbox proxy: it holds a view in a frame of its own, and passes messages between it and the host.

const RESERVED = "ui/notifications/sandbox-";
// The origin of this document is opaque, but its address is the studio's.
const studio = new URL(location.href).origin;
const view = document.createElement("iframe");
view.title = "View";
view.sandbox.add("allow-scripts");

addEventListener("message", ({ source, origin, data }) => {
  const isReserved = String(data?.method).startsWith(RESERVED);
  if (source === parent && origin === studio) {
    if (!isReserved) {
      view.contentWindow?.postMessage(data, "*");
    } else if (data.method === `${RESERVED}resource-ready`) {
      view.srcdoc = data.params.html;
      document.body.append(view);
    }
  } else if (source === view.contentWindow && !isReserved) {
    parent.postMessage(data, studio);
  }
});
parent.postMessage({ jsonrpc: "2.0", method: `${RESERVED}proxy-ready`, params: {} }, studio);
