// The MCP Apps sandbox proxy: it holds a view in a frame of its own, and passes messages between it and the host.
// Its policy lets only the studio frame it, so its parent is the host.

const RESERVED = "ui/notifications/sandbox-";
const view = document.createElement("iframe");
view.title = "View";
// Never `allow-same-origin`: a view could then script this page, and through it the proxies of other views.
view.sandbox.add("allow-scripts", "allow-forms");
let studio = "";

addEventListener("message", ({ source, origin, data }) => {
  const isReserved = String(data?.method).startsWith(RESERVED);
  if (source === parent) {
    if (!isReserved) {
      view.contentWindow?.postMessage(data, "*");
    } else if (data.method === `${RESERVED}resource-ready`) {
      studio = origin;
      if (data.params.permissions?.clipboardWrite) view.allow = "clipboard-write *";
      view.srcdoc = data.params.html;
      document.body.append(view);
    }
  } else if (source === view.contentWindow && !isReserved) {
    parent.postMessage(data, studio);
  }
});
parent.postMessage({ jsonrpc: "2.0", method: `${RESERVED}proxy-ready`, params: {} }, "*");
