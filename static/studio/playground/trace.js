// A turn's thoughts and steps, folded into one line.
import { h, redraw } from "./dom.js";
import { callsIn } from "./events.js";

/** @import { Turn } from "./events.js" */

/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;

/** @param {{seconds: number, inputTokens: number, outputTokens: number}[]} costs */
function total(costs) {
  const seconds = costs.reduce((sum, cost) => sum + cost.seconds, 0);
  const tokens = costs.reduce((sum, cost) => sum + cost.inputTokens + cost.outputTokens, 0);
  return `${seconds.toFixed(1)} s · ${counted(tokens, "token")}`;
}

export class Trace {
  #summary = h("summary");
  #steps = h("ol");
  element = h("details", { class: "trace" }, this.#summary, this.#steps);

  /** @param {Turn} turn */
  update(turn) {
    const isRunning = turn.status === "running" && !turn.isUnreachable;
    const steps = turn.messages.filter((message) => message.role === "reasoning" || message.metadata?.cost);
    const costs = steps.flatMap((step) => step.metadata?.cost ?? []);
    this.element.hidden = turn.messages[0].metadata?.isByHand || !(isRunning || steps.length);
    this.#summary.classList.toggle("active", isRunning);
    const overall = costs.length ? `${counted(costs.length, "step")} · ${total(costs)}` : "Thoughts";
    this.#summary.textContent = isRunning ? activityIn(turn) : overall;
    steps.forEach((step, index) => {
      const item = /** @type {HTMLElement} */ (this.#steps.children[index] ?? this.#steps.appendChild(h("li")));
      redraw(item, [step.id, step.content?.length], () => linesOf(step));
    });
  }
}

/** A notice that names the tools that the model could not be offered, if there were any. @param {Turn} turn */
export function leftOutOf(turn) {
  /** @type {Record<string, string>} */
  const reasons = Object.assign({}, ...turn.messages.map((message) => message.metadata?.cost?.toolsLeftOut));
  const names = Object.keys(reasons);
  if (!names.length) return undefined;
  const lines = [...new Set(Object.values(reasons))].map((reason) =>
    h("p", {}, `${names.filter((name) => reasons[name] === reason).join(", ")}. ${reason}`),
  );
  const summary = h("summary", {}, `The model was not offered ${counted(names.length, "tool")}.`);
  return h("div", { class: "notice warning" }, h("details", {}, summary, ...lines));
}

/** @param {Turn} turn */
function activityIn(turn) {
  const answered = new Set(turn.messages.map((message) => message.toolCallId));
  const running = callsIn(turn).find((call) => call.metadata?.hasStarted && !answered.has(call.id));
  if (running) return `Calling ${running.function.name}…`;
  return turn.messages.at(-1).role === "assistant" ? "Answering…" : "Thinking…";
}

/** @param {any} step */
function linesOf({ role, content, toolCalls, metadata }) {
  if (role === "reasoning") return [h("p", { class: "thought" }, content)];
  const names = toolCalls?.map((/** @type {any} */ call) => call.function.name).join(", ");
  const cost = `${metadata.cost.model} · ${total([metadata.cost])}`;
  return [h("strong", {}, names ? `Chose ${names}` : "Answered"), ` ${cost}`];
}
