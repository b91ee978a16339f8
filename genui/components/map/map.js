import { h, iconButton, svg } from "../../runtime/dom.js";
import { counted } from "../../runtime/format.js";
import { createDetails } from "./details.js";
import { listenForGestures } from "./gestures.js";
import { canSendReferer, createCoastlines, createTiles, COASTLINE_MAX_ZOOM } from "./ground.js";
import { createMarkers } from "./markers.js";
import { clamp, cluster, fit, project, worldSize, wrap } from "./projection.js";
import "./style.css";

/** @import {Place} from "./places.js" */
/** @import {Camera, Point} from "./projection.js" */

/**
 * @typedef {object} MapOptions
 * @property {string | null} tileUrl
 * @property {() => void} [open] Given in a card, where the map is a still picture that opens the full view.
 * @property {(place: Place) => string} label
 * @property {(place: Place) => Node | null} describe
 * @property {(text: string, url: string) => Node | undefined} link Nothing where the host opens no links.
 */

const STREET_ZOOM = 15;
const TILE_MAX_ZOOM = 18;
const KEYS_HINT = "Arrow keys pan, plus and minus zoom, 0 shows every place. Ctrl with the wheel zooms too.";

/** @type {(places: Place[], options: MapOptions) => HTMLElement} */
export function createMap(places, options) {
  const { open } = options;
  const tiles = options.tileUrl && canSendReferer() ? createTiles(options.tileUrl, dropTiles) : undefined;
  let maxZoom = tiles ? TILE_MAX_ZOOM : COASTLINE_MAX_ZOOM;
  const pins = places.map((place) => ({ ...project(place.position), place }));
  const lines = places.flatMap((place) => place.lines ?? []).map((line) => line.map(project));
  const size = { width: 0, height: 0 };
  let home = { x: 0, y: 0, zoom: 0 };
  let camera = home;
  let minZoom = 0;
  let isHome = true;

  const details = createDetails(options, () => select([]));
  const markers = createMarkers(pins, options.label, (members) => {
    const closer = fit(members, size, Math.min(maxZoom, camera.zoom + 4));
    if (closer.zoom > camera.zoom + 0.2 && cluster(members, maxZoom).length > 1) {
      look(closer);
      surface.focus({ preventScroll: true });
    } else select(members.map(({ place }) => place));
  });
  const shapes = svg("path", { class: "map-shapes" });
  let layers = [createCoastlines(), ...(tiles ? [tiles] : []), markers];
  const surface = h(
    "div",
    open
      ? { class: "map-surface", onclick: open }
      : { class: "map-surface", role: "application", tabindex: 0, "aria-label": KEYS_HINT },
    ...layers.map(({ element }) => element),
  );
  markers.element.before(svg("svg", { class: "map-layer", "aria-hidden": "true" }, shapes));

  /** @param {Place[]} chosen */
  function select(chosen) {
    if (!chosen.length) surface.focus({ preventScroll: true });
    markers.select(chosen[0]);
    details.show(chosen, true);
  }

  /** @param {Camera} wanted */
  function look(wanted) {
    isHome = wanted === home;
    const zoom = clamp(wanted.zoom, minZoom, maxZoom);
    const scale = worldSize(zoom);
    const edge = Math.min(size.height / 2 / scale, 0.5);
    camera = { x: wanted.x - Math.floor(wanted.x), y: clamp(wanted.y, edge, 1 - edge), zoom };
    for (const layer of layers) layer.draw(camera, size);
    const paths = lines.map((line) => {
      let x = wrap(line[0].x - camera.x);
      const corners = line.map((point, i) => {
        x += i && wrap(point.x - line[i - 1].x);
        return `${Math.round(x * scale + size.width / 2)} ${Math.round((point.y - camera.y) * scale + size.height / 2)}`;
      });
      return "M" + corners.join("L");
    });
    shapes.setAttribute("d", paths.join(""));
    zoomIn.ariaDisabled = String(zoom >= maxZoom);
    zoomOut.ariaDisabled = String(zoom <= minZoom);
  }

  /** @type {(x: number, y: number, steps: number, around?: Point) => void} */
  function move(x, y, steps, around = { x: 0, y: 0 }) {
    const zoom = clamp(camera.zoom + steps, minZoom, maxZoom);
    const [before, after] = [worldSize(camera.zoom), worldSize(zoom)];
    look({
      x: camera.x + (around.x - x) / before - around.x / after,
      y: camera.y + (around.y - y) / before - around.y / after,
      zoom,
    });
  }

  const zoomIn = iconButton("Zoom in", "M8 3v10M3 8h10", () => move(0, 0, 1));
  const zoomOut = iconButton("Zoom out", "M3 8h10", () => move(0, 0, -1));
  const showAll = iconButton("Show every place", "M3 6V3h3m4 0h3v3m0 4v3h-3m-4 0H3v-3", () => look(home));
  const controls = h("div", { class: "map-controls box" }, zoomIn, zoomOut, showAll);
  const osm = "© OpenStreetMap contributors";
  const credit = tiles ? [options.link(osm, "https://www.openstreetmap.org/copyright") ?? osm, " · "] : [];

  if (open) markers.element.inert = true;
  else listenForGestures(surface, move);
  surface.addEventListener("keydown", (event) => {
    const { key, ctrlKey, metaKey } = event;
    if (key === "0" && !ctrlKey && !metaKey) look(home);
    if (key !== "Escape" || !details.isShown()) return;
    event.preventDefault(); // Or it would also close the full view.
    select([]);
  });
  new ResizeObserver(fitToSurface).observe(surface);

  function dropTiles() {
    tiles?.element.remove();
    layers = layers.filter((layer) => layer !== tiles);
    maxZoom = COASTLINE_MAX_ZOOM;
    fitToSurface();
  }

  function fitToSurface() {
    if (!surface.clientWidth) return;
    Object.assign(size, { width: surface.clientWidth, height: surface.clientHeight });
    // One step short of its limit, the coastlines show enough to tell where a place is.
    home = fit([...pins, ...lines.flat()], size, maxZoom === TILE_MAX_ZOOM ? STREET_ZOOM : COASTLINE_MAX_ZOOM - 1);
    minZoom = clamp(home.zoom, Math.log2(size.width / 512), Math.log2(size.width / 256));
    look(isHome ? home : camera);
  }

  if (places.length === 1) details.show(places, false);

  return h(
    "figure",
    {
      class: "map box",
      "aria-label": `Map of ${places.length > 1 ? counted(places.length, "place") : options.label(places[0])}`,
    },
    h("div", { class: "map-frame" }, surface, !open && controls, h("small", {}, ...credit, "Made with Natural Earth")),
    details.element,
  );
}
