// A call's view, in the same host as the workbench's previews.
import { requireConsent } from "../consent.js";
import { StudioHost } from "../host.js";
import { askEndpoint, titleOf } from "./agent.js";
import { button, byId, fill, h, iconButton } from "./dom.js";

/** @import { Thread } from "./thread.js" */

const MIME_TYPE = "text/html;profile=mcp-app";
const UNASKED = "This view acts by itself, and the tool is not marked as read-only.";
const { sandboxUrl } = byId("playground").dataset;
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

export class CallView {
  stage = h("div", { class: "stage" });
  badge = h("span");
  modeButton = h("span", { class: "mode" });
  /** The version's name in the workbench. Empty until it is known, and for an upstream's own view. */
  version = "";
  #call;
  #thread;
  #onLoad;
  #uri = "";
  /** @type {import("../../genui/view-host.js").Call} */
  #shownCall = { arguments: {} };
  #isCancelled = false;
  /** @type {StudioHost | undefined} */
  #host;
  /** Counts the loads, so that a load can tell when a later one has replaced it. */
  #loads = 0;

  /** @param {any} call @param {Thread} thread @param {() => void} onLoad */
  constructor(call, thread, onLoad) {
    this.#call = call;
    this.#thread = thread;
    this.#onLoad = onLoad;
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
      const [view] = await Promise.all([readView(this.#uri), this.#closeHost()]);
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
  #start({ html, declared, isApproved, isUpstreams, version }) {
    const [{ id }, { name }, thread] = [this.#call, this.#call.function, this.#thread];
    const tool = thread.tools.get(name);
    const title = tool ? titleOf(tool) : name;
    let mayWrite = false; // Set by a click or by consent, since opening a thread must change no data.
    this.#host = new StudioHost(this.stage, {
      html,
      declared,
      sandboxUrl,
      title: `View of ${name}`,
      toolInfo: tool && { id, tool: tool.definition },
      async callTool(called, args, isByUser) {
        mayWrite ||= isByUser;
        if (!isApproved) await requireConsent(called, args);
        else if (!mayWrite && !thread.tools.get(called)?.isReadOnly) {
          await requireConsent(called, args, UNASKED);
          mayWrite = true;
        }
        return askEndpoint("tools/call", { name: called, arguments: args }, name);
      },
      askServer: (method, params) => askEndpoint(method, params, name),
      sendMessage: (text, isByUser) => this.#send(text, isByUser),
      tellModel: (value) =>
        thread.tellModel(id, value ? { description: `From the view of ${title}`, value } : undefined),
      onDisplayMode: (mode) => this.#setFullscreen(mode === "fullscreen"),
    });
    this.#host.show(this.#shownCall);
    if (this.#isCancelled) this.#host.cancel("The run ended before the tool answered.");
    this.version = isUpstreams ? "" : String(version ?? "standard");
    const label = isUpstreams ? "The server's own view" : version && `${isApproved ? "Version" : "Draft"} ${version}`;
    fill(this.badge, label && h("span", { class: isApproved ? "badge" : "badge warning" }, label));
    this.stage.parentElement?.classList.toggle("upstreams", Boolean(isUpstreams));
    this.modeButton.classList.toggle("needed", Boolean(isUpstreams || tool?.isBuilder));
    this.#setFullscreen(false);
    this.#onLoad();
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

  /** The card covers the page without being moved, since a moved frame reloads. @param {boolean} isFull */
  #setFullscreen(isFull) {
    const card = /** @type {HTMLElement} */ (this.stage.parentElement);
    const hadFocus = this.modeButton.contains(document.activeElement);
    const toggle = isFull
      ? iconButton("Exit full screen", "shrink", () => this.#host?.setDisplayMode("inline"))
      : iconButton("Show full screen", "expand", () => this.#host?.setDisplayMode("fullscreen"));
    card.classList.toggle("fullscreen", isFull);
    card.onkeydown = ({ key }) => (isFull && key === "Escape" ? toggle.click() : undefined);
    fill(this.modeButton, toggle);
    if (hadFocus || isFull) (toggle.offsetParent ? toggle : this.stage.querySelector("iframe"))?.focus();
  }
}
