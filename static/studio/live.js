// Turns the studio's change events into `live:<topic>` events on the body, on which htmx refreshes parts of the page.

const LISTENER = "[hx-trigger^='live:']";
const MAX_RETRY_MS = 10_000;

/** @param {string} topic */
const announce = (topic) => document.body.dispatchEvent(new Event(`live:${topic}`));

let isConnected = false;
let isBehind = false;

/** Refreshes every listening part, which may have missed earlier events. @param {Element} [root] */
function catchUp(root = document.body) {
  const triggers = [...root.querySelectorAll(LISTENER)].map((part) => part.getAttribute("hx-trigger"));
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

/** Drops a refresh during or after a navigation, since it would replace the link or form that is in use. */
function dropOvertakenRefresh(/** @type {any} */ { detail }) {
  const source = detail.requestConfig.elt;
  const isOvertaken = !source.isConnected || document.querySelector(`.htmx-request:not(${LISTENER})`);
  if (!(source.matches(LISTENER) && isOvertaken)) return;
  detail.shouldSwap = false;
  isBehind = true;
}

/** Repeats a dropped refresh, since the request that overtook it may not have updated the same parts. */
function repeatDroppedRefresh(/** @type {any} */ { detail }) {
  if (!isBehind || detail.requestConfig.elt.matches(LISTENER)) return;
  isBehind = false;
  catchUp();
}

/** Replacing a part loses the focus and any click under way, so progress text is updated in place. */
function keepUnchangedPart(/** @type {any} */ { detail }) {
  for (const step of detail.fragment.querySelectorAll("[data-progress]")) {
    document.getElementById(step.id)?.replaceChildren(step.textContent);
  }
  if (detail.target.id !== "messages" && detail.fragment.textContent === detail.target.textContent) {
    detail.shouldSwap = false;
  }
}

/** Keeps checkboxes ticked across a refresh. They are matched by value, so a tick never moves to another item. */
function keepChoices(/** @type {any} */ { detail }) {
  /** @param {HTMLInputElement} input */
  const keyOf = (input) => `${input.name}=${input.value}`;
  const ticked = new Set([...detail.target.querySelectorAll("input[name]:checked")].map(keyOf));
  for (const input of detail.fragment.querySelectorAll("input:is([type=checkbox], [type=radio])[name]")) {
    input.checked = input.defaultChecked = ticked.has(keyOf(input));
  }
}

/** @param {string} path */
export function followChanges(path) {
  if (!document.querySelector(LISTENER)) return;
  connect(path);
  document.addEventListener("htmx:beforeSwap", dropOvertakenRefresh);
  document.addEventListener("htmx:afterRequest", repeatDroppedRefresh);
  document.addEventListener("htmx:oobBeforeSwap", keepUnchangedPart);
  document.addEventListener("htmx:oobBeforeSwap", keepChoices);
  document.addEventListener("htmx:load", ({ target }) => {
    if (isConnected && target instanceof Element) catchUp(target);
  });
}
