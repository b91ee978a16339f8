// Decides whether the view is a card, is expanded in place, or is in full screen.

/** @import { Host, HostContext } from "../hosts/types.js" */

/** @typedef {"card" | "expanded" | "fullscreen"} Form */

/** @param {() => void} onChange Is called when the form changes. */
export function trackDisplay(onChange) {
  /** @type {Form} */
  let form = "card";
  /** @type {Host["requestDisplayMode"]} */
  let request;

  /** @param {Form} next */
  function become(next) {
    if (next === form) return;
    form = next;
    onChange();
  }

  return {
    get form() {
      return form;
    },

    /** @type {(host: Host, context: HostContext) => void} */
    follow({ requestDisplayMode }, { displayMode, availableDisplayModes }) {
      request = availableDisplayModes?.includes("fullscreen") ? requestDisplayMode : undefined;
      become(displayMode === "fullscreen" ? "fullscreen" : form === "fullscreen" ? "card" : form);
    },

    async open() {
      if (form !== "card") return;
      // The host's answer arrives through `follow`. After a refusal, the view is still a card.
      if (request) await request("fullscreen").catch(() => {});
      if (form === "card") become("expanded");
    },

    close() {
      if (form === "expanded") become("card");
      else if (form === "fullscreen") request?.("inline").catch(() => {});
    },
  };
}
