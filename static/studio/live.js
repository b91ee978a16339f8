// Turns the studio's change events into `live:<topic>` events on the body, on which htmx refreshes parts of the page.

const MAX_RETRY_MS = 10_000;

/** @param {string} topic */
const announce = (topic) => document.body.dispatchEvent(new Event(`live:${topic}`));

let isConnected = false;

/** Whatever changed before a part began to listen went unheard. @param {Element} [root] */
function catchUp(root = document.body) {
  const triggers = [...root.querySelectorAll("[hx-trigger^='live:']")].map((part) => part.getAttribute("hx-trigger"));
  new Set(triggers.map((trigger) => String(trigger).split(/[: ]/)[1])).forEach(announce);
}

/** @param {string} path @param {number} [retryMs] */
function connect(path, retryMs = 500) {
  const socket = new WebSocket(new URL(path, location.href.replace(/^http/, "ws")));
  socket.addEventListener("open", () => {
    isConnected = true;
    retryMs = 500;
    catchUp();
  });
  socket.addEventListener("message", ({ data }) => announce(JSON.parse(data).topic));
  socket.addEventListener("close", () => {
    isConnected = false;
    setTimeout(() => connect(path, Math.min(retryMs * 2, MAX_RETRY_MS)), retryMs);
  });
}

/** @param {string} path */
export function followChanges(path) {
  if (!document.querySelector("[hx-trigger^='live:']")) return;
  connect(path);
  document.addEventListener("htmx:afterSettle", ({ target }) => {
    if (isConnected && target instanceof Element) catchUp(target);
  });
}
