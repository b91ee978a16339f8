// Shows two versions on the same sample. Samples also answer their calls, so nothing that is under review runs a tool.
import { markLoading, StudioHost } from "./host.js";
import { fetchText } from "./requests.js";
import { StandIns } from "./stand-ins.js";
import { Switches } from "./switches.js";

const { sandboxUrl = "" } = /** @type {HTMLElement} */ (document.getElementById("comparison")).dataset;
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

/** @param {HTMLElement} stage */
async function start(stage) {
  const { viewUrl = "", standInsUrl = "", title = "" } = stage.dataset;
  const standIns = new StandIns(standInsUrl, /** @type {HTMLElement} */ (stage.nextElementSibling));
  markLoading(stage, true);
  try {
    const view = JSON.parse(await fetchText(viewUrl));
    await hosts.get(stage)?.close();
    const host = new StudioHost(stage, {
      ...view,
      sandboxUrl,
      title,
      callTool: (name, args, how) => standIns.answer(name, args, how, sample),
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
