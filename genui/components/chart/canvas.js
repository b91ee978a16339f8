// The interactive part of a chart: it keeps a drawing fitted to its width, zooms it, and inspects its points.
import { button, h, iconButton } from "../../runtime/dom.js";
import { bisect } from "./scale.js";

/** @import {Memory} from "../../runtime/memory.js" */
/** @import {Drawing, Span} from "./plot.js" */

/**
 * @typedef {object} Subject
 * @property {number[]} xs
 * @property {Span} whole
 * @property {number} band
 * @property {(width: number, span: Span) => Drawing} draw
 * @property {(index: number) => Node[]} describe
 */

const KEYS_HINT = "Points. Arrow keys inspect";
const ZOOM_HINT = ", plus and minus zoom, 0 resets";
const MIN_DRAG = 8;
const TIP_OFFSET = 30;

/** @param {Memory} [memory] Keeps the zoom. Without a memory, as in a card, the chart does not zoom. */
export function createCanvas(memory) {
  const canZoom = Boolean(memory);
  const tip = h("div", { class: "chart-tip", "aria-live": "polite" });
  const brush = h("div", { class: "chart-brush", hidden: true });
  const picture = h("div", { class: "chart-picture", "aria-hidden": "true" });
  const element = h(
    "div",
    {
      class: "chart-canvas",
      role: "application",
      tabindex: 0,
      "aria-label": `${KEYS_HINT}${canZoom ? ZOOM_HINT : ""}.`,
    },
    picture,
    brush,
    tip,
  );
  const reset = button("Reset zoom", () => (zoomTo(subject.whole), element.focus()), { class: "quiet" });
  const zoomOut = iconButton("Zoom out", "M3 8h10", () => zoomBy(2));
  const zoomIn = iconButton("Zoom in", "M8 3v10M3 8h10", () => zoomBy(0.5));
  const zoomControls = h("span", { class: "chart-zoom" }, reset, zoomOut, zoomIn);
  /** @type {Subject} */
  let subject;
  /** @type {Span} */
  let span;
  /** @type {Drawing | undefined} */
  let drawing;
  let [width, inspected] = [0, -1];
  /** @type {{x: number, span: Span} | undefined} */
  let press;

  function redraw() {
    reset.hidden = span[1] - span[0] >= subject.whole[1] - subject.whole[0];
    if (!width) return;
    drawing = subject.draw(width, span);
    picture.replaceChildren(drawing.element);
    zoomControls.hidden = !drawing.valueAt || subject.xs.length < 8;
    const x = subject.xs[inspected];
    inspect(x >= span[0] && x <= span[1] ? inspected : -1, true);
  }

  /** @type {(index: number, isForced?: boolean) => void} */
  function inspect(index, isForced) {
    if (!drawing || (index === inspected && !isForced)) return;
    const x = drawing.highlight((inspected = index));
    tip.replaceChildren(...(index < 0 ? [] : subject.describe(index)));
    const left = x > width / 2 ? x - tip.offsetWidth - TIP_OFFSET : x + TIP_OFFSET;
    tip.style.left = `${Math.max(0, Math.min(left, width - tip.offsetWidth))}px`;
  }

  /** @param {Span} wanted */
  function zoomTo([from, to]) {
    if (!canZoom || !drawing?.valueAt) return;
    const [first, last] = subject.whole;
    const length = Math.max(to - from, subject.band * 3);
    const start = Math.max(first, Math.min((from + to - length) / 2, last - length));
    span = length >= (last - first) * 0.999 ? subject.whole : [start, Math.min(start + length, last)];
    memory?.set("zoom", span === subject.whole ? undefined : { of: String(subject.whole), span });
    redraw();
  }

  /** @param {number} factor */
  function zoomBy(factor) {
    const pivot = subject.xs[inspected] ?? (span[0] + span[1]) / 2;
    zoomTo([pivot - (pivot - span[0]) * factor, pivot + (span[1] - pivot) * factor]);
  }

  /** @param {number} index */
  function goTo(index) {
    inspected = Math.max(0, Math.min(index, subject.xs.length - 1));
    const [x, half] = [subject.xs[inspected], (span[1] - span[0]) / 2];
    if (x < span[0] || x > span[1]) zoomTo([x - half, x + half]);
    else inspect(inspected, true);
  }

  /** @type {(step: number) => () => void} */
  const stepBy = (step) => () => goTo(inspected < 0 ? bisect(subject.xs, span[0]) : inspected + step);
  /** @type {Record<string, () => void>} */
  const keys = {
    ArrowLeft: stepBy(-1),
    ArrowRight: stepBy(1),
    Home: () => goTo(0),
    End: () => goTo(Infinity),
    Escape: () => inspect(-1),
    "+": () => zoomBy(0.5),
    "=": () => zoomBy(0.5),
    "-": () => zoomBy(2),
    0: () => zoomTo(subject.whole),
  };
  element.onkeydown = (event) => {
    if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    // With no point to let go of, Escape closes the full view.
    if (event.key === "Escape" && inspected < 0) return;
    event.preventDefault();
    keys[event.key]();
  };

  // Dragging a mouse selects a stretch to zoom to. A finger inspects, or pans once zoomed.
  element.onpointerdown = ({ offsetX, offsetY, pointerId, button }) => {
    if (button) return;
    press = { x: offsetX, span };
    element.setPointerCapture(pointerId);
    inspect(drawing?.indexAt(offsetX, offsetY) ?? -1);
  };
  element.onpointermove = ({ offsetX, offsetY, pointerType }) => {
    if (canZoom && press && drawing?.valueAt && Math.abs(offsetX - press.x) > MIN_DRAG) {
      const shift = drawing.valueAt(press.x) - drawing.valueAt(offsetX);
      if (pointerType === "mouse") {
        brush.hidden = false;
        brush.style.cssText = `left:${Math.min(press.x, offsetX)}px;width:${Math.abs(offsetX - press.x)}px`;
      } else if (!reset.hidden) zoomTo([press.span[0] + shift, press.span[1] + shift]);
    }
    inspect(drawing?.indexAt(offsetX, offsetY) ?? -1);
  };
  element.onpointerup = element.onpointercancel = ({ offsetX }) => {
    const ends = press && !brush.hidden && drawing?.valueAt && [press.x, offsetX].map(drawing.valueAt);
    press = undefined;
    brush.hidden = true;
    if (ends) zoomTo([Math.min(...ends), Math.max(...ends)]);
  };
  element.onpointerleave = ({ pointerType }) => pointerType === "mouse" && inspect(-1);
  element.onblur = () => inspect(-1);
  element.ondblclick = () => zoomTo(subject.whole);

  // Drawing changes the height, which inside an observer's callback would be reported as a loop.
  new ResizeObserver(() => requestAnimationFrame(() => width !== (width = element.clientWidth) && redraw())).observe(
    element,
  );

  return {
    element,
    zoomControls,
    /** @param {Subject} next */
    show(next) {
      const zoom = memory?.get("zoom");
      span = zoom?.of === String(next.whole) ? zoom.span : next.whole;
      subject = next;
      inspected = -1;
      redraw();
    },
  };
}
