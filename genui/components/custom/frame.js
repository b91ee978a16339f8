// The frame that holds custom code: an opaque origin that can load nothing and go nowhere.

/** @import { MessageToFrame, Appearance, MessageFromFrame, Setup } from "./messages.js" */
import { h } from "../../runtime/dom.js";
import { MAX_HEIGHT } from "./messages.js";

// This policy adds to the view's own, which may allow street tiles or whatever else the host sees fit.
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; media-src data:; " +
  "base-uri 'none'; form-action 'none'";
const START_TIMEOUT_MS = 15_000;
const NOT_STARTED = "The host did not let its frame start.";
const PREFERS_DARK = "(prefers-color-scheme: dark)";

/** The view's own style and script, which start as `inside/index.js` where they find no config. */
function framePage() {
  const [style, script] = ["style", "runtime"].map((id) => document.getElementById(id)?.textContent);
  const policy = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
  const head = `${policy}<title>Custom view</title><style>${style}</style>`;
  return `<!doctype html><html lang="en">${head}<body><script>${script}</script>`;
}

/** @returns {Appearance} */
function currentAppearance() {
  const { colorScheme, cssText } = document.documentElement.style;
  const isDark = colorScheme ? colorScheme === "dark" : matchMedia(PREFERS_DARK).matches;
  return { theme: isDark ? "dark" : "light", style: cssText };
}

/**
 * @param {string} title Its accessible name.
 * @param {Omit<Setup, "appearance">} setup
 * @param {object} listener
 * @param {(event: MessageEvent<MessageFromFrame>, reply: (message: MessageToFrame) => void) => void} listener.onMessage
 * @param {(reason: string) => void} listener.onLost The frame never started, or tried to leave.
 */
export function createFrame(title, setup, { onMessage, onLost }) {
  const frame = h("iframe", { title, sandbox: "allow-scripts", "aria-busy": true, onload });
  /** @type {Window | null} */
  let loaded = null;
  let timer = 0;
  let disconnect = () => {};

  function awaitStart() {
    clearTimeout(timer);
    timer = setTimeout(() => frame.isConnected && onLost(NOT_STARTED), START_TIMEOUT_MS);
  }

  function onload() {
    disconnect();
    // A frame that is put back in the page, as in a table that is sorted, gets a new window. One that navigates does not.
    if (frame.contentWindow === loaded) return onLost("It tried to open another page.");
    loaded = frame.contentWindow;
    const { port1: port, port2 } = new MessageChannel();
    /** @param {MessageToFrame} message */
    const send = (message) => port.postMessage(message);
    const unfollow = watchAppearance(() =>
      frame.isConnected ? send({ type: "appearance", ...currentAppearance() }) : disconnect(),
    );
    disconnect = () => {
      unfollow();
      port.close();
    };
    port.onmessage = (event) => {
      const { type, height } = event.data ?? {};
      if (type === "started") clearTimeout(timer);
      else if (type === "height") resize(Number(height));
      else if (frame.isConnected) onMessage(event, send);
    };
    awaitStart();
    loaded?.postMessage({ ...setup, appearance: currentAppearance() }, "*", [port2]);
  }

  /** @param {number} height */
  function resize(height) {
    frame.style.height = `${Math.min(height, MAX_HEIGHT)}px`;
    frame.ariaBusy = null;
  }

  awaitStart();
  try {
    frame.srcdoc = framePage();
  } catch {
    // The host demands Trusted Types. The report waits until the caller has put the frame in the page.
    queueMicrotask(() => onLost(NOT_STARTED));
  }
  return frame;
}

/**
 * @param {() => void} onChange
 * @returns {() => void} Stops following.
 */
function watchAppearance(onChange) {
  const prefersDark = matchMedia(PREFERS_DARK);
  const observer = new MutationObserver(onChange);
  observer.observe(document.documentElement, { attributeFilter: ["style"] });
  prefersDark.addEventListener("change", onChange);
  return () => {
    observer.disconnect();
    prefersDark.removeEventListener("change", onChange);
  };
}
