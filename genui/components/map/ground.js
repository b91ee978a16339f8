// What lies under the markers: the world's coastlines, or street tiles.
import { h, svg } from "../../runtime/dom.js";
import { project, worldSize } from "./projection.js";
import { BORDERS, COASTS, STEPS_PER_DEGREE, ZERO } from "./world.js";

/** @import {Camera, Size} from "./projection.js" */
/** @typedef {{element: Element, draw(camera: Camera, size: Size): void}} Layer */

/** At a higher zoom, the coastlines are too coarse to help. */
export const COASTLINE_MAX_ZOOM = 5;
const UNITS = 4096;

/** @param {string} walk */
function pathOf(walk) {
  let [east, north, path, pen] = [0, 0, "", ""];
  for (const [move] of walk.matchAll(/[! ]|../g)) {
    if (move.length === 1) pen = move === "!" ? "M" : "";
    else [east, north] = [east + move.charCodeAt(0) - ZERO, north + move.charCodeAt(1) - ZERO];
    if (!pen) continue;
    const { x, y } = project([east / STEPS_PER_DEGREE, north / STEPS_PER_DEGREE]);
    path += `${pen}${(x * UNITS).toFixed(1)} ${(y * UNITS).toFixed(1)}`;
    pen = "L";
  }
  return path;
}

/** @returns {Layer} */
export function createCoastlines() {
  const [coasts, borders] = [COASTS, BORDERS].map(pathOf);
  const copies = [-1, 0, 1].map((copy) =>
    svg(
      "g",
      { transform: `translate(${copy * UNITS})` },
      svg("path", { class: "map-land", d: coasts }),
      svg("path", { class: "map-borders", d: borders }),
    ),
  );
  const element = svg("svg", { class: "map-layer", "aria-hidden": "true" }, ...copies);
  return {
    element,
    draw({ x, y, zoom }, { width, height }) {
      const [across, down] = [width / worldSize(zoom), height / worldSize(zoom)];
      const box = [x - across / 2, y - down / 2, across, down];
      element.setAttribute("viewBox", box.map((side) => side * UNITS).join(" "));
      element.style.display = zoom > COASTLINE_MAX_ZOOM ? "none" : "";
    },
  };
}

/** OpenStreetMap blocks requests without a Referer, which a frame can send only if it has a web origin and URL. */
export const canSendReferer = () => /^https?:/.test(self.origin) && location.protocol !== "blob:";

/** `onFailure` is called if a tile fails before any has loaded. @type {(template: string, onFailure: () => void) => Layer} */
export function createTiles(template, onFailure) {
  const element = h("div", { class: "map-layer map-tiles" });
  /** @type {Map<string, HTMLElement>} */
  let tiles = new Map();
  let hasLoaded = false;
  const image = {
    alt: "",
    referrerpolicy: "origin",
    onload: () => (hasLoaded = true),
    onerror: () => hasLoaded || onFailure(),
  };
  return {
    element,
    draw({ x, y, zoom }, { width, height }) {
      const level = Math.max(Math.round(zoom), 0);
      const count = 2 ** level;
      const side = worldSize(zoom) / count;
      const [left, top] = [x * count * side - width / 2, y * count * side - height / 2];
      const shown = new Map();
      for (let column = Math.floor(left / side); column * side < left + width; column++) {
        for (let row = Math.max(Math.floor(top / side), 0); row < count && row * side < top + height; row++) {
          const key = `${level} ${column} ${row}`;
          const src = template
            .replace("{z}", `${level}`)
            .replace("{x}", `${(column + 8 * count) % count}`)
            .replace("{y}", `${row}`);
          const tile = tiles.get(key) ?? element.appendChild(h("img", { ...image, src }));
          // Whole pixels leave no seams.
          tile.style.cssText = `translate:${Math.floor(column * side - left)}px ${Math.floor(row * side - top)}px;width:${Math.ceil(side)}px`;
          shown.set(key, tile);
        }
      }
      for (const [key, tile] of tiles) if (!shown.has(key)) tile.remove();
      tiles = shown;
    },
  };
}
