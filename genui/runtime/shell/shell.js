// What every view has around its spec: a title, the state of the call, the raw result and the form.

/** @import { Answers } from "../actions/answers.js" */
/** @import { SpecNode, Tool } from "../component.js" */
/** @import { CallKind, Connect, Host, HostContext } from "../hosts/types.js" */
/** @import { More } from "../state/pages.js" */
/** @import { runWidgets } from "../widgets/embedded.js" */
/** @import { Call } from "./calls.js" */
/** @import { ToolLink } from "./tools.js" */
import { assign, button, fill, h } from "../dom.js";
import { notesOnCall } from "../fields/reading.js";
import { view } from "../fields/settings.js";
import { titleFromName, setRegion } from "../format.js";
import { readResult } from "../readers/index.js";
import { toJson } from "../readers/values.js";
import { renderCrash, renderResult, renderWithFallbacks, withoutData } from "../render.js";
import { partsOf } from "../state/dependencies.js";
import { loadingFailure, pagingOf } from "../state/feed-parts.js";
import { isAsking, keepingPlace, keepUpdated } from "../state/live.js";
import { createSession } from "../state/session.js";
import { failure, placeholder, progress, reasonOf } from "../ui/notice.js";
import { rawResult } from "../ui/raw.js";
import { skeleton } from "../ui/skeleton.js";
import { toastRegion } from "../ui/toast.js";
import { trackCalls } from "./calls.js";
import { createCard } from "./card.js";
import { applyAppearance, reportHeight } from "./frame.js";
import { createInputs } from "./inputs.js";
import { keepState } from "./state.js";
import { toolNamed } from "./tools.js";
import { trackWrites } from "./writes.js";
import "./shell.css";

/**
 * @typedef {object} Config
 * @property {{title?: string, fields?: typeof view.fields, state?: Record<string, unknown>, more?: More, root: SpecNode}} spec
 * @property {ToolLink & {description: string, inputSchema: unknown, isApp: boolean}} tool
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
  const parts = partsOf(spec.root, "/root");
  for (const [part, pointer] of parts) part.$part = pointer;
  /** Whether the view may load its own call again. If not, nothing needs watching. */
  const isRefreshed = Boolean(spec.more) || parts.some(([part]) => part.refresh);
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
  let writes = trackWrites(host);
  const inputs = createInputs(tool, (args) => runUnlessRunning(args, { purpose: "run" }));
  const session = createSession(spec, tool.inputSchema, {
    findTool,
    newestArguments: () => (calls.newest.state === "running" ? calls.newest.args : undefined),
    rerun: (args) => run(args, { purpose: "query" }),
  });
  /** The pages in the output, which a refresh or "Load more" replaces. @type {unknown} */
  let drawnPages;

  const title = h(
    "h1",
    { class: "grow" },
    spec.title || (/^\S*$/.test(tool.title ?? "") ? titleFromName(tool.title || tool.name) : tool.title),
  );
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
  const foot = card.foot(tool.isApp ? h("div", { class: "grow" }) : inputs.element);
  document.body.append(h("main", { class: "stack" }, header, output, raw, foot, announcer), toastRegion());

  /** @type {(nameInSpec?: string) => Tool | undefined} */
  function findTool(nameInSpec) {
    const found = toolNamed(nameInSpec, config, host, context);
    if (!found) return undefined;
    const send = found.readOnly ? found.call : writes.guard(found);
    return {
      ...found,
      call: (args, kind) => (kind?.isAside ? calls.noteAside(args, send(args, kind)) : send(args, kind)),
    };
  }

  /**
   * Runs the view's own tool. Its answer replaces the result.
   * @type {(args: Record<string, unknown>, kind?: CallKind, onSuccess?: () => void) => void}
   */
  function run(args, kind, onSuccess) {
    const own = findTool();
    if (!own) return;
    const answer = own.call(args, kind);
    calls.run(args, answer);
    if (onSuccess) answer.then((result) => readResult(result).status === "error" || onSuccess()).catch(() => {});
  }

  /** @type {typeof run} */
  function runUnlessRunning(args, kind, onSuccess) {
    const { isOwn, state, args: running } = calls.newest;
    if (!(isOwn && state === "running" && toJson(running) === toJson(args))) run(args, kind, onSuccess);
  }

  /** The shown call's result as it is now, with any later pages. */
  const results = () => session.own?.pages.map(({ result }) => result) ?? (shown.result ? [shown.result] : []);

  /** @param {boolean} isShown */
  function showRaw(isShown) {
    const { result } = calls.newest;
    fill(raw, isShown && result && results().map(rawResult));
    [raw.hidden, output.hidden] = [!isShown, isShown];
    assign(rawButton, { "aria-pressed": isShown, hidden: !result || card.isCard() || tool.isApp });
  }

  /** @param {Call} call */
  function show(call) {
    const { state, args, result, isOwn } = call;
    if (args) inputs.follow(args);
    if (isOwn && args && result) host.keepCall?.(args, result);
    const keepsResult = state === "running" && shown.state === "answered";
    const hadFormFocus = inputs.element.contains(document.activeElement);
    showRaw(false);
    assign(output, { "aria-busy": keepsResult });
    fill(activity, keepsResult && progress("Running…"));
    announcer.textContent = result ? "The result is ready." : "";
    if (keepsResult) return;
    // A card has no room for both, so there a run from the form gives way to its result.
    if (result && !result.isError) inputs.foldAway(card.isCard() && isOwn);
    [shown, answers] = [{ ...call }, new Map()];
    session.follow(args ?? {}, result, result && memoriesFor(result)("view"));
    keepingPlace(output, () => card.show(draw));
    if (hadFormFocus && !inputs.element.open) output.focus({ preventScroll: true });
  }

  /** Shows the own call's pages once they have been refreshed or added to. */
  function followPages() {
    const { own } = session;
    const words = own?.loading === "all" ? "Refreshing…" : "";
    if (calls.newest.state !== "running" && activity.textContent !== words) fill(activity, words && progress(words));
    if (!own || own.pages === drawnPages || isAsking(output)) return;
    host.keepCall?.(own.pages[0].args, own.pages[0].result);
    keepingPlace(output, () => card.show(draw));
  }
  if (isRefreshed) keepUpdated(output, followPages);

  function draw() {
    const { state, args: input = {}, result, reason } = shown;
    const { own } = session;
    output.dataset.state = state;
    drawnPages = own?.pages;
    const form = { isCard: card.isCard(), open: card.open, memories: result && memoriesFor(result), answers };
    /** @type {(args: Record<string, unknown>, onSuccess?: () => void) => void} */
    const rerun = (args, onSuccess) => runUnlessRunning(args, undefined, onSuccess);
    const environment = { host, tileUrl, findTool, input, rerun, session, ...form };
    const isIdle = state === "waiting" && host.isIdle;
    // An app's result is only a line of text for the model.
    if (tool.isApp && (isIdle || (result && !result.isError)))
      return renderWithFallbacks(spec.root, { data: {}, parts: [] }, environment).element;
    if (state === "failed") return withoutData(spec.root, failure("The call failed", reason), environment);
    if (state === "cancelled") return placeholder("Cancelled", reason && h("p", {}, reason));
    if (isIdle) return placeholder("No result yet");
    if (!result) return skeleton(state === "running");
    if (tool.isApp) return renderResult({ type: "auto" }, [result], environment);
    const options = {
      notes: notesOnCall(tool.fieldNotes, input),
      paging: pagingOf(own, spec.more, environment),
      runWidget: widgets?.forResult(host, input, result),
    };
    const content = renderResult(spec.root, results(), environment, options);
    if (!own || !isRefreshed) return content;
    return h(
      "div",
      { class: "stack" },
      loadingFailure(() => own, "The result"),
      content,
    );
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
      writes = trackWrites(connected);
      host = { ...connected, tellModel: writes.tellModel };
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
