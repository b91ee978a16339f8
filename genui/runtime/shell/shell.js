// What every view has around its spec: a title, the state of the call, the raw result and the form.

/** @import { SpecNode } from "../component.js" */
/** @import { Notes } from "../fields/groups.js" */
/** @import { Connect, Host, HostContext } from "../hosts/types.js" */
/** @import { runWidgets } from "../widgets/embedded.js" */
/** @import { Call } from "./calls.js" */
/** @import { ToolLink } from "./tools.js" */
import { assign, button, fill, h, iconButton } from "../dom.js";
import { view } from "../fields/settings.js";
import { humanize, setRegion } from "../format.js";
import { renderCrash, renderResult } from "../render.js";
import { failure, placeholder, progress, reasonOf } from "../ui/notice.js";
import { rawResult } from "../ui/raw.js";
import { trackCalls } from "./calls.js";
import { trackDisplay } from "./display.js";
import { applyAppearance, reportHeight } from "./frame.js";
import { createInputs } from "./inputs.js";
import { keepState } from "./state.js";
import { toolNamed } from "./tools.js";
import "./shell.css";

/**
 * @typedef {object} Config
 * @property {{title?: string, fields?: typeof view.fields, root: SpecNode}} spec
 * @property {ToolLink & {title: string, description: string, inputSchema: unknown, fieldNotes?: Notes}} tool
 * @property {Record<string, ToolLink>} tools
 * @property {string | null} tileUrl
 * @property {string[]} [widgetDomains]
 */

const FULL_SCREEN_ICON = "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10";

/**
 * @param {Connect} connect
 * @param {typeof runWidgets} [startWidgets] Given if the page runs the widgets in its tool's results.
 */
export function start(connect, startWidgets) {
  /** @type {Config} */
  const config = JSON.parse(document.getElementById("config")?.textContent ?? "");
  const { spec, tool, tileUrl } = config;
  view.fields = spec.fields ?? {};
  const widgets = startWidgets?.(config);
  /** @type {Host} */
  let host = {};
  /** @type {HostContext} */
  let context = {};
  const calls = trackCalls(show);
  const display = trackDisplay(() => show(calls.newest));
  let memoriesFor = keepState(host);
  const inputs = createInputs(tool, run);

  const title = h("h1", { class: "grow" }, spec.title || tool.title || humanize(tool.name));
  const activity = h("div");
  const announcer = h("p", { class: "visually-hidden", "aria-live": "polite" });
  const output = h("div", { class: "output", tabindex: -1 });
  const raw = h("div", { hidden: true });
  const rawButton = button("Raw", () => showRaw(Boolean(raw.hidden)), {
    class: "quiet",
    title: "The result as the tool sent it",
  });
  const fullScreenButton = iconButton("Full screen", FULL_SCREEN_ICON, () => {
    const mode = context.displayMode === "fullscreen" ? "inline" : "fullscreen";
    host.requestDisplayMode?.(mode).catch(() => (fullScreenButton.hidden = true));
  });
  addEventListener("keydown", ({ key, defaultPrevented }) => {
    if (key === "Escape" && !defaultPrevented && context.displayMode === "fullscreen") fullScreenButton.click();
  });
  const header = h("header", { class: "row" }, title, activity, rawButton, assign(fullScreenButton, { hidden: true }));
  document.body.append(h("main", { class: "stack" }, header, output, raw, inputs.element, announcer));

  /** @param {string} [nameInSpec] */
  const findTool = (nameInSpec) => toolNamed(nameInSpec, config, host, context);

  /** @param {Record<string, unknown>} args */
  function run(args) {
    const own = findTool();
    if (own) calls.run(args, own.call);
  }

  /** @param {boolean} isShown */
  function showRaw(isShown) {
    const { result } = calls.newest;
    fill(raw, isShown && result && rawResult(result));
    [raw.hidden, output.hidden] = [!isShown, isShown];
    assign(rawButton, { "aria-pressed": isShown, hidden: !result });
  }

  /** @param {Call} call */
  function show({ state, args, result, reason, isOwn }) {
    if (args) inputs.follow(args);
    if (isOwn && args && result) host.keepCall?.(args, result);
    const hadFocus = output.contains(document.activeElement);
    const keepsResult = state === "running" && output.dataset.state === "answered";
    showRaw(false);
    assign(output, { "aria-busy": keepsResult });
    fill(activity, keepsResult && progress("Running…"));
    announcer.textContent = result ? "The result is ready." : "";
    if (keepsResult) return;
    output.dataset.state = state;
    if (result) {
      const environment = {
        host,
        tileUrl,
        findTool,
        input: args ?? {},
        rerun: run,
        isCard: display.form === "card",
        open: display.open,
        memories: memoriesFor(result),
      };
      const runWidget = widgets?.forResult(host, environment.input, result);
      fill(output, renderResult(spec.root, result, environment, { notes: tool.fieldNotes, runWidget }));
      if (!result.isError) inputs.foldAway();
    } else if (state === "failed") fill(output, failure("The call failed", reason));
    else if (state === "cancelled") fill(output, placeholder("Cancelled", reason && h("p", {}, reason)));
    else
      fill(
        output,
        state === "running"
          ? h("div", { class: "placeholder" }, progress("Running…"))
          : placeholder("Waiting for the tool to run"),
      );
    if (hadFocus) output.focus({ preventScroll: true });
  }

  // A component can also fail later, in an event handler.
  window.addEventListener("error", ({ error }) => {
    const { result } = calls.newest;
    if (error && result) fill(output, renderCrash(result, error));
  });

  show(calls.newest);
  connect({
    onReady(connected) {
      host = connected;
      memoriesFor = keepState(host);
      if (host.callTool) inputs.allowRun();
      reportHeight(host);
    },
    onContext(changed) {
      context = changed;
      applyAppearance(context);
      widgets?.setContext(context);
      display.follow(host, context);
      const hidden = !host.requestDisplayMode || !context.availableDisplayModes?.includes("fullscreen");
      assign(fullScreenButton, { hidden, "aria-pressed": context.displayMode === "fullscreen" });
      if (setRegion(context.locale, context.timeZone) && calls.newest.result) show(calls.newest);
    },
    onPartialInput: inputs.follow,
    onInput: calls.onInput,
    onResult: calls.onResult,
    onCancel: calls.onCancel,
  }).catch((error) => fill(output, failure("This view could not connect to its host", reasonOf(error))));
}
