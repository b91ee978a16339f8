// Tells the view how tall the content is, unless that would never end.

/** @import { Outward } from "../messages.js" */
import { h } from "../../dom.js";
import { MAX_HEIGHT } from "../messages.js";

/** More steps than an animation takes. */
const MAX_STEPS = 60;
const RUNAWAY_HEIGHT = 480;

/** @param {(message: Outward) => void} send */
export function followHeight(send) {
  const root = document.documentElement;
  // A scroll bar that showed until the frame caught up would wrap the text, and so change the height again.
  const noScrolling = h("style", {}, "html{overflow-y:hidden}");
  document.head.append(h("style", {}, "html,body{height:auto!important}"), noScrolling);
  let content = -1;
  let frame = window.innerHeight;
  let steps = 0;

  function measure() {
    const height = Math.ceil(Math.max(root.getBoundingClientRect().height, bottomOfContent()));
    // Content that is sized by its frame, as with "100vh" and a margin, grows each time that the frame does.
    const followsFrame = window.innerHeight > frame;
    frame = window.innerHeight;
    if (height === content) return;
    steps = height > content && (followsFrame || height > MAX_HEIGHT) ? steps + 1 : 0;
    content = height;
    const isRunaway = steps > MAX_STEPS || (followsFrame && steps > 2 && height > MAX_HEIGHT);
    noScrolling.disabled = isRunaway || height > MAX_HEIGHT;
    send({ type: "height", height: isRunaway ? RUNAWAY_HEIGHT : height });
    if (!isRunaway) return;
    observer.disconnect();
    window.removeEventListener("resize", measure);
    send({ type: "fault", reason: "has a height that never settles. Do not size content by the window or in vh." });
  }

  const observer = new ResizeObserver(measure);
  observer.observe(root);
  window.addEventListener("resize", measure);
  // Observers wait while a frame is out of sight.
  measure();
}

/** Includes what is positioned absolutely, which adds nothing to the height of the page. */
function bottomOfContent() {
  const placed = [...document.body.children].filter((child) => getComputedStyle(child).position === "absolute");
  return Math.max(0, ...placed.map((child) => child.getBoundingClientRect().bottom + window.scrollY));
}
