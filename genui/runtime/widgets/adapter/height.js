// Reports the height that a widget asks for, or that of its content until it does. Never the width: some hosts would
// apply it, and the frame would no longer follow the window.

const MAX_ECHOES = 2;
/** Content that follows its frame does so within this time. */
const ECHO_MS = 400;

/**
 * @param {(height: number) => void} report
 * @param {AbortSignal} signal
 */
export function followHeight(report, signal) {
  let last = { height: 0, frame: 0 };
  let echoes = 0;
  let resized = { at: 0, frame: window.innerHeight };
  let lastTry = 0;
  let isMeasuring = true;
  const observer = new ResizeObserver(measure);
  signal.addEventListener("abort", () => observer.disconnect());
  window.addEventListener("resize", () => (resized = { at: performance.now(), frame: window.innerHeight }), { signal });
  // The user caused the next change of height.
  for (const type of ["click", "keydown"])
    window.addEventListener(type, () => (resized.at = -Infinity), { signal, capture: true });

  /** @param {number} wanted */
  function offer(wanted) {
    const [height, frame] = [Math.ceil(wanted), window.innerHeight];
    if (!(height > 0) || height === last.height) return;
    // An observer may hear of a new size before the window does.
    const wasResized = frame !== resized.frame || performance.now() - resized.at < ECHO_MS;
    // Content that is sized by its frame, as with "100vh" and a margin, changes by as much as the frame just has.
    echoes = wasResized && height - last.height === frame - last.frame ? echoes + 1 : 0;
    last = { height, frame };
    clearTimeout(lastTry);
    if (echoes < MAX_ECHOES) report(height);
    // A list that gains equal rows in quick succession looks the same, but does not follow once more after a pause.
    else if (echoes === MAX_ECHOES) lastTry = window.setTimeout(report, ECHO_MS, height);
  }

  function measure() {
    const { documentElement: root, body } = document;
    // A body whose content is all positioned has no height of its own, and keeps the frame that it was given.
    if (isMeasuring && body?.scrollHeight) offer(Math.max(root.getBoundingClientRect().height, body.scrollHeight));
  }

  return {
    start() {
      observer.observe(document.documentElement);
      // Observers wait while a frame is out of sight.
      measure();
    },

    /** @param {number} height */
    set(height) {
      if (height > 0) isMeasuring = false;
      offer(height);
    },
  };
}
