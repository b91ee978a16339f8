// Lets a stage's next view start unseen behind the present one, so that a changing preview does not flash.
import { markLoading } from "./host.js";

/** The element for the next view. If the stage shows no view now, it is the stage's only content. @param {HTMLElement} stage */
export function addLayer(stage) {
  const present = stage.querySelector(".layer:not([inert])");
  const layer = Object.assign(document.createElement("div"), { className: "layer" });
  layer.inert = Boolean(present && !stage.ariaBusy);
  // A host starts its frame at the height of the frame that it replaces.
  const placeholder = layer.appendChild(document.createElement("iframe"));
  placeholder.style.height = present?.querySelector("iframe")?.style.height ?? "";
  for (const other of [...stage.children]) if (other !== present || !layer.inert) other.remove();
  return stage.appendChild(layer);
}

/** @param {HTMLElement} layer */
export function showLayer(layer) {
  layer.previousElementSibling?.remove();
  layer.inert = false;
  markLoading(/** @type {HTMLElement} */ (layer.parentElement), false);
}
