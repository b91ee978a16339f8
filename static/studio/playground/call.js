// One tool call: its arguments, its approval, and its view or its error.
import { fetchText } from "../requests.js";
import { toast } from "../toast.js";
import { approvalRequest } from "./approval.js";
import { button, h, indented, redraw } from "./dom.js";
import { MAX_QUOTE, recoveryButtons } from "./ending.js";
import { toastOnError } from "./errors.js";
import { CallView } from "./view.js";

/** @import { Rerun } from "./events.js" */
/** @import { TurnView } from "./turn.js" */

/** The label and tone of each state. @type {Record<string, string[]>} */
const STATES = {
  queued: ["Queued", ""],
  asking: ["Needs approval", "warning"],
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
  /** The sample that was saved, and the result that it holds. @type {{id: number, of: string} | undefined} */
  #sample;

  /** @param {any} call @param {TurnView} owner */
  constructor(call, owner) {
    this.#owner = owner;
    this.#tool = owner.thread.toolOf(call.function.name, this.#activityOf(call)?.toolId);
    this.#view = new CallView(call, this.#tool, owner);
    const name = this.#tool?.definition.name ?? call.function.name;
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
    const { messages, reruns } = this.#owner.turn;
    const answer = messages.find((message) => message.toolCallId === call.id);
    const activity = this.#activityOf(call);
    const state = answer?.metadata.outcome ?? this.#stateOf(call);
    const first = { arguments: call.function.arguments, result: activity?.result, text: answer?.content };
    const rerun = reruns[call.id];
    /** What the view shows now. */
    const shown = rerun ?? first;
    const mark = JSON.stringify([shown.arguments, shown.text]);
    const [label, tone] = rerun && !STATES[state][0] ? ["Ran again", ""] : STATES[state];
    const viewUri = activity ? activity.resourceUri : this.#tool?.viewUri;
    const sampleId = this.#sample?.of === mark ? this.#sample.id : undefined;

    this.element.dataset.state = state;
    redraw(this.#status, label, () => [label && h("span", { class: `badge ${tone}` }, label)]);
    redraw(this.#details, [mark, Boolean(rerun)], () => [
      ...detailsOf(shown),
      rerun && h("details", {}, h("summary", { class: "hint" }, "The first run"), ...detailsOf(first)),
    ]);
    redraw(this.#body, [first.arguments, state, viewUri], () => this.#bodyFor(call, state, first, Boolean(viewUri)));
    redraw(this.#footer, [state, mark, sampleId, this.#view.version], () =>
      state === "ok" ? this.#actions(call, shown, mark, sampleId) : [],
    );

    if (viewUri && (state === "running" || (activity?.result && state === "ok")))
      this.#view.show(viewUri, shown.arguments, shown.result);
    else if (state === "unknown") this.#view.cancel();
    else if (state === "error") this.#view.close();
  }

  reloadView() {
    this.#view.reload();
  }

  close() {
    return this.#view.close();
  }

  /** @param {any} call */
  #activityOf({ id }) {
    const { messages } = this.#owner.turn;
    return messages.find(({ role, content }) => role === "activity" && content.toolCallId === id)?.content;
  }

  /** The state of a call that has no answer. @param {any} call */
  #stateOf({ id, metadata }) {
    const { turn, interrupt } = this.#owner;
    if (interrupt?.id === id) return "asking";
    if (turn.status === "running" || turn.status === "waiting") return metadata?.hasStarted ? "running" : "queued";
    if (turn.status === "lost") return "lost";
    return metadata?.hasStarted ? "unknown" : "skipped";
  }

  /** @param {any} call @param {string} state @param {Rerun} run @param {boolean} hasView */
  #bodyFor(call, state, run, hasView) {
    const owner = this.#owner;
    if (state === "asking")
      return approvalRequest(call, this.#tool, owner.interrupt, (decision) => {
        this.element.focus({ preventScroll: true }); // The button is removed, which would lose the focus.
        owner.decide(decision);
      });
    if (state === "error") {
      const error = run.text.replace(/^Error: /, "");
      const recovery = recoveryButtons(owner.thread, `The call of ${call.function.name}`, error);
      return [h("p", { class: "failure" }, error), row(this.#editButton(run, { error }), ...recovery)];
    }
    if (state === "unknown") {
      const doubt = "The run ended during this call, so the tool may or may not have done its work.";
      return [h("p", {}, doubt), row(this.#editButton(run, { cancellation: doubt }))];
    }
    if (state === "skipped" && owner.turn.messages[0].metadata?.isByHand)
      return [row(this.#editButton(run, { cancellation: "The call was not made." }))];
    return state === "ok" && !hasView ? [h("pre", { tabindex: "0" }, run.text)] : [];
  }

  /**
   * Opens the tool's form, filled with the arguments of a call that gave no result.
   * @param {Rerun} run @param {{error: string} | {cancellation: string}} reason
   */
  #editButton(run, reason) {
    const [tool, { thread }] = [this.#tool, this.#owner];
    if (!(tool?.isForModel && tool.url)) return undefined;
    const detail = { tool, call: { arguments: run.arguments, ...reason } };
    return button("Edit inputs", () => thread.dispatchEvent(new CustomEvent("edit", { detail })), "quiet when-idle");
  }

  /** @param {any} call @param {Rerun} shown @param {string} mark @param {number | undefined} sampleId */
  #actions(call, { arguments: args, result }, mark, sampleId) {
    const { thread } = this.#owner;
    const { name } = call.function;
    const subject = args === "{}" || args.length > MAX_QUOTE ? name : `${name} for ${args}`;
    const which = this.#owner.turn.reruns[call.id] ? "the newest result" : "the result";
    const request = `Explain ${which} of ${subject}. What stands out? Do not call it again.`;
    const url = thread.canEdit && this.#tool?.url;
    const query = new URLSearchParams({ version: this.#view.version });
    if (sampleId) query.set("sample", String(sampleId));
    const hasData = !this.#tool?.isApp;
    const save = button("Save as sample", () => toastOnError(this.#save(call, mark)), "ghost when-idle");
    return [
      hasData && thread.hasModel && button("Explain this", () => toastOnError(thread.send(request)), "ghost when-idle"),
      hasData && url && !result?.isError && (sampleId ? h("span", {}, "Saved as a sample") : save),
      url && this.#view.version && h("a", { class: "button ghost", href: `${url}?${query}` }, "Refine this view"),
    ];
  }

  /** @param {any} call @param {string} mark */
  async #save(call, mark) {
    const { thread, turn } = this.#owner;
    const sample = JSON.parse(await fetchText(`${thread.urlOf(turn.key)}sample/`, { call: call.id }));
    const hadFocus = this.#footer.contains(document.activeElement);
    this.#sample = { id: sample.id, of: mark };
    this.update(call);
    if (hadFocus) (this.#footer.querySelector("a") ?? this.element).focus();
    toast(`Saved as “${sample.name}”. Everyone in the team can see it.`, "success");
  }
}

/** @param {(HTMLElement | undefined)[]} buttons */
const row = (...buttons) => buttons.some(Boolean) && h("div", { class: "actions" }, ...buttons);

/** @param {string} label @param {string} text */
const labelled = (label, text) => [h("p", { class: "hint" }, label), h("pre", { tabindex: "0" }, text)];

/** @param {Rerun} run */
const detailsOf = ({ arguments: args, text }) => [
  ...labelled("Arguments", indented(args)),
  ...(text === undefined ? [] : labelled("What the model is told", text)),
];
