import { h } from "../../runtime/dom.js";
import { cluster, worldSize, wrap } from "./projection.js";

/** @import {Place} from "./places.js" */
/** @import {Camera, Point, Size} from "./projection.js" */
/** @typedef {Point & {place: Place}} Pin */

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/**
 * A button for each place in view, or for each group of places that would overlap. They share one tab stop.
 * @param {Pin[]} pins
 * @param {(place: Place) => string} label
 * @param {(members: Pin[]) => void} onPress
 */
export function createMarkers(pins, label, onPress) {
  const element = h("div", { class: "map-layer map-markers" });
  /** @type {{members: Pin[], button?: HTMLElement}[]} */
  let markers = [];
  let level = NaN;
  /** @type {Place | undefined} */
  let selected;

  /** @param {Pin[]} members */
  function buttonFor(members) {
    const others = members.length - 1;
    const count = others < 999 ? String(others + 1) : `${Math.floor(members.length / 1000)}k`;
    const title = others ? `${count} places: ${label(members[0].place)} and ${others} more` : label(members[0].place);
    const onclick = () => onPress(members);
    return h(
      "button",
      { type: "button", tabindex: -1, title, "aria-label": title, onclick },
      others ? count : undefined,
    );
  }

  /** @param {Place} [place] */
  function select(place) {
    selected = place;
    for (const { members, button } of markers) {
      if (button) button.ariaCurrent = String(!!place && members.some((pin) => pin.place === place));
    }
  }

  element.onkeydown = (event) => {
    if (!STEPS[event.key]) return;
    event.preventDefault();
    const buttons = [...element.querySelectorAll("button")];
    const next = buttons.findIndex((button) => button === event.target) + STEPS[event.key];
    buttons.at(next % buttons.length)?.focus();
  };
  element.addEventListener("focusin", ({ target }) => {
    for (const button of element.querySelectorAll("button")) button.tabIndex = button === target ? 0 : -1;
  });

  return {
    element,
    select,
    /** @type {(camera: Camera, size: Size) => void} */
    draw(camera, { width, height }) {
      const hadFocus = element.contains(document.activeElement);
      // The zoom is rounded to half steps, so that a pinch does not regroup the markers on every frame.
      if (level !== (level = Math.floor(camera.zoom * 2) / 2)) {
        markers = cluster(pins, level).map((members) => ({ members }));
        element.replaceChildren();
      }
      const scale = worldSize(camera.zoom);
      for (const marker of markers) {
        const [x, y] = [wrap(marker.members[0].x - camera.x) * scale, (marker.members[0].y - camera.y) * scale];
        if (Math.abs(x) > width / 2 || Math.abs(y) > height / 2) marker.button = void marker.button?.remove();
        else (marker.button ??= element.appendChild(buttonFor(marker.members))).style.translate = `${x}px ${y}px`;
      }
      if (!element.querySelector("[tabindex='0']")) element.firstElementChild?.setAttribute("tabindex", "0");
      if (hadFocus && !element.contains(document.activeElement)) element.parentElement?.focus();
      select(selected);
    },
  };
}
