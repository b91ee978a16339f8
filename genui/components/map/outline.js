/** @import { Keys } from "./places.js" */
import { Misfit } from "../../runtime/component.js";
import { firstOf, titled } from "../../runtime/outline/blocks.js";
import { coordinatesOf, findPlaces, labelOf } from "./places.js";

export const outline = titled((node, { data }) => {
  const keys = /** @type {Keys} */ (node);
  const { places } = findPlaces(data, keys);
  if (!places.length) throw new Misfit("It has no coordinates.");
  return firstOf(places, "place", (some) => ({
    kind: "table",
    columns: ["Place", "Coordinates"],
    rows: some.map((place) => {
      const [longitude, latitude] = place.position;
      const url = `https://www.openstreetmap.org/?mlat=${latitude}&mlon=${longitude}#map=15/${latitude}/${longitude}`;
      const cells = [labelOf(place, keys), coordinatesOf(place.position)];
      return { cells, buttons: [{ kind: "button", label: "Open map", effect: { url } }] };
    }),
  }));
});
