// A tool's page: shows the chosen version, relays its calls, and keeps the last result across versions.
import { ViewHost } from "./host.js";
import { fetchText } from "./requests.js";
import { toast } from "./toast.js";

/** @param {string} id @returns {any} */
const byId = (id) => document.getElementById(id);

const { tool, sandboxUrl } = byId("preview").dataset;
/** @type {HTMLFormElement | null} */
const saveForm = byId("save-sample");

/** @type {ViewHost | undefined} */
let host;
/** @type {import("./host.js").Exchange | undefined} */
let exchange;
/** The last run as it came, for saving. @type {{arguments: string, result: string} | undefined} */
let unsaved;
let viewUrl = "";
/** @type {string | undefined} */
let awaitedJob;

/** @param {Error} error */
const report = (error) => toast(error.message, "error");

async function showVersion() {
  const { viewUrl: wanted, callUrl } = byId("version").dataset;
  if (wanted === viewUrl) return;
  viewUrl = wanted;
  // The old view goes at once: nobody may approve one version while looking at another.
  host?.close();
  byId("stage").classList.add("loading");
  const { html } = JSON.parse(await fetchText(wanted));
  if (wanted !== viewUrl) return;
  host = new ViewHost(byId("stage"), {
    html,
    sandboxUrl,
    title: "Preview",
    callTool: (name, args) => callTool(callUrl, name, args),
  });
  byId("stage").classList.remove("loading");
  if (exchange) host.show(exchange);
}

/** @param {string} url @param {string} name @param {Record<string, unknown>} args */
async function callTool(url, name, args) {
  if (byId("review").dataset.reviewed !== "yes" && !(await consent(name, args))) {
    throw new Error("The call was not made.");
  }
  const sent = JSON.stringify(args);
  const answer = await fetchText(url, { name, arguments: sent });
  const result = JSON.parse(answer);
  if (name === tool) {
    exchange = { arguments: args, result };
    describe("Live result", { arguments: sent, result: answer });
  }
  return result;
}

/** Asks outside the frame, where a view cannot press the button. @param {string} name @param {unknown} args */
function consent(name, args) {
  /** @type {HTMLDialogElement} */
  const dialog = byId("consent");
  if (dialog.open) return Promise.resolve(false);
  byId("consent-tool").textContent = name;
  byId("consent-arguments").textContent = JSON.stringify(args, null, 2);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

/** @param {string} label @param {typeof unsaved} [run] */
function describe(label, run) {
  byId("showing").textContent = label;
  unsaved = run;
  if (saveForm) saveForm.hidden = !run;
}

/** @param {Element | null} button */
async function showSample(button) {
  const url = button?.getAttribute("data-sample-url");
  if (!url) return;
  const { name, ...sample } = JSON.parse(await fetchText(url));
  host?.show(sample);
  exchange = sample;
  describe(`Sample: ${name}`);
}

/** Opens the version that this page was waiting for, unless that would discard something typed. */
function followJob() {
  const ready = document.querySelector("[data-made-by]");
  const fields = [...document.querySelectorAll("#version textarea")].filter((f) => f instanceof HTMLTextAreaElement);
  const isTyping = fields.some((field) => field.value !== field.defaultValue);
  const isOurs = ready instanceof HTMLElement && ready.dataset.madeBy === awaitedJob;
  awaitedJob = document.querySelector("[data-waiting-for]")?.getAttribute("data-waiting-for") ?? undefined;
  if (isOurs && !isTyping) ready.click();
}

saveForm?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const name = String(new FormData(saveForm).get("name"));
  try {
    const saved = JSON.parse(await fetchText(saveForm.action, { name, ...unsaved }));
    saveForm.reset();
    describe(`Sample: ${saved.name}`);
  } catch (error) {
    report(/** @type {Error} */ (error));
  }
});
document.addEventListener("click", ({ target }) => {
  if (target instanceof Element) showSample(target.closest("[data-sample-url]")).catch(report);
});
document.addEventListener("htmx:afterSettle", () => {
  showVersion().catch(report);
  followJob();
});

showVersion().catch(report);
showSample(document.querySelector("[data-sample-url]")).catch(report);
followJob();
