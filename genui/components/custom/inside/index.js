// Starts in a custom component's frame: sets up the page and the global `view`, and runs the script.

/** @import { Inward, Look, Outward, Setup } from "../messages.js" */
import { h } from "../../../runtime/dom.js";
import { setRegion } from "../../../runtime/format.js";
import { standInForSandbox } from "../../../runtime/frames/sandbox.js";
import { components } from "../../../runtime/registry.js";
import { createApi } from "./api.js";
import { reportFaults } from "./faults.js";
import { followHeight } from "./height.js";
import { holdLinks } from "./links.js";
import { runScript } from "./script.js";
import { confineStyles } from "./styles.js";

export function start() {
  // Custom code may draw any component but this one.
  components.delete("custom");
  document.currentScript?.remove();
  /** @param {MessageEvent<Setup>} event */
  function onSetup({ source, data, ports }) {
    if (source !== window.parent) return;
    window.removeEventListener("message", onSetup);
    open(data, ports[0]);
  }
  window.addEventListener("message", onSetup);
}

/** @type {(setup: Setup, port: MessagePort) => void} */
function open(setup, port) {
  const options = /** @type {StructuredSerializeOptions} */ ({ includeUserActivation: true });
  /** @param {Outward} message */
  const send = (message) => port.postMessage(message, options);
  send({ type: "started" });
  const { view, onAnswer, onTheme } = createApi(setup, send);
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
  holdLinks();
  Object.assign(window, { view });

  const { html, css, script = "" } = setup.code;
  document.head.append(h("style", {}, css));
  document.body.append(document.createRange().createContextualFragment(html));
  runScript(script, html).catch(crash);
  // Scripts often wait for these, which are long past.
  document.dispatchEvent(new Event("DOMContentLoaded", { bubbles: true }));
  window.dispatchEvent(new Event("load"));
  followHeight(send);
}
