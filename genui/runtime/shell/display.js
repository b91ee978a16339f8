// Decides whether the view is a card, is expanded in place, or is in full screen.

/** @import { Host, HostContext } from "../hosts/types.js" */

/** @typedef {"card" | "expanded" | "fullscreen"} Form */

/** A host that has not answered by then is taken to have refused. */
const PATIENCE_MS = 2000;

/** @param {() => void} onChange Is called when the form changes. */
export function trackDisplay(onChange) {
  /** @type {Form} */
  let form = "card";
  /** @type {Host["requestDisplayMode"]} */
  let request;
  /** @type {string[]} */
  let modes = [];
  let hostHasExit = false;
  /** @param {string} mode */
  const canAskFor = (mode) => Boolean(request) && modes.includes(mode);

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

    get needsCloseButton() {
      return form === "expanded" || (form === "fullscreen" && canAskFor("inline") && !hostHasExit);
    },

    /** @type {(host: Host, context: HostContext) => void} */
    follow({ requestDisplayMode, hasOwnExit = false }, { displayMode, availableDisplayModes }) {
      [request, modes, hostHasExit] = [requestDisplayMode, availableDisplayModes ?? [], hasOwnExit];
      become(displayMode === "fullscreen" ? "fullscreen" : form === "fullscreen" ? "card" : form);
    },

    async open() {
      if (form !== "card") return;
      // The host's answer arrives through `follow`. After a refusal, the view is still a card.
      if (canAskFor("fullscreen"))
        await new Promise((resolve) => {
          setTimeout(resolve, PATIENCE_MS);
          request?.("fullscreen").then(resolve, resolve);
        });
      if (form === "card") become("expanded");
    },

    close() {
      if (form === "expanded") become("card");
      else if (form === "fullscreen" && canAskFor("inline")) request?.("inline").catch(() => {});
    },
  };
}
