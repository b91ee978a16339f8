// Decides whether the user asked for a call that comes from a frame. It trusts only what the browser says.

/** How long browsers count a gesture as recent. */
const GESTURE_MS = 5000;
/** A call may follow the answer to another, as when a list is read again after a change. */
const FOLLOW_UP_MS = 1000;
const CALLS_PER_GESTURE = 10;

let lastGestureOutside = -Infinity;
// The embedded engine loads this module too, and has no events.
for (const type of ["keydown", "pointerdown", "pointerup"])
  globalThis.addEventListener?.(type, () => (lastGestureOutside = performance.now()), true);

/** @typedef {"asked" | "unsure" | "unasked" | "too many"} Verdict */

/**
 * @param {MessageEvent & {userActivation?: UserActivation | null}} event
 * @param {HTMLIFrameElement} frame
 * @returns {Verdict}
 */
function gestureBehind(event, frame) {
  // The question about an earlier call, beside the frame, may have taken the focus.
  if (!frame.parentElement?.contains(document.activeElement)) return "unasked";
  // Chromium stamps a message with the state of its sender.
  if (event.userActivation !== undefined) return event.userActivation?.isActive ? "asked" : "unasked";
  // Other browsers give only this page's state, which a gesture outside the frame also sets.
  if (navigator.userActivation?.isActive === false) return "unasked";
  return navigator.userActivation && performance.now() - lastGestureOutside > GESTURE_MS ? "asked" : "unsure";
}

/** @param {HTMLIFrameElement} frame */
export function watchGestures(frame) {
  let allowance = 0;
  let grantedAt = -Infinity;
  let answeredAt = -Infinity;
  return {
    /**
     * @param {MessageEvent} event The message that holds the call.
     * @returns {Verdict}
     */
    judge(event) {
      const now = performance.now();
      const gesture = gestureBehind(event, frame);
      if (gesture !== "unasked" && now - grantedAt > GESTURE_MS) [allowance, grantedAt] = [CALLS_PER_GESTURE, now];
      const verdict = now - answeredAt < FOLLOW_UP_MS ? "asked" : gesture;
      return verdict === "unasked" || allowance-- > 0 ? verdict : "too many";
    },

    noteAnswer() {
      answeredAt = performance.now();
    },
  };
}
