// What every view has around its spec: a title, the state of the call, the raw result and the form.

/** @import { Answers } from "../actions.js" */
/** @import { SpecNode } from "../component.js" */
/** @import { Notes } from "../fields/groups.js" */
/** @import { Connect, Host, HostContext } from "../hosts/types.js" */
/** @import { runWidgets } from "../widgets/embedded.js" */
/** @import { Call } from "./calls.js" */
/** @import { ToolLink } from "./tools.js" */
import { assign, button, fill, h } from "../dom.js";
import { view } from "../fields/settings.js";
import { titleFromName, setRegion } from "../format.js";
import { renderCrash, renderResult } from "../render.js";
import { failure, placeholder, progress, reasonOf } from "../ui/notice.js";
import { rawResult } from "../ui/raw.js";
import { skeleton } from "../ui/skeleton.js";
import { trackCalls } from "./calls.js";
import { createCard } from "./card.js";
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
  /** The call in the output, which stays there while the next one runs. @type {Call} */
  let shown = calls.newest;
  /** @type {Answers} */
  let answers = new Map();
  let memoriesFor = keepState(host);
  const inputs = createInputs(tool, run);

  const title = h("h1", { class: "grow" }, spec.title || tool.title || titleFromName(tool.name));
  const activity = h("div");
  const announcer = h("p", { class: "visually-hidden", "aria-live": "polite" });
  const output = h("div", { class: "output", tabindex: -1 });
  const raw = h("div", { hidden: true });
  const rawButton = button("Raw", () => showRaw(Boolean(raw.hidden)), {
    class: "quiet",
    title: "The result as the tool sent it",
  });
  const card = createCard(output, { redraw, hasFullView: () => Boolean(calls.newest.result) });
  const header = h("header", { class: "row" }, title, activity, rawButton, card.closeButton);
  document.body.append(h("main", { class: "stack" }, header, output, raw, card.foot(inputs.element), announcer));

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
    assign(rawButton, { "aria-pressed": isShown, hidden: !result || card.isCard() });
  }

  /** @param {Call} call */
  function show(call) {
    const { state, args, result, isOwn } = call;
    if (args) inputs.follow(args);
    if (isOwn && args && result) host.keepCall?.(args, result);
    const keepsResult = state === "running" && shown.state === "answered";
    const hadFocus = output.contains(document.activeElement);
    const hadFormFocus = inputs.element.contains(document.activeElement);
    showRaw(false);
    assign(output, { "aria-busy": keepsResult });
    fill(activity, keepsResult && progress("Running…"));
    announcer.textContent = result ? "The result is ready." : "";
    if (keepsResult) return;
    // A card has no room for both, so there a run from the form gives way to its result.
    if (result && !result.isError) inputs.foldAway(card.isCard() && isOwn);
    [shown, answers] = [{ ...call }, new Map()];
    card.show(draw);
    if (hadFocus || (hadFormFocus && !inputs.element.open)) output.focus({ preventScroll: true });
  }

  function draw() {
    const { state, args: input = {}, result, reason } = shown;
    output.dataset.state = state;
    if (state === "failed") return failure("The call failed", reason);
    if (state === "cancelled") return placeholder("Cancelled", reason && h("p", {}, reason));
    if (state === "waiting" && host.isIdle) return placeholder("No result yet");
    if (!result) return skeleton(state === "running");
    const form = { isCard: card.isCard(), open: card.open, memories: memoriesFor(result), answers };
    const environment = { host, tileUrl, findTool, input, rerun: run, ...form };
    const runWidget = widgets?.forResult(host, input, result);
    return renderResult(spec.root, result, environment, { notes: tool.fieldNotes, runWidget });
  }

  function redraw() {
    showRaw(false);
    if (card.isCard()) inputs.foldAway(true);
    else if (!shown.result || shown.result.isError) inputs.element.open = true;
    card.show(draw);
  }

  // A component can also fail later, in an event handler.
  window.addEventListener("error", ({ error }) => {
    const { result } = calls.newest;
    if (error && result) card.show(() => renderCrash(result, error));
  });

  show(calls.newest);
  connect({
    onReady(connected) {
      host = connected;
      memoriesFor = keepState(host);
      if (host.callTool) inputs.allowRun();
      if (host.isIdle) card.show(draw);
      reportHeight(host);
    },
    onContext(changed) {
      context = changed;
      applyAppearance(context);
      widgets?.setContext(context);
      const isNewRegion = setRegion(context.locale, context.timeZone);
      card.follow(host, context);
      if (isNewRegion && shown.result) card.show(draw);
    },
    onPartialInput: inputs.follow,
    onInput: calls.onInput,
    onResult: calls.onResult,
    onCancel: calls.onCancel,
  }).catch((error) => fill(output, failure("This view could not connect to its host", reasonOf(error))));
}
