// A tool's page: shows the chosen version, relays its calls, and keeps the last result across versions.
import { AdjustPanel } from "./adjust/panel.js";
import { requireConsent } from "./consent.js";
import { hasDraft, keepDrafts } from "./drafts.js";
import { assistEditing } from "./editing.js";
import { onHostChosen, PreviewHost } from "./host-profiles.js";
import { markLoading } from "./host.js";
import { addLayer, showLayer } from "./layers.js";
import { logMessage } from "./log.js";
import { fetchText } from "./requests.js";
import { StandIns } from "./stand-ins.js";
import { Switches } from "./switches.js";
import { toast } from "./toast.js";

/** @param {string} id @returns {any} */
const byId = (id) => document.getElementById(id);

const MAX_UPLOAD_LENGTH = 2_000_000;
const { tool, sandboxUrl } = byId("preview").dataset;
/** @type {HTMLFormElement | null} */
const saveForm = byId("save-sample");

/** @type {PreviewHost | undefined} */
let host;
/** @type {import("../genui/view-host.js").Call | undefined} */
let shownCall;
/** The last run as JSON text, to save as a sample. @type {{arguments: string, result: string} | undefined} */
let unsaved;
/** What the person has chosen in the view, which the next version starts with. @type {unknown} */
let viewState;
/** The version that the preview shows or is loading, and the unsaved spec that it shows in that version's place. */
let shown = { viewUrl: "", draft: "" };
/** @type {string | undefined} */
let awaitedJob;
/** The job that the page showed when the person asked the model, until theirs shows. @type {string | undefined} */
let jobBeforeAsking;

/** @param {Error} error */
const report = (error) => toast(error.message, "error");

const adjust = new AdjustPanel(() => {
  host?.offerParts(adjust.selection);
  showVersion().catch(report);
});
const switches = new Switches({
  onTheme: (theme) => host?.setTheme(theme),
  onDisplayMode: (mode) => host?.setDisplayMode(mode),
  onSample(sample) {
    shownCall = sample;
    offerToSave(undefined);
    if (sample) host?.show(sample);
    else restart();
  },
});

function restart() {
  shown = { viewUrl: "", draft: "" };
  showVersion().catch(report);
}

async function showVersion() {
  const { viewUrl, standInsUrl, callUrl } = byId("version").dataset;
  const { draft } = adjust;
  if (viewUrl === shown.viewUrl && draft === shown.draft) return;
  // A draft takes over once it has started, so that the preview does not flash at each change. A version replaces the
  // old view at once: nobody may approve one version while looking at another.
  if (!draft || viewUrl !== shown.viewUrl) markLoading(byId("stage"), true);
  const wanted = (shown = { viewUrl, draft });
  byId("preview").toggleAttribute("data-shows-draft", Boolean(draft));
  const closed = host?.close();
  const view = await fetchText(viewUrl, draft ? { draft } : undefined, { isCall: true }).then(
    (text) => JSON.parse(text),
    (error) => wanted === shown && offerRetry(error),
  );
  await closed;
  if (!view || wanted !== shown) return;
  const sampler = callUrl && takeSample.bind(null, callUrl);
  const standIns = new StandIns(standInsUrl, byId("stand-in-notes"), sampler, draft);
  const layer = addLayer(byId("stage"));
  host = new PreviewHost(layer, {
    ...view,
    sandboxUrl,
    title: "Preview",
    async callTool(name, args, how) {
      // Only Run, and a click on something that only reads, reach a real tool.
      const isReal = callUrl && (how.purpose ? how.purpose === "run" : (await standIns.find(name)).readOnly);
      return isReal ? callTool(callUrl, name, args, how.isAside) : standIns.answer(name, args, how, shownCall);
    },
    displayMode: switches.displayMode,
    onDisplayMode: (mode) => switches.markDisplayMode(mode),
    viewState: { read: () => viewState, write: (state) => (viewState = state) },
    onStart: () => wanted === shown && showLayer(layer),
    onPartClick: (selector) => adjust.select(selector),
    onMessage: logMessage,
  });
  host.setTheme(switches.theme);
  host.offerParts(adjust.selection);
  if (shownCall) host.show(shownCall);
}

/** @param {Error} error */
function offerRetry(error) {
  const notice = Object.assign(document.createElement("p"), { className: "notice danger spread", role: "alert" });
  const retry = Object.assign(document.createElement("button"), { textContent: "Try again" });
  retry.addEventListener("click", restart);
  notice.append(`The preview did not load. ${error.message}`, retry);
  byId("stage").replaceChildren(notice);
  markLoading(byId("stage"), false);
}

/** @param {string} url @param {string} name @param {Record<string, unknown>} args @param {boolean} isAside */
async function callTool(url, name, args, isAside) {
  const { draft } = shown;
  if (draft || byId("review").dataset.reviewed !== "yes") await requireConsent(name, args);
  const sent = JSON.stringify(args);
  const answer = await fetchText(url, { name, arguments: sent, draft }, { isCall: true });
  const result = JSON.parse(answer);
  if (name === tool && !isAside) {
    shownCall = { arguments: args, result };
    switches.mark(undefined);
    offerToSave({ arguments: sent, result: answer });
  }
  return result;
}

/**
 * Runs a tool that the view reads, saves its answer as a sample, and starts the view again on it.
 * @param {string} url @param {string} name @param {Record<string, unknown>} args @param {string} saveUrl
 */
async function takeSample(url, name, args, saveUrl) {
  const sent = JSON.stringify(args);
  const result = await fetchText(url, { name, arguments: sent, draft: shown.draft }, { isCall: true });
  const { isError, content } = JSON.parse(result);
  if (isError) throw new Error(`It answered with an error: ${String(content?.[0]?.text ?? "").slice(0, 300)}`);
  await saveSample(saveUrl, { name: "", arguments: sent, result });
  adjust.followSamples();
  restart();
}

/** @param {string} url @param {{name: string, arguments?: string, result?: string}} sample */
async function saveSample(url, sample) {
  // A far larger upload would be refused before the studio could say why.
  if ((sample.result?.length ?? 0) > MAX_UPLOAD_LENGTH) throw new Error("This result is too large for a sample.");
  return JSON.parse(await fetchText(url, sample));
}

/** @param {typeof unsaved} run */
function offerToSave(run) {
  unsaved = run;
  if (saveForm) saveForm.hidden = !run;
}

/** Opens the version that the awaited job made, unless the user is typing. If it failed, restores the instruction. */
function followJob() {
  const job = byId("job")?.dataset.job;
  // A quick job may have ended before the page could show it as waiting.
  if (jobBeforeAsking !== undefined && job !== jobBeforeAsking) [awaitedJob, jobBeforeAsking] = [job, undefined];
  /** @type {HTMLElement | null} */
  const ready = document.querySelector(`[data-made-by="${awaitedJob}"]`);
  const failed = document.querySelector(`[data-failed="${awaitedJob}"]`);
  awaitedJob = document.querySelector("[data-waiting-for]")?.getAttribute("data-waiting-for") ?? undefined;
  if (failed) byId("id_instruction").value ||= failed.textContent;
  if (!hasDraft()) ready?.click();
}

saveForm?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const name = String(new FormData(saveForm).get("name"));
  try {
    const saved = await saveSample(saveForm.action, { name, ...unsaved });
    saveForm.reset();
    switches.mark(saved.url);
    offerToSave(undefined);
  } catch (error) {
    report(/** @type {Error} */ (error));
  }
});
document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLAnchorElement && "withSample" in target.dataset && switches.sampleId) {
    target.search = target.search.replace(/sample=\d+/, `sample=${switches.sampleId}`);
  }
});
document.addEventListener("htmx:beforeSend", ({ target }) => {
  if (target instanceof HTMLFormElement && "asksModel" in target.dataset) jobBeforeAsking = byId("job").dataset.job;
});
document.addEventListener("htmx:afterSettle", () => {
  showVersion().catch(report);
  followJob();
});

keepDrafts();
assistEditing();
onHostChosen(restart);
showVersion().catch(report);
followJob();
