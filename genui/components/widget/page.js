// The whole view, where it is an imported widget. It has no title, form or readers: the widget does all that itself.

/** @import { SpecNode } from "../../runtime/component.js" */
/** @import { Connect, Host, HostContext } from "../../runtime/hosts/types.js" */
/** @import { Tools } from "../../runtime/shell/tools.js" */
/** @import { Deed } from "../../runtime/widgets/frame.js" */
import { fill, h } from "../../runtime/dom.js";
import { watchGestures } from "../../runtime/frames/gestures.js";
import { questionsIn } from "../../runtime/frames/questions.js";
import { applyLook, reportHeight } from "../../runtime/shell/frame.js";
import { toolNamed } from "../../runtime/shell/tools.js";
import { failure, reasonOf } from "../../runtime/ui/notice.js";
import { createWidgetFrame } from "../../runtime/widgets/frame.js";
import "./style.css";

/** @param {Connect} connect */
export function start(connect) {
  /** @type {Tools & {spec: {root: SpecNode}}} */
  const config = JSON.parse(document.getElementById("config")?.textContent ?? "");
  const { html, renderData, domains = [], timeout, tools: listed = [] } = config.spec.root;
  const output = h("main", { class: "output" });
  const outlet = h("div", { class: "outlet" });
  const confirm = questionsIn(outlet);
  const around = {
    host: /** @type {Host} */ ({}),
    context: /** @type {HostContext} */ ({}),
    domains,
    timeout,
    findTool,
    admit,
  };
  const widget = createWidgetFrame({ html, renderData }, around);
  const gestures = watchGestures(widget.frame);
  // It is custom code as far as questions go: they wait while it changes size.
  widget.element.classList.add("custom");
  widget.element.append(outlet);
  document.body.append(output);

  /** @type {(name: string) => import("../../runtime/component.js").Tool | undefined} */
  function findTool(name) {
    const tool = listed.includes(name) ? toolNamed(name, config, around.host, around.context) : undefined;
    return tool && { ...tool, call: (args) => tool.call(args).finally(gestures.noteAnswer) };
  }

  /**
   * The widget was not written for our rules, so what custom code would be refused, the user is asked about.
   * @type {(deed: Deed, event: MessageEvent, signal: AbortSignal) => Promise<void>}
   */
  async function admit(deed, event, signal) {
    const wasAsked = gestures.judge(event) === "asked";
    if (deed.kind !== "tool") {
      if (!wasAsked)
        await confirm(deed.kind === "link" ? "Open this link?" : "Send this to the chat?", deed.text, signal);
    } else if (!findTool(deed.name)?.readOnly)
      await confirm(`“${deed.name}” may change data. Run it?`, deed.args, signal);
    else if (!wasAsked) await confirm(`Run “${deed.name}”?`, deed.args, signal);
  }

  connect({
    onReady(host) {
      around.host = host;
      fill(output, widget.element);
      reportHeight(host);
    },
    onContext(context = {}) {
      applyLook(context);
      widget.setContext(context);
    },
    onPartialInput: (args) => widget.setInput(args, true),
    onInput: widget.setInput,
    onResult: widget.setResult,
    onCancel: widget.cancel,
  }).catch((error) => fill(output, failure("This view could not connect to its host", reasonOf(error))));
}
