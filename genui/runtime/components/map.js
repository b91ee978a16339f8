/** @import { Render } from "../component.js" */
/** @import { Keys } from "../map/places.js" */
import { Misfit, titled } from "../component.js";
import { button, h } from "../dom.js";
import { counted } from "../format.js";
import { createMap } from "../map/index.js";
import { findPlaces, labelOf } from "../map/places.js";
import { entriesOf, toRecord } from "../readers/values.js";

/** @type {Render} */
export function render(node, scope) {
  const keys = /** @type {Keys} */ (node);
  const { places, skipped } = findPlaces(scope.data, keys);
  if (!places.length && !skipped) return null;
  if (!places.length) throw new Misfit("It has no coordinates.");
  const { openLink } = scope.host;
  const map = createMap(places, {
    tileUrl: scope.tileUrl,
    label: (place) => labelOf(place, keys),
    describe: ({ fields, lines }) =>
      scope.render(
        { type: "record" },
        toRecord(entriesOf(fields).filter(([key]) => !lines || !/^(geometry|coordinates)$/.test(key))),
      ),
    link(text, url) {
      if (!openLink) return undefined;
      const link = button(text, () => openLink(url).catch(() => link.replaceWith(url)), { class: "map-link" });
      return link;
    },
  });
  const note =
    skipped > 0 && h("small", { class: "muted" }, `Left out: ${counted(skipped, "row")} with no coordinates.`);
  return titled(node, scope, map, note);
}
