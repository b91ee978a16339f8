/** @import { Coverage, Render } from "../../runtime/component.js" */
/** @import { Keys } from "./places.js" */
import { Misfit, titled } from "../../runtime/component.js";
import { button, h } from "../../runtime/dom.js";
import { counted } from "../../runtime/format.js";
import { entriesOf, toRecord } from "../../runtime/readers/values.js";
import { createMap } from "./map.js";
import { findPlaces, labelOf } from "./places.js";

/** @type {Coverage} */
export const coverage = { showsEveryField: () => true };

/** @type {Render} */
export function render(node, scope) {
  const keys = /** @type {Keys} */ (node);
  const { places, skipped } = findPlaces(scope.data, keys);
  if (!places.length && !skipped) return null;
  if (!places.length) throw new Misfit("It has no coordinates.");
  const { openLink } = scope.host;
  const map = createMap(places, {
    tileUrl: scope.tileUrl,
    open: scope.isCard ? scope.open : undefined,
    label: (place) => labelOf(place, keys),
    describe: ({ fields, lines }) =>
      scope.render(
        { type: "record" },
        lines ? toRecord(entriesOf(fields).filter(([key]) => !/^(geometry|coordinates)$/.test(key))) : fields,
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
