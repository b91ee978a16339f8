// Tells the view of whatever goes wrong in the frame.

/** @import { MessageFromFrame } from "../messages.js" */
import { CallError } from "./api.js";
import { SCRIPT_NAME } from "./script.js";

/**
 * @param {(message: MessageFromFrame) => void} send
 * @returns {(error: unknown) => void} Reports an error that ends the component.
 */
export function reportFaults(send) {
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
