// Reports the height that a widget asks for, or that of its content until it does. Never the width: some hosts would
// apply it, and the frame would no longer follow the window.

const MAX_ECHOES = 2;

/**
 * @param {(height: number) => void} report
 * @param {AbortSignal} signal
 */
export function followHeight(report, signal) {
  let last = { height: 0, frame: 0 };
  let echoes = 0;
  let isMeasuring = true;
  const observer = new ResizeObserver(measure);
  signal.addEventListener("abort", () => observer.disconnect());

  /** @param {number} wanted */
  function offer(wanted) {
    const [height, frame] = [Math.ceil(wanted), window.innerHeight];
    if (!(height > 0) || height === last.height) return;
    // Content that is sized by its frame, as with "100vh" and a margin, changes by as much as the frame just has.
    echoes = height - last.height === frame - last.frame ? echoes + 1 : 0;
    last = { height, frame };
    if (echoes < MAX_ECHOES) report(height);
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
