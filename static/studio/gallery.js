// Starts each example when it comes near the screen.
import { StudioHost } from "./host.js";
import { fetchText } from "./requests.js";
import { toast } from "./toast.js";

/** @param {HTMLElement} stage */
async function start(stage) {
  const { exampleUrl = "", sandboxUrl = "", title = "" } = stage.dataset;
  const { html, result, tools = {} } = JSON.parse(await fetchText(exampleUrl));
  new StudioHost(stage, {
    html,
    sandboxUrl,
    title,
    displayMode: "fullscreen",
    callTool: async (name) => (Object.hasOwn(tools, name) ? tools[name] : result),
  }).show({ arguments: {}, result });
}

const observer = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      observer.unobserve(target);
      start(/** @type {HTMLElement} */ (target)).catch((error) => toast(error.message, "error"));
    }
  },
  { rootMargin: "600px" },
);
for (const stage of document.querySelectorAll("[data-example-url]")) observer.observe(stage);
