// A host on @mcp-ui/client, for HTML and Remote DOM.
import * as client from "@mcp-ui/client";
import { createElement } from "react";
import { createRoot } from "react-dom/client";

const basic = {
  library: client.basicComponentLibrary,
  remoteElements: ["Button", "Text", "Stack", "Image"].map((name) => client[`remote${name}Definition`]),
};
const NATIVE = { button: "button", heading: "h2", image: "img", text: "p" };

/** What a client with a design system does at start-up: a component for each element that the endpoint lists. */
function libraryOf({ elements }) {
  const componentFor =
    (tagName) =>
    ({ children, onPress, src, alt, ...attributes }) => {
      const tag = NATIVE[tagName.split("-").at(-1)] ?? "div";
      const props = { className: tagName, title: JSON.stringify(attributes), onClick: onPress && (() => onPress()) };
      return tag === "img"
        ? createElement(tag, { src, alt })
        : createElement(tag, { ...props, disabled: "is-disabled" in attributes }, children);
    };
  return {
    library: { name: "own", elements: elements.map(({ tagName }) => ({ tagName, component: componentFor(tagName) })) },
    remoteElements: elements.map(({ tagName, attributes, events = [] }) => ({
      tagName,
      remoteAttributes: attributes.map(({ name }) => name),
      remoteEvents: events.map(({ name }) => name),
    })),
  };
}

window.show = (result, options = {}) => {
  const { manifest, renderData, answers = true } = options;
  const { resource } = result.content.findLast(client.isUIResource);
  async function onUIAction(action) {
    if (!["tool", "prompt", "link"].includes(action.type)) return undefined;
    window.actions.push({ type: action.type, payload: action.payload });
    if (action.type !== "tool") return undefined;
    const answer = await window.call(action.payload.toolName, action.payload.params);
    if (resource.mimeType !== "text/html") window.show(answer, options);
    return answers ? answer : { status: "handled" };
  }
  const place = document.body.appendChild(document.createElement("section"));
  createRoot(place).render(
    createElement(client.UIResourceRenderer, {
      resource,
      onUIAction,
      htmlProps: { autoResizeIframe: { height: true }, iframeRenderData: renderData },
      remoteDomProps: manifest ? libraryOf(manifest) : basic,
    }),
  );
};
