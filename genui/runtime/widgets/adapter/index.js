// The adapter's entry point. It runs in the widget's own window, before any of the widget's scripts.

import { patchForSandbox } from "../../frames/sandbox.js";
import { install } from "./install.js";

/** @typedef {{timeout: number, isInView?: boolean}} Config The timeout is in milliseconds. */

/** @param {Config} config */
export function start(config) {
  const global = /** @type {any} */ (window);
  if (global.McpAppsAdapter) return;
  // By itself, the widget is in the host's sandbox, which may allow forms.
  if (config.isInView) patchForSandbox();
  /** @type {ReturnType<typeof install> | undefined} */
  let adapter;
  let wasAsked = false;

  /** @param {{timeout?: number}} [changes] */
  function init(changes) {
    if (window.parent === window) return false;
    wasAsked = true;
    config.timeout = Number(changes?.timeout) || config.timeout;
    const installed = (adapter ??= install(config));
    onceParsed(installed.connect);
    return true;
  }

  function uninstall() {
    adapter?.uninstall();
    adapter = undefined;
  }

  global.McpAppsAdapter = { init, initWithConfig: init, uninstall };
  if (global.MCP_APPS_ADAPTER_NO_AUTO_INSTALL || window.parent === window) return;
  // Messages sent during loading are queued. The handshake waits, since the widget's scripts may still set the flag.
  adapter = install(config);
  onceParsed(() => (global.MCP_APPS_ADAPTER_NO_AUTO_INSTALL && !wasAsked ? uninstall() : adapter?.connect()));
}

/** @param {() => void} act */
function onceParsed(act) {
  if (document.readyState !== "loading") act();
  // After the widget's own listeners for this event, which is where many begin to listen for messages.
  else document.addEventListener("DOMContentLoaded", () => setTimeout(act));
}
