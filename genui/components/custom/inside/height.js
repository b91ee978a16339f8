// Tells the view how tall the content is, and stops if each report only makes the content grow.

/** @import { MessageFromFrame } from "../messages.js" */
import { h } from "../../../runtime/dom.js";
import { MAX_HEIGHT } from "../messages.js";

/** More steps than an animation takes. */
const MAX_STEPS = 60;
const RUNAWAY_HEIGHT = 480;

/** @param {(message: MessageFromFrame) => void} send */
export function followHeight(send) {
  const { documentElement: root, body } = document;
  // A scroll bar that showed until the frame caught up would wrap the text, and so change the height again.
  const noScrolling = h("style", {}, "html{overflow-y:hidden}");
  document.head.append(h("style", {}, "html,body{height:auto!important}body{position:relative}"), noScrolling);
  let content = -1;
  let frame = window.innerHeight;
  let steps = 0;

  function measure() {
    // The second includes what sticks out of the body, such as an open menu.
    const height = Math.ceil(Math.max(root.getBoundingClientRect().height, body.offsetTop + body.scrollHeight));
    // Content that is sized by its frame, as with "100vh" and a margin, grows each time that the frame does.
    const followsFrame = window.innerHeight > frame;
    frame = window.innerHeight;
    if (height === content) return;
    steps = height > content && followsFrame ? steps + 1 : 0;
    content = height;
    const isRunaway = steps > MAX_STEPS || (steps > 2 && height > MAX_HEIGHT);
    noScrolling.disabled = isRunaway || height > MAX_HEIGHT;
    send({ type: "height", height: isRunaway ? RUNAWAY_HEIGHT : height });
    if (!isRunaway) return;
    resizes.disconnect();
    changes.disconnect();
    window.removeEventListener("resize", measure);
    send({ type: "fault", reason: "has a height that never settles. Do not size content by the window or in vh." });
  }

  const resizes = new ResizeObserver(measure);
  resizes.observe(root);
  const changes = new MutationObserver(measure);
  changes.observe(body, { subtree: true, childList: true, attributes: true });
  window.addEventListener("resize", measure);
  // Observers wait while a frame is out of sight.
  measure();
}
