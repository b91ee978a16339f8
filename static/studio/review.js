// Shows two versions on the same sample. Samples also answer their calls, so nothing that is under review runs a tool.
import { markLoading, StudioHost } from "./host.js";
import { fetchText } from "./requests.js";
import { Switches } from "./switches.js";

const { tool, sandboxUrl = "" } = /** @type {HTMLElement} */ (document.getElementById("comparison")).dataset;
/** @type {Map<string, string>} */
const sampleUrls = new Map(Object.entries(JSON.parse(document.getElementById("sample-urls")?.textContent ?? "")));
const stages = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".stage")]);
/** @type {Map<HTMLElement, StudioHost>} */
const hosts = new Map();
/** @type {import("../genui/view-host.js").Call | undefined} */
let sample;

const switches = new Switches({
  onTheme: (theme) => hosts.forEach((host) => host.setTheme(theme)),
  onDisplayMode: showAs,
  onSample(chosen) {
    sample = chosen;
    if (chosen) hosts.forEach((host) => host.show(chosen));
    else stages.forEach(start);
  },
});

/** Both versions always take the same form. @param {string} mode */
function showAs(mode) {
  for (const host of hosts.values()) host.setDisplayMode(mode);
}

/** @param {string} name */
async function answerFromSamples(name) {
  if (name === tool && sample) return sample.result;
  const url = sampleUrls.get(name);
  if (!url)
    throw new Error(`The call was not made: no tool runs during a review, and ${name} has no sample to answer with.`);
  return JSON.parse(await fetchText(url)).result;
}

/** @param {HTMLElement} stage */
async function start(stage) {
  const { viewUrl = "", title = "" } = stage.dataset;
  markLoading(stage, true);
  try {
    const view = JSON.parse(await fetchText(viewUrl));
    await hosts.get(stage)?.close();
    const host = new StudioHost(stage, {
      ...view,
      sandboxUrl,
      title,
      callTool: answerFromSamples,
      displayMode: switches.displayMode,
      onDisplayMode: (mode) => mode !== switches.displayMode && showAs(switches.markDisplayMode(mode)),
      onStart: () => markLoading(stage, false),
    });
    hosts.set(stage, host);
    host.setTheme(switches.theme);
    if (sample) host.show(sample);
  } catch (error) {
    markLoading(stage, false);
    const textContent = `This view did not load. ${/** @type {Error} */ (error).message}`;
    stage.replaceChildren(Object.assign(document.createElement("p"), { className: "notice danger", textContent }));
  }
}

stages.forEach(start);
