import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

// Only the page around a frame can stop it from navigating away.
document.head.append(
  Object.assign(document.createElement("meta"), { httpEquiv: "Content-Security-Policy", content: "frame-src 'none'" }),
);

// Playwright's own wait would look in every frame that Chromium draws, and so make it draw all the while.
window.waitForSent = async (method, count, seconds) => {
  const signal = AbortSignal.timeout(seconds * 1000);
  while (window.messages.filter((message) => message.method === method).length < count) {
    await new Promise((resolve, reject) => {
      addEventListener("message", () => requestAnimationFrame(resolve), { once: true });
      signal.onabort = () => reject(new Error(`The view did not send ${method}.`));
    });
    signal.throwIfAborted();
  }
};

window.mount = async ({
  html,
  csp,
  context,
  capabilities,
  refusesModes,
  refusesMessages,
  sandbox = "allow-scripts",
  maxHeight,
}) => {
  const messages = (window.messages = []);
  const heldCalls = (window.heldCalls = []);
  document.documentElement.style.colorScheme = context.theme;
  document.body.style.margin = "0";
  const frame = Object.assign(document.createElement("iframe"), { sandbox, csp, title: "View" });
  frame.style.cssText = "display:block;border:0;width:100%;height:150px";
  document.body.append(frame);
  if (maxHeight) {
    frame.style.maxHeight = maxHeight;
    context.containerDimensions = { maxHeight: parseFloat(getComputedStyle(frame).maxHeight) };
  }
  const view = frame.contentWindow;
  onmessage = ({ source, data }) => source === view && messages.push(data);

  const bridge = new AppBridge(null, { name: "test-host", version: "1" }, capabilities, { hostContext: context });
  bridge.oncalltool = async (params) =>
    JSON.parse(await window.callTool(JSON.stringify(params))) ??
    new Promise((resolve, reject) => heldCalls.push({ resolve, reject }));
  bridge.onrequestdisplaymode = async ({ mode }) => {
    if (refusesModes) return { mode: context.displayMode };
    frame.style.maxHeight = (mode === "inline" && maxHeight) || "";
    return { mode };
  };
  bridge.onsetviewstate = async () => ({});
  if (!refusesMessages) bridge.onmessage = async () => ({});
  bridge.onopenlink = bridge.onupdatemodelcontext = bridge.ondownloadfile = async () => ({});
  bridge.onsizechange = ({ height }) => (frame.style.height = `${height}px`);
  bridge.onerror = (error) => console.error(`AppBridge: ${error.message}`);
  window.bridge = bridge;
  window.unmount = () => {
    frame.remove();
    return bridge.close();
  };
  await bridge.connect(new PostMessageTransport(view, view));
  frame.srcdoc = html;
};
