// The dialog for running a tool by hand. It shows the standard view's form, and makes the call a turn of the thread.
import { StudioHost } from "../host.js";
import { fetchText } from "../requests.js";
import { titleOf } from "./agent.js";
import { button, byId, fill, h } from "./dom.js";

/** @import { Tool } from "./agent.js" */
/** @import { Thread } from "./thread.js" */

const MAX_SUGGESTIONS = 8;
const { formUrl, sandboxUrl } = byId("playground").dataset;

/** @param {Thread} thread */
export function startToolPicker(thread) {
  /** @type {HTMLDialogElement} */
  const dialog = byId("picker");
  const tools = [...thread.tools.values()].filter((tool) => tool.isForModel && tool.url);
  /** @type {Tool | undefined} */
  let chosen;
  /** @type {StudioHost | undefined} */
  let host;

  /** @param {Tool} tool */
  async function choose(tool) {
    const { name } = tool.definition;
    chosen = tool;
    for (const [each, row] of rows) row.ariaPressed = String(each === tool);
    if (!dialog.open) dialog.showModal();
    try {
      const [form] = await Promise.all([fetchText(`${formUrl}?${new URLSearchParams({ tool: name })}`), host?.close()]);
      if (chosen !== tool) return;
      host = new StudioHost(byId("tool-form"), {
        ...JSON.parse(form),
        sandboxUrl,
        title: `Form of ${name}`,
        callTool: run,
      });
    } catch (error) {
      fill(byId("tool-form"), h("p", { class: "notice danger", role: "alert" }, /** @type {Error} */ (error).message));
    }
  }

  /** @type {import("../../genui/view-host.js").CallTool} */
  async function run(name, args) {
    await thread.runByHand(name, args);
    dialog.close();
    return { content: [] }; // The result goes to the thread, not to the form.
  }

  const rows = new Map(
    tools.map((tool) => {
      const origin = h("span", { class: "hint one-line" }, `${tool.definition.name} · ${tool.server}`);
      const row = button(h("span", { class: "one-line" }, titleOf(tool)), () => choose(tool));
      row.append(origin);
      return [tool, row];
    }),
  );
  fill(byId("tool-list"), ...rows.values());
  byId("tool-filter").addEventListener("input", () => {
    const wanted = byId("tool-filter").value.trim().toLowerCase();
    for (const [{ definition }, row] of rows) {
      row.hidden = !`${row.textContent} ${definition.description ?? ""}`.toLowerCase().includes(wanted);
    }
  });
  dialog.addEventListener("close", async () => {
    await host?.close();
    if (!dialog.open) fill(byId("tool-form"));
  });

  const suggestions = tools.slice(0, MAX_SUGGESTIONS).map((tool) => button(titleOf(tool), () => choose(tool), ""));
  const more = tools.length > MAX_SUGGESTIONS && button(`All ${tools.length} tools`, () => choose(tools[0]), "");
  fill(byId("suggestions"), ...suggestions, more);
  byId("no-tools").hidden = [...thread.tools.values()].some((tool) => tool.isForModel);
  byId("pick").hidden = byId("invitation").hidden = tools.length === 0;
  byId("pick").addEventListener("click", () => choose(chosen ?? tools[0]));
}
