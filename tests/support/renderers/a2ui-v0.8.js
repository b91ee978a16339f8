// A host on @a2ui/lit for v0.8, which leaves the theme and the making of an action to its host.
import { Context } from "@a2ui/lit/ui";
import { Data } from "@a2ui/lit/v0_8";
import { answerActions, surfaceIn } from "./a2ui.js";

const hints = "all container element label h1 h2 h3 h4 h5 caption body".split(" ");
const parts = { ...Object.fromEntries(hints.map((name) => [name, {}])), controls: { all: {}, selected: {} } };
const names = "Button Card CheckBox Column Divider Image List Row Tabs Text TextField".split(" ");
const withParts = ["CheckBox", "Image", "Tabs", "Text", "TextField"];
const theme = {
  components: Object.fromEntries(names.map((name) => [name, withParts.includes(name) ? parts : {}])),
  markdown: {},
};
document.addEventListener(
  "context-request",
  (event) => event.context === Context.themeContext && event.callback(theme),
);

const plain = (value) => (value?.entries && value.get ? Object.fromEntries(value.entries()) : value);

window.show = (result) => {
  const messages = surfaceIn(result);
  if (!messages) return;
  const processor = Data.createSignalA2uiMessageProcessor();
  processor.processMessages(messages);
  const [[surfaceId, surface]] = processor.getSurfaces();
  const element = Object.assign(document.createElement("a2ui-surface"), { surfaceId, surface, processor });
  element.addEventListener("a2uiaction", ({ detail: { action, sourceComponent, sourceComponentId } }) => {
    const valueOf = ({ path, ...literal }) =>
      path ? plain(processor.getData(sourceComponent, path, surfaceId)) : Object.values(literal)[0];
    const context = Object.fromEntries(action.context.map(({ key, value }) => [key, valueOf(value)]));
    answerActions({ name: action.name, surfaceId, sourceComponentId, timestamp: new Date().toISOString(), context });
  });
  document.body.appendChild(document.createElement("section")).append(element);
};
