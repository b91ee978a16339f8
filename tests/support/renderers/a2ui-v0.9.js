// A host on @a2ui/lit for v0.9. With a catalog id, it also has a native maps:MapView.
import { A2uiController, A2uiLitElement, basicCatalog } from "@a2ui/lit/v0_9";
import { Catalog, MessageProcessor } from "@a2ui/web_core/v0_9";
import { answerActions, surfaceIn } from "./a2ui.js";

function withMapView(catalogId) {
  const text = basicCatalog.components.get("Text");
  const api = { name: "maps:MapView", schema: text.schema.pick({}).passthrough() };
  customElements.define(
    "native-map",
    class extends A2uiLitElement {
      createController() {
        return new A2uiController(this, api);
      }
      render() {
        const { label, latitude } = this.context.componentModel.properties;
        return Object.assign(document.createElement("p"), { textContent: `Native map of ${label} at ${latitude}` });
      }
    },
  );
  const components = [...basicCatalog.components.values(), { ...api, tagName: "native-map" }];
  return new Catalog(catalogId, "0.9", components, [...basicCatalog.functions.values()]);
}

let processor;

window.show = (result, { catalogId } = {}) => {
  if (!processor) {
    processor = new MessageProcessor([basicCatalog, ...(catalogId ? [withMapView(catalogId)] : [])], answerActions);
    processor.onSurfaceCreated((surface) => {
      const place = document.body.appendChild(document.createElement("section"));
      place.append(Object.assign(document.createElement("a2ui-surface"), { surface }));
    });
  }
  processor.processMessages(surfaceIn(result) ?? []);
};
