// The dialog for running a tool by hand. It shows the standard view's form, and makes the call a turn of the thread.
import { StudioHost } from "../host.js";
import { fetchText } from "../requests.js";
import { titleOf } from "./agent.js";
import { button, byId, fill, h, isTouchScreen } from "./dom.js";
import { focusComposer } from "./focus.js";

/** @import { Tool } from "./agent.js" */
/** @import { Thread } from "./thread.js" */
/** @typedef {{arguments: string, error?: string, cancellation?: string}} FailedCall */

const MAX_SUGGESTIONS = 8;
const { formUrl, sandboxUrl } = byId("playground").dataset;

/** Fills the form with a call's arguments, and shows why the call gave no result. @param {StudioHost} host @param {FailedCall} call */
function showFailedCall(host, { arguments: text, error, cancellation }) {
  let args = {};
  try {
    args = JSON.parse(text);
  } catch {
    // The model wrote no JSON, and the error quotes what it wrote.
  }
  host.show({ arguments: args, result: error && { isError: true, content: [{ type: "text", text: error }] } });
  if (cancellation) host.cancel(cancellation);
}

/** Returns a function that lists the thread's tools as they are now. @param {Thread} thread */
export function startToolPicker(thread) {
  /** @type {HTMLDialogElement} */
  const dialog = byId("picker");
  /** @type {Tool[]} */
  let tools = [];
  /** @type {Map<Tool, HTMLElement>} */
  let rows = new Map();
  /** @type {Tool | undefined} */
  let chosen;
  /** The form on show. Closing the dialog keeps the form, with what was typed. @type {StudioHost | undefined} */
  let host;
  /** Counts the loads of a form, so that a load can tell when a later one has replaced it. */
  let loads = 0;

  /** A narrow screen shows either the list or the form. @param {"list" | "form"} step */
  function open(step) {
    dialog.dataset.step = step;
    if (!dialog.open) dialog.showModal();
    if (step === "form") (byId("tool-form").querySelector("iframe") ?? byId("tool-form")).focus();
    else if (!isTouchScreen()) byId("tool-filter").focus();
    else rows.get(chosen ?? tools[0])?.focus();
  }

  /** @param {Tool} tool @param {FailedCall} [call] */
  async function load(tool, call = lastFailureOf(tool)) {
    const [{ name }, number, previous] = [tool.definition, ++loads, host];
    [chosen, host] = [tool, undefined];
    for (const [each, row] of rows) row.ariaPressed = String(each === tool);
    const stage = byId("tool-form");
    try {
      const [form] = await Promise.all([
        fetchText(`${formUrl}?${new URLSearchParams({ tool: name })}`),
        previous?.close(),
      ]);
      if (number !== loads) return;
      const hadFocus = stage.contains(document.activeElement);
      host = new StudioHost(stage, {
        ...JSON.parse(form),
        sandboxUrl,
        title: `Form of ${name}`,
        displayMode: "fullscreen",
        callTool: run,
        onExit: () => dialog.close(),
      });
      if (call) showFailedCall(host, call);
      if (hadFocus) stage.querySelector("iframe").focus();
    } catch (error) {
      if (number !== loads) return;
      fill(stage, h("p", { class: "notice danger", role: "alert" }, /** @type {Error} */ (error).message));
    }
  }

  /** @param {Tool} tool */
  function choose(tool) {
    if (tool !== chosen || !host) load(tool);
    open("form");
  }

  function browse() {
    if (!host) load(chosen ?? tools[0]);
    open("list");
  }

  /** The thread's last turn, if that ran the tool by hand and failed. @param {Tool} tool */
  function lastFailureOf(tool) {
    const [said, reply, answer] = thread.last?.messages ?? [];
    const call = said?.metadata?.isByHand && answer?.metadata?.outcome === "error" && reply.toolCalls[0].function;
    if (!call || thread.toolOf(call.name) !== tool) return undefined;
    return { arguments: call.arguments, error: answer.content.replace(/^Error: /, "") };
  }

  /** @type {import("../../genui/view-host.js").CallTool} */
  async function run(name, args) {
    await thread.runByHand(name, args);
    dialog.close();
    focusComposer();
    // The result goes to the thread, so the form has done its work.
    fill(byId("tool-form"));
    host?.close();
    host = undefined;
    return { content: [] };
  }

  function listTools() {
    tools = [...thread.tools.values()].filter((tool) => tool.isForModel && tool.url);
    chosen = tools.find((tool) => tool.id === chosen?.id);
    rows = new Map(
      tools.map((tool) => {
        const origin = h("span", { class: "hint one-line" }, `${tool.definition.name} · ${tool.server}`);
        const row = button(h("span", { class: "one-line" }, titleOf(tool)), () => choose(tool));
        row.append(origin);
        row.ariaPressed = String(tool === chosen);
        return [tool, row];
      }),
    );
    fill(byId("tool-list"), ...rows.values());
    filterRows();
    const suggestions = tools.slice(0, MAX_SUGGESTIONS).map((tool) => button(titleOf(tool), () => choose(tool), ""));
    const more = tools.length > MAX_SUGGESTIONS && button(`All ${tools.length} tools`, browse, "");
    fill(byId("suggestions"), ...suggestions, more);
    byId("no-tools").hidden = [...thread.tools.values()].some((tool) => tool.isForModel);
    byId("pick").hidden = byId("invitation").hidden = tools.length === 0;
  }

  function filterRows() {
    const wanted = byId("tool-filter").value.trim().toLowerCase();
    for (const [{ definition }, row] of rows) {
      row.hidden = !`${row.textContent} ${definition.description ?? ""}`.toLowerCase().includes(wanted);
    }
  }

  byId("tool-filter").addEventListener("input", filterRows);
  byId("tool-filter").addEventListener("keydown", (/** @type {KeyboardEvent} */ { key, isComposing }) => {
    if (key === "Enter" && !isComposing) [...rows.values()].find((row) => !row.hidden)?.click();
  });
  thread.addEventListener("edit", (event) => {
    const { tool, call } = /** @type {CustomEvent} */ (event).detail;
    load(tool, call);
    open("form");
  });

  for (const id of ["pick", "all-tools"]) byId(id).addEventListener("click", browse);
  return listTools;
}
