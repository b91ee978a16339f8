/** @import { Coverage, Render } from "../../runtime/component.js" */
import { interpolate, titled } from "../../runtime/component.js";
import { fill, h } from "../../runtime/dom.js";
import { view } from "../../runtime/fields/settings.js";
import { region, shorten } from "../../runtime/format.js";
import { toJson } from "../../runtime/readers/values.js";
import { leaveOut } from "../../runtime/ui/compact.js";
import { logFault, note } from "../../runtime/ui/notice.js";
import { createFrame } from "./frame.js";
import { createRelay } from "./relay.js";
import "./style.css";

const MAX_REASON = 300;
const MAX_OMISSIONS = 60;

/** @type {Coverage} */
export const coverage = { showsEveryField: () => true };

/** @type {Render} */
export function render(node, scope) {
  const { html, css, script, title, tools = [] } = node;
  const name = interpolate(title ?? "", scope.data) || `${document.querySelector("h1")?.textContent}: custom view`;
  const mayWantText = scope.parts.length > 0 && scope.asWritten !== undefined;
  let hasCalled = false;
  const setup = {
    code: { html, css, script },
    data: toJson(scope.data),
    findsItems: mayWantText,
    input: scope.input,
    tools: tools.filter(scope.findTool),
    region,
    isCard: scope.isCard,
    fields: view.fields,
  };
  const frame = createFrame(name, setup, {
    onLost: fallBack,
    onMessage(event, reply) {
      const message = event.data;
      hasCalled ||= message?.type === "call";
      if (message?.type === "call")
        relay.answer(/** @type {MessageEvent} */ (event)).then((answer) => reply({ type: "answer", ...answer }));
      else if (message?.type === "omissions") leaveOut(frame, shorten(String(message.words), MAX_OMISSIONS));
      else if (message?.type === "crash") fallBack(shorten(String(message.reason), MAX_REASON));
      else if (message?.type === "fault") logFault(`custom code ${shorten(String(message.reason), MAX_REASON)}`);
    },
  });
  const relay = createRelay(tools, frame, scope);
  const element = h("div", { class: "stack tight custom" }, frame, relay.outlets);

  /** @param {string} reason */
  function fallBack(reason) {
    // Code that fails on the items in a text may have been written for the text itself.
    if (mayWantText && !hasCalled)
      return fill(element, scope.render({ ...node, title: undefined, from: undefined }, scope.asWritten));
    logFault(`custom code failed. ${reason}`);
    const explanation = note(`This custom view failed, so here is its data. ${reason}`);
    fill(element, explanation, scope.render({ type: "auto" }, scope.data));
  }

  return titled(node, scope, element);
}
