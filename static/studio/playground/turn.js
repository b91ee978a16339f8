// One turn: what the user said, the trace, the model's words and calls, and how it ended.
import { CallCard } from "./call.js";
import { button, h, redraw, showMarkdown } from "./dom.js";
import { endingOf } from "./ending.js";
import { Question } from "./question.js";
import { toastOnError } from "./errors.js";
import { leftOutOf, Trace } from "./trace.js";

/** @import { Decision } from "./approval.js" */
/** @import { Turn } from "./events.js" */
/** @import { Thread } from "./thread.js" */

export class TurnView {
  #trace = new Trace();
  #parts = h("div", { class: "parts" });
  #ending = h("div", { class: "ending" });
  /** @type {Map<string, HTMLElement>} */
  #texts = new Map();
  /** @type {Map<string, CallCard>} */
  #cards = new Map();

  /** @param {Turn} turn @param {Thread} thread */
  constructor(turn, thread) {
    this.turn = turn;
    this.thread = thread;
    const question = new Question(turn, thread).element;
    this.element = h(
      "article",
      { class: "turn", tabindex: "-1" },
      question,
      this.#trace.element,
      this.#parts,
      this.#ending,
    );
  }

  /** The request for approval that is open. Calls run in order, so later calls are asked about when their turn comes. */
  get interrupt() {
    const { status, ending } = this.turn;
    return status === "waiting" ? ending.outcome.interrupts[0] : undefined;
  }

  update() {
    const { turn } = this;
    this.element.dataset.status = turn.status;
    this.#trace.update(turn);
    for (const { id, tree, toolCalls = [] } of turn.messages) {
      if (tree) showMarkdown(this.#textFor(id), tree);
      for (const call of toolCalls) this.#cardFor(call).update(call);
    }
    redraw(this.#ending, [turn.status, turn.isUnreachable], () => [
      leftOutOf(turn),
      endingOf(turn, this.thread),
      this.#footer(),
    ]);
  }

  /** @param {Decision} decision */
  decide(decision) {
    if (!this.thread.isBusy) toastOnError(this.thread.resume(this, decision));
  }

  reloadViews() {
    for (const card of this.#cards.values()) card.reloadView();
  }

  /** Hides the turn at once, and removes it when its views have been torn down. */
  async remove() {
    this.element.hidden = true;
    await Promise.all([...this.#cards.values()].map((card) => card.close()));
    this.element.remove();
  }

  #footer() {
    const { turn, thread } = this;
    const [said] = turn.messages;
    if (turn.status !== "done" || !thread.hasModel || said.metadata?.isByHand) return undefined;
    const retry = button("Retry", () => toastOnError(thread.rephrase(turn, said.content)), "ghost when-idle");
    return h("div", { class: "tools-row" }, Object.assign(retry, { title: "Ask again, in a new branch" }));
  }

  /** @param {string} id */
  #textFor(id) {
    if (!this.#texts.has(id)) this.#texts.set(id, this.#parts.appendChild(h("div", { class: "prose" })));
    return /** @type {HTMLElement} */ (this.#texts.get(id));
  }

  /** @param {any} call */
  #cardFor(call) {
    const card = this.#cards.get(call.id) ?? new CallCard(call, this);
    if (!this.#cards.has(call.id)) this.#parts.append(card.element);
    this.#cards.set(call.id, card);
    return card;
  }
}
