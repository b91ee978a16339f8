// Pointer, touch and keyboard input. A plain wheel, and one finger moving up or down, are left to scroll the page.

const KEY_STEP = 80;
const DRAG_THRESHOLD = 4;
/** @type {Record<string, [x: number, y: number, zoom: number]>} */
const KEYS = {
  ArrowLeft: [KEY_STEP, 0, 0],
  ArrowRight: [-KEY_STEP, 0, 0],
  ArrowUp: [0, KEY_STEP, 0],
  ArrowDown: [0, -KEY_STEP, 0],
  "+": [0, 0, 1],
  "=": [0, 0, 1],
  "-": [0, 0, -1],
};

/**
 * @param {HTMLElement} surface
 * @param {(x: number, y: number, zoom: number, around?: {x: number, y: number}) => void} move Drags the map by so many
 *   pixels, and zooms it around a pixel counted from its middle.
 */
export function listenForGestures(surface, move) {
  /** @type {Map<number, {x: number, y: number}>} */
  const pointers = new Map();
  let isDragging = false;

  /** @param {MouseEvent} event */
  function locate({ clientX, clientY }) {
    const { left, top, width, height } = surface.getBoundingClientRect();
    return { x: clientX - left - width / 2, y: clientY - top - height / 2 };
  }

  function grip() {
    const [first, second = first] = pointers.values();
    const spread = Math.hypot(first.x - second.x, first.y - second.y) || 1;
    return { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2, spread };
  }

  surface.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) pointers.clear();
    if (!event.button) pointers.set(event.pointerId, locate(event));
    isDragging = false;
  });
  surface.addEventListener("pointermove", (event) => {
    const [from, to] = [pointers.get(event.pointerId), locate(event)];
    // Capturing the pointer at once would take the click away from a marker.
    if (!from || !event.buttons || !(isDragging ||= Math.hypot(to.x - from.x, to.y - from.y) > DRAG_THRESHOLD)) return;
    surface.setPointerCapture(event.pointerId);
    const before = grip();
    pointers.set(event.pointerId, to);
    const after = grip();
    move(after.x - before.x, after.y - before.y, Math.log2(after.spread / before.spread), after);
  });
  surface.onpointerup = surface.onpointercancel = ({ pointerId }) => pointers.delete(pointerId);
  surface.addEventListener("touchmove", (event) => event.touches.length > 1 && event.preventDefault(), {
    passive: false,
  });
  surface.addEventListener("dblclick", (event) => event.target === surface && move(0, 0, 1, locate(event)));
  // A pinch on a trackpad arrives as a wheel with Ctrl.
  surface.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      move(0, 0, -Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY) / 60, 0.6), locate(event));
    },
    { passive: false },
  );
  surface.addEventListener("keydown", (event) => {
    if (!KEYS[event.key] || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    move(...KEYS[event.key]);
  });
}
