import { fill, h, iconButton } from "../../runtime/dom.js";
import { coordinatesOf } from "./places.js";

/** @import {Place} from "./places.js" */

/**
 * The panel under the map. It pages through places that share a marker.
 * @param {import("./map.js").MapOptions} options
 * @param {() => void} onClose
 */
export function createDetails({ label, describe, link }, onClose) {
  const [heading, counter, body] = [h("div", { class: "map-heading row grow" }), h("span", {}), h("div", {})];
  const pager = h(
    "span",
    { class: "row" },
    iconButton("Previous place", "M10 4 6 8l4 4", () => turn(-1)),
    counter,
    iconButton("Next place", "m6 4 4 4-4 4", () => turn(1)),
  );
  const closer = iconButton("Close", "M4 4l8 8M12 4l-8 8", onClose);
  const panel = h("div", { class: "map-details", hidden: true }, h("header", {}, heading, pager, closer), body);
  /** @type {Place[]} */
  let places = [];
  let index = 0;

  /** @param {number} step */
  function turn(step) {
    index = (index + step + places.length) % places.length;
    const place = places[index];
    const [longitude, latitude] = place.position;
    const url = `https://www.openstreetmap.org/?mlat=${latitude}&mlon=${longitude}#map=16/${latitude}/${longitude}`;
    const [name, coordinates] = [label(place), coordinatesOf(place.position)];
    fill(
      heading,
      h("strong", {}, name),
      name !== coordinates && h("span", { class: "muted" }, coordinates),
      link("Open street map", url),
    );
    counter.textContent = `${index + 1} of ${places.length}`;
    fill(body, !closer.hidden && describe(place));
  }

  return {
    element: h("div", { "aria-live": "polite" }, panel),
    isShown: () => !panel.hidden,
    /** @type {(chosen: Place[], isFull: boolean) => void} */
    show(chosen, isFull) {
      [places, index] = [chosen, 0];
      panel.hidden = !chosen.length;
      pager.hidden = chosen.length < 2;
      closer.hidden = !isFull;
      if (chosen.length) turn(0);
    },
  };
}
