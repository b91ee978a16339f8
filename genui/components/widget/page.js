// The whole view, where it is an imported widget. It has no title, form or readers: the widget does all that itself.

/** @import { SpecNode } from "../../runtime/component.js" */
/** @import { Connect, Host, HostContext } from "../../runtime/hosts/types.js" */
/** @import { Tools } from "../../runtime/shell/tools.js" */
/** @import { Effect } from "../../runtime/widgets/frame.js" */
import { fill, h } from "../../runtime/dom.js";
import { createConfirmations } from "../../runtime/frames/confirmations.js";
import { watchGestures } from "../../runtime/frames/gestures.js";
import { createCard } from "../../runtime/shell/card.js";
import { applyAppearance, reportHeight } from "../../runtime/shell/frame.js";
import { toolNamed } from "../../runtime/shell/tools.js";
import { describeCall } from "../../runtime/ui/call.js";
import { failure, reasonOf } from "../../runtime/ui/notice.js";
import { createWidgetFrame } from "../../runtime/widgets/frame.js";
import { wholeText } from "../../runtime/ui/text.js";
import "./style.css";

/** @param {Connect} connect */
export function start(connect) {
  /** @type {Tools & {spec: {root: SpecNode}}} */
  const config = JSON.parse(document.getElementById("config")?.textContent ?? "");
  const { html, renderData, domains = [], timeout, tools: listed = [] } = config.spec.root;
  const output = h("div", { class: "output", tabindex: -1 });
  const card = createCard(output, {});
  const outlet = h("div", { class: "outlet" });
  const confirm = createConfirmations(outlet);
  const options = {
    host: /** @type {Host} */ ({}),
    context: /** @type {HostContext} */ ({}),
    domains,
    timeout,
    findTool,
    admit,
  };
  const widget = createWidgetFrame({ html, renderData }, options);
  const gestures = watchGestures(widget.frame);
  // With this class, Confirm stays disabled while the widget changes size, as it does for custom code.
  widget.element.classList.add("custom");
  widget.element.append(outlet);
  document.body.append(h("main", {}, output, card.foot()));

  /** @type {(name: string) => import("../../runtime/component.js").Tool | undefined} */
  function findTool(name) {
    const tool = listed.includes(name) ? toolNamed(name, config, options.host, options.context) : undefined;
    return tool && { ...tool, call: (args) => tool.call(args).finally(gestures.noteAnswer) };
  }

  /**
   * A widget was not written for the studio's rules, so a request that custom code would be denied is put
   * to the user instead.
   * @type {(effect: Effect, event: MessageEvent, signal: AbortSignal) => Promise<void>}
   */
  async function admit(effect, event, signal) {
    const wasAsked = gestures.judge(event) === "asked";
    if (effect.kind !== "tool") {
      const question = effect.kind === "link" ? "Open this link?" : "Send this to the chat?";
      if (!wasAsked) await confirm(question, wholeText(effect.text), { signal });
      return;
    }
    const tool = findTool(effect.name) ?? { title: effect.name, readOnly: false };
    if (!tool.readOnly || !wasAsked)
      await confirm(`Run “${tool.title}”?`, describeCall(tool, effect.args, { isNamed: true }), { signal });
  }

  connect({
    onReady(host) {
      options.host = host;
      card.show(() => widget.element);
      reportHeight(host);
    },
    onContext(context = {}) {
      applyAppearance(context);
      card.follow(options.host, context);
      widget.setContext(context);
    },
    onPartialInput: (args) => widget.setInput(args, true),
    onInput: widget.setInput,
    onResult: widget.setResult,
    onCancel: widget.cancel,
  }).catch((error) => fill(output, failure("This view could not connect to its host", reasonOf(error))));
}
