// A call's view, in the same host as the workbench's previews.
import { stateInSession, StudioHost } from "../host.js";
import { fetchText } from "../requests.js";
import { toast } from "../toast.js";
import { askEndpoint, rerunCall, titleOf } from "./agent.js";
import { guardCalls } from "./approval.js";
import { button, byId, fill, h, iconButton } from "./dom.js";
import { coverPage } from "./fullscreen.js";

/** @import { Tool } from "./agent.js" */
/** @import { TurnView } from "./turn.js" */

const MIME_TYPE = "text/html;profile=mcp-app";
const { sandboxUrl, standardViewUrl } = byId("playground").dataset;
/** The reads that are under way, which a thread with many calls of one tool shares. @type {Map<string, Promise<any>>} */
const reads = new Map();

/** @param {string} uri */
async function readView(uri) {
  const key = `${byId("drafts").checked} ${uri}`;
  if (!reads.has(key))
    reads.set(
      key,
      askEndpoint("resources/read", { uri }).finally(() => reads.delete(key)),
    );
  const { contents, _meta } = await reads.get(key);
  const { text, blob = "", mimeType, _meta: meta } = contents?.[0] ?? {};
  if (mimeType?.replaceAll(" ", "") !== MIME_TYPE) throw new Error(`Its type is ${mimeType}, not ${MIME_TYPE}.`);
  const html = text ?? new TextDecoder().decode(Uint8Array.from(atob(blob), (each) => each.charCodeAt(0)));
  return { html, declared: meta?.ui, ..._meta["genui/studio"] };
}

/** @param {string} name */
async function readStandardView(name) {
  const view = await fetchText(`${standardViewUrl}?${new URLSearchParams({ tool: name })}`);
  return { ...JSON.parse(view), isApproved: true };
}

export class CallView {
  stage = h("div", { class: "stage" });
  badge = h("span");
  modeButton = h("span", { class: "mode" });
  /** The version's name in the workbench. Empty until it is known, and for an upstream's own view. */
  version = "";
  #call;
  #tool;
  #owner;
  #thread;
  #uri = "";
  /** @type {import("../../genui/view-host.js").Call} */
  #shownCall = { arguments: {} };
  #isCancelled = false;
  /** @type {StudioHost | undefined} */
  #host;
  /** Set while the card is in full screen. @type {(() => void) | undefined} */
  #uncoverPage;
  /** Counts the loads, so that a load can tell when a later one has replaced it. */
  #loads = 0;
  /** The numbers of the last rerun that began, and of the newest one that has answered. */
  #reruns = { begun: 0, answered: 0 };

  /** @param {any} call @param {Tool | undefined} tool @param {TurnView} owner */
  constructor(call, tool, owner) {
    this.#call = call;
    this.#tool = tool;
    this.#owner = owner;
    this.#thread = owner.thread;
  }

  /** Safe to call repeatedly. @param {string} uri @param {string} args @param {unknown} result */
  show(uri, args, result) {
    if (!this.#uri) {
      this.#uri = uri;
      this.#shownCall = { arguments: JSON.parse(args), result };
      this.reload();
    } else if (result && !this.#shownCall.result) {
      this.#shownCall.result = result;
      this.#host?.showResult(result);
    }
  }

  cancel() {
    if (!this.#isCancelled) this.#host?.cancel("The run ended before the tool answered.");
    this.#isCancelled = true;
  }

  async reload() {
    if (!this.#uri) return;
    const load = ++this.#loads;
    try {
      const reading = this.#thread.hasEndpoint ? readView(this.#uri) : readStandardView(this.#call.function.name);
      const [view] = await Promise.all([reading, this.#closeHost()]);
      if (load === this.#loads) this.#start(view);
    } catch (error) {
      if (load !== this.#loads) return;
      const notice = h("p", {}, `The view did not load. ${/** @type {Error} */ (error).message}`);
      const retry = button("Try again", () => this.reload(), "quiet");
      fill(this.stage, h("div", { class: "call-body spread", role: "alert" }, notice, retry));
    }
  }

  async close() {
    this.#loads++;
    this.#uri = "";
    this.stage.hidden = true;
    await this.#closeHost();
    for (const element of [this.stage, this.badge, this.modeButton]) fill(element);
  }

  #closeHost() {
    this.#host?.setDisplayMode("inline");
    if (this.#thread.context.has(this.#call.id)) this.#thread.tellModel(this.#call.id, undefined);
    return this.#host?.close();
  }

  /** @param {any} view */
  #start({ html, declared, isApproved, isUpstreams, version, queried }) {
    const [{ id }, tool, thread] = [this.#call, this.#tool, this.#thread];
    const name = tool?.definition.name ?? this.#call.function.name;
    const title = tool ? titleOf(tool) : name;
    // If the call's tool is gone and another has taken its name, the view must not reach that one.
    const isConnected = thread.hasEndpoint && Boolean(tool || !thread.toolOf(name));
    this.#host = new StudioHost(this.stage, {
      html,
      declared,
      sandboxUrl,
      title: `View of ${name}`,
      toolInfo: tool && { id, tool: tool.definition },
      ...(isConnected && this.#connection(name, guardCalls(thread, isApproved, queried))),
      sendMessage: (text, isByUser) => this.#send(text, isByUser),
      tellModel: (value) =>
        thread.tellModel(id, value ? { description: `From the view of ${title}`, value } : undefined),
      viewState: stateInSession(`call ${id}`),
      hasOwnHeight: true,
      onDisplayMode: (mode) => this.#setFullscreen(mode === "fullscreen"),
      onExit: () => this.#host?.setDisplayMode("inline"),
    });
    this.#host.show(this.#shownCall);
    if (this.#isCancelled) this.#host.cancel("The run ended before the tool answered.");
    this.version = isUpstreams ? "" : String(version ?? "standard");
    const label = isUpstreams ? "The server's own view" : version && `${isApproved ? "Version" : "Draft"} ${version}`;
    fill(this.badge, label && h("span", { class: isApproved ? "badge" : "badge warning" }, label));
    this.stage.parentElement?.classList.toggle("upstreams", Boolean(isUpstreams));
    this.modeButton.classList.toggle("needed", Boolean(isUpstreams || tool?.isBuilder));
    this.#setFullscreen(false);
    this.#owner.update();
  }

  /** What the view may ask of the endpoint. @param {string} name @param {ReturnType<typeof guardCalls>} requirePermission */
  #connection(name, requirePermission) {
    return {
      /** @type {import("../../genui/view-host.js").CallTool} */
      callTool: async (called, args, { isByUser, isAside }) => {
        await requirePermission(called, args, isByUser);
        return called === name && !isAside
          ? this.#rerun(name, args)
          : askEndpoint("tools/call", { name: called, arguments: args }, name);
      },
      askServer: (/** @type {string} */ method, /** @type {object} */ params) => askEndpoint(method, params, name),
    };
  }

  /** @param {string} name @param {Record<string, unknown>} args */
  async #rerun(name, args) {
    const [{ id }, { turn }, number] = [this.#call, this.#owner, ++this.#reruns.begun];
    const { result, stored } = await rerunCall(turn.key, id, name, args);
    if (!stored) toast("This result could not be stored, so the thread still has the one before it.", "error");
    else if (number > this.#reruns.answered) {
      this.#reruns.answered = number;
      this.#shownCall = { arguments: args, result };
      turn.reruns[id] = { ...stored, result };
      this.#owner.update();
    }
    return result;
  }

  /**
   * A message that no click caused goes to the composer, since a view could otherwise spend tokens without end.
   * @param {string} text @param {boolean} isByUser
   */
  async #send(text, isByUser) {
    const thread = this.#thread;
    if (!thread.hasModel) throw new Error("No model is set, so there is nobody to send this to.");
    if (!text.trim()) throw new Error("Only a message with text can be sent.");
    if (isByUser) this.#host?.setDisplayMode("inline");
    if (isByUser && !thread.isBusy) await thread.send(text);
    else thread.dispatchEvent(new CustomEvent("draft", { detail: { text, isByUser } }));
  }

  /** @param {boolean} isFull */
  #setFullscreen(isFull) {
    const card = /** @type {HTMLElement} */ (this.stage.parentElement);
    const hadFocus = this.modeButton.contains(document.activeElement);
    const toggle = isFull
      ? iconButton("Exit full screen", "shrink", () => this.#host?.setDisplayMode("inline"))
      : iconButton("Show full screen", "expand", () => this.#host?.setDisplayMode("fullscreen"));
    if (!isFull) this.#uncoverPage?.();
    this.#uncoverPage = isFull ? (this.#uncoverPage ?? coverPage(card)) : undefined;
    card.onkeydown = ({ key }) => (isFull && key === "Escape" ? toggle.click() : undefined);
    fill(this.modeButton, toggle);
    // A view that asked for the change has the focus, and moves it itself.
    if (hadFocus) (toggle.offsetParent ? toggle : this.stage.querySelector("iframe"))?.focus();
  }
}
