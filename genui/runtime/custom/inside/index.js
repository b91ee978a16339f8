// Starts in a custom component's frame: sets up the page and the global `view`, and runs the script.

/** @import { Render } from "../../component.js" */
/** @import { Inward, Look, Outward, Setup } from "../messages.js" */
import { h } from "../../dom.js";
import { setRegion } from "../../format.js";
import { CallError, createApi } from "./api.js";
import { followHeight } from "./height.js";
import { standInForSandbox } from "./sandbox.js";
import { confineStyles } from "./styles.js";

/** Stack traces name the script by this. */
const SCRIPT_NAME = "custom.js";

/** @param {Record<string, {render: Render}>} modules The bundle's modules, by path. */
export function start(modules) {
  document.currentScript?.remove();
  /** @param {MessageEvent<Setup>} event */
  function onSetup({ source, data, ports }) {
    if (source !== window.parent) return;
    window.removeEventListener("message", onSetup);
    open(data, ports[0], modules);
  }
  window.addEventListener("message", onSetup);
}

/** @type {(setup: Setup, port: MessagePort, modules: Record<string, {render: Render}>) => Promise<void>} */
async function open(setup, port, modules) {
  const options = /** @type {StructuredSerializeOptions} */ ({ includeUserActivation: true });
  /** @param {Outward} message */
  const send = (message) => port.postMessage(message, options);
  send({ type: "started" });
  const { view, onAnswer, onTheme } = createApi(setup, send, modules);
  /** @param {Look} look */
  const applyLook = ({ theme, style }) => {
    document.documentElement.style.cssText = `${style};color-scheme:${theme}`;
    document.documentElement.dataset.theme = theme;
    onTheme(theme);
  };
  port.onmessage = (/** @type {MessageEvent<Inward>} */ { data }) =>
    data.type === "look" ? applyLook(data) : onAnswer(data);

  const crash = reportFaults(send);
  setRegion(setup.region.locale, setup.region.timeZone);
  applyLook(setup.look);
  confineStyles();
  standInForSandbox();
  Object.assign(window, { view });

  const { html, css, script = "" } = setup.code;
  document.head.append(h("style", {}, css));
  document.body.append(document.createRange().createContextualFragment(html));
  const finished = run(script).catch(crash);
  // Scripts often wait for these, which are long past.
  document.dispatchEvent(new Event("DOMContentLoaded", { bubbles: true }));
  window.dispatchEvent(new Event("load"));
  followHeight(send);
  await finished;
}

/**
 * Hosts allow no eval, but they do allow an inline script.
 * @param {string} script
 */
async function run(script) {
  // An attribute such as onclick="move()" looks for its function among the globals.
  const names = new Set([...script.matchAll(/\bfunction ([a-z_$][\w$]*)\(/gi)].map(([, name]) => name));
  const shared = [...names].map((name) => `try{window.${name}=${name}}catch{}`).join("");
  const source = `document.currentScript.main=async()=>{${shared}${script}\n}\n//# sourceURL=${SCRIPT_NAME}`;
  /** @type {HTMLScriptElement & {main?: () => Promise<unknown>}} */
  const element = h("script", {}, source);
  document.head.append(element);
  await element.main?.call(window);
}

/**
 * @param {(message: Outward) => void} send
 * @returns {(error: unknown) => void} Reports an error that ends the component.
 */
function reportFaults(send) {
  /** @param {unknown} error */
  function crash(error) {
    const line = error instanceof Error && error.stack?.split(`${SCRIPT_NAME}:`)[1];
    send({ type: "crash", reason: String(error) + (line ? ` (line ${parseInt(line)} of the script)` : "") });
  }
  window.addEventListener("error", (event) => {
    // Without an error it is only a warning, such as that of a ResizeObserver which ran twice.
    if (event.error == null) return;
    event.preventDefault();
    crash(event.error);
  });
  window.addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    // The view has said why the call failed, and the user may want to try again.
    if (!(event.reason instanceof CallError)) crash(event.reason);
  });
  window.addEventListener("securitypolicyviolation", ({ blockedURI, effectiveDirective }) =>
    send({ type: "fault", reason: `broke the Content Security Policy (${effectiveDirective}): ${blockedURI}` }),
  );
  return crash;
}
