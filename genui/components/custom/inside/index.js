// Starts in a custom component's frame: sets up the page and the global `view`, and runs the script.

/** @import { MessageToFrame, Appearance, MessageFromFrame, Setup } from "../messages.js" */
import { h } from "../../../runtime/dom.js";
import { view as settingsOfView } from "../../../runtime/fields/settings.js";
import { setRegion } from "../../../runtime/format.js";
import { patchForSandbox } from "../../../runtime/frames/sandbox.js";
import { components } from "../../../runtime/registry.js";
import { createApi } from "./api.js";
import { reportFaults } from "./faults.js";
import { followHeight } from "./height.js";
import { blockLinks } from "./links.js";
import { runScript } from "./script.js";
import { confineStyles } from "./styles.js";

export function start() {
  // Custom code may draw any component but itself, and those that need the view's state.
  for (const type of ["custom", "control", "query", "form"]) components.delete(type);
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
  /** @param {MessageFromFrame} message */
  const send = (message) => port.postMessage(message, options);
  send({ type: "started" });
  const { view, onAnswer, onTheme } = createApi(setup, send);
  /** @param {Appearance} appearance */
  const applyAppearance = ({ theme, style }) => {
    document.documentElement.style.cssText = `${style};color-scheme:${theme}`;
    document.documentElement.dataset.theme = theme;
    onTheme(theme);
  };
  port.onmessage = (/** @type {MessageEvent<MessageToFrame>} */ { data }) =>
    data.type === "appearance" ? applyAppearance(data) : onAnswer(data);

  const crash = reportFaults(send);
  settingsOfView.fields = setup.fields;
  setRegion(setup.region.locale, setup.region.timeZone);
  applyAppearance(setup.appearance);
  confineStyles();
  patchForSandbox();
  blockLinks();
  Object.assign(window, { view });

  const { html, css, script = "" } = setup.code;
  document.head.append(h("style", {}, css));
  document.body.append(document.createRange().createContextualFragment(html));
  runScript(script, html).catch(crash);
  // Scripts often wait for these events, which fired before the script was added.
  document.dispatchEvent(new Event("DOMContentLoaded", { bubbles: true }));
  window.dispatchEvent(new Event("load"));
  followHeight(send);
}
