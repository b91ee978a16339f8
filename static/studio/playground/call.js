// One tool call: its arguments, its approval, and its view or its error.
import { fetchText } from "../requests.js";
import { toast } from "../toast.js";
import { titleOf } from "./agent.js";
import { button, h, indented, redraw } from "./dom.js";
import { MAX_QUOTE, recoveryButtons } from "./ending.js";
import { toastOnError } from "./errors.js";
import { CallView } from "./view.js";

/** @import { TurnView } from "./turn.js" */

/** The label and tone of each state. @type {Record<string, string[]>} */
const STATES = {
  queued: ["Queued", ""],
  asking: ["Needs approval", "warning"],
  approved: ["Approved", ""],
  running: ["Running", "active"],
  ok: ["", ""],
  error: ["Failed", "danger"],
  declined: ["Declined", ""],
  skipped: ["Not run", ""],
  unknown: ["No result", "warning"],
  lost: ["Not known", ""],
};

export class CallCard {
  #status = h("span");
  #body = h("div", { class: "call-body" });
  #details = h("div", { class: "call-details", hidden: "" });
  #footer = h("footer");
  #owner;
  #tool;
  #view;
  /** @type {number | undefined} */
  #sampleId;

  /** @param {any} call @param {TurnView} owner */
  constructor(call, owner) {
    const { name } = call.function;
    this.#owner = owner;
    this.#tool = owner.thread.tools.get(name);
    this.#view = new CallView(call, owner.thread, () => owner.update());
    const toggle = button("Details", () => {
      this.#details.hidden = !this.#details.hidden;
      toggle.ariaExpanded = String(!this.#details.hidden);
    });
    toggle.ariaExpanded = "false";
    const origin = h(
      "span",
      { class: "origin one-line" },
      h("code", {}, name),
      this.#tool && ` · ${this.#tool.server}`,
    );
    const header = h("header", {}, origin, this.#status, this.#view.badge, toggle, this.#view.modeButton);
    const parts = [header, this.#details, this.#body, this.#view.stage, this.#footer];
    const attributes = { class: "call", role: "group", tabindex: "-1", "aria-label": `Call of ${name}` };
    this.element = h("div", attributes, ...parts);
  }

  /** @param {any} call */
  update(call) {
    const { messages } = this.#owner.turn;
    const answer = messages.find((message) => message.toolCallId === call.id);
    const activity = messages.find(
      ({ role, content }) => role === "activity" && content.toolCallId === call.id,
    )?.content;
    const state = answer?.metadata.outcome ?? this.#stateOf(call);
    const [label, tone] = STATES[state];
    const args = call.function.arguments;
    const viewUri = activity ? activity.resourceUri : this.#tool?.viewUri;

    this.element.dataset.state = state;
    redraw(this.#status, state, () => [label && h("span", { class: `badge ${tone}` }, label)]);
    redraw(this.#details, [args, state], () => [
      ...labelled("Arguments", indented(args)),
      ...(answer ? labelled("What the model is told", answer.content) : []),
    ]);
    redraw(this.#body, [args, state, viewUri], () => this.#bodyFor(call, state, answer?.content, Boolean(viewUri)));
    redraw(this.#footer, [state, this.#sampleId, this.#view.version], () =>
      state === "ok" ? this.#actions(call) : [],
    );

    if (viewUri && (state === "running" || (activity?.result && state === "ok")))
      this.#view.show(viewUri, args, activity?.result);
    else if (state === "unknown") this.#view.cancel();
    else if (state === "error") this.#view.close();
  }

  reloadView() {
    this.#view.reload();
  }

  close() {
    return this.#view.close();
  }

  /** The state of a call that has no answer. @param {any} call */
  #stateOf({ id, metadata }) {
    const { turn, waiting, approvals } = this.#owner;
    if (approvals.has(id) && !metadata?.hasStarted) return approvals.get(id) ? "approved" : "declined";
    if (waiting.includes(id)) return "asking";
    if (turn.status === "running" || turn.status === "waiting") return metadata?.hasStarted ? "running" : "queued";
    if (turn.status === "lost") return "lost";
    return metadata?.hasStarted ? "unknown" : "skipped";
  }

  /** @param {any} call @param {string} state @param {string} text @param {boolean} hasView */
  #bodyFor({ id, function: { name, arguments: args } }, state, text, hasView) {
    const owner = this.#owner;
    if (state === "asking") {
      const title = h("strong", {}, this.#tool ? titleOf(this.#tool) : name);
      const decide = (/** @type {boolean} */ isApproved) => {
        this.element.focus({ preventScroll: true }); // The button is removed, which would lose the focus.
        owner.decide(id, isApproved);
      };
      const approve = button("Approve", () => decide(true), "primary");
      const decline = button("Decline", () => decide(false), "");
      return [
        h("p", {}, "The model wants to run ", title, ", which is not marked as read-only."),
        args !== "{}" && h("pre", { tabindex: "0" }, indented(args)),
        h("div", { class: "actions" }, approve, decline),
      ];
    }
    if (state === "error") {
      const error = text.replace(/^Error: /, "");
      const actions = recoveryButtons(owner.thread, `The call of ${name}`, error);
      return [h("p", { class: "failure" }, error), actions.length > 0 && h("div", { class: "actions" }, ...actions)];
    }
    if (state === "unknown")
      return [h("p", {}, "The run ended during this call, so the tool may or may not have done its work.")];
    return state === "ok" && !hasView ? [h("pre", { tabindex: "0" }, text)] : [];
  }

  /** @param {any} call */
  #actions(call) {
    const { thread } = this.#owner;
    const { name, arguments: args } = call.function;
    const subject = args === "{}" || args.length > MAX_QUOTE ? name : `${name} for ${args}`;
    const request = `Explain the result of ${subject}. What stands out? Do not call it again.`;
    const url = thread.canEdit && this.#tool?.url;
    const query = new URLSearchParams({ version: this.#view.version });
    if (this.#sampleId) query.set("sample", String(this.#sampleId));
    const save = () => toastOnError(this.#save(call));
    return [
      thread.hasModel && button("Explain this", () => toastOnError(thread.send(request)), "ghost when-idle"),
      url && (this.#sampleId ? h("span", {}, "Saved as a sample") : button("Save as sample", save, "ghost when-idle")),
      url && this.#view.version && h("a", { class: "button ghost", href: `${url}?${query}` }, "Refine this view"),
    ];
  }

  /** @param {any} call */
  async #save(call) {
    const { thread, turn } = this.#owner;
    const sample = JSON.parse(await fetchText(`${thread.urlOf(turn.key)}sample/`, { call: call.id }));
    this.#sampleId = sample.id;
    this.update(call);
    toast(`Saved as “${sample.name}”. Everyone in the team can see it.`, "success");
  }
}

/** @param {string} label @param {string} text */
const labelled = (label, text) => [h("p", { class: "hint" }, label), h("pre", { tabindex: "0" }, text)];
