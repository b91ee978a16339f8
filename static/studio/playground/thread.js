// The branch of a thread that is being shown, and everything that the user can do to it.
import { fetchText, FinalError } from "../requests.js";
import { newKey, startRun } from "./agent.js";
import { byId } from "./dom.js";
import { applyEvent } from "./events.js";
import { TurnView } from "./turn.js";

/** @import { Tool } from "./agent.js" */
/** @import { Decision } from "./approval.js" */
/** @import { Turn } from "./events.js" */
/** @typedef {{description: string, value: string}} Context */

const POLL_MS = 700;
const { threadUrl, model, canEdit, agentUrl } = byId("playground").dataset;

/**
 * Fires "change" when a turn changes, "start" when the user begins a turn, "allow" when the user allows a tool, "draft"
 * with text for the composer, and "edit" with a call for the tool picker.
 */
export class Thread extends EventTarget {
  hasModel = Boolean(model);
  canEdit = Boolean(canEdit);
  hasEndpoint = Boolean(agentUrl);
  /** What views will tell the model with the next message, by call. @type {Map<string, Context>} */
  context = new Map();
  /** @type {TurnView[]} */
  #views = [];
  #isAsking = false;

  /** @param {Map<string, Tool>} tools */
  constructor(tools) {
    super();
    this.tools = tools;
  }

  /** @returns {Turn | undefined} */
  get last() {
    return this.#views.at(-1)?.turn;
  }

  get isBusy() {
    return this.#isAsking || this.last?.status === "running";
  }

  /** The tool that a call was for, which may have been renamed since. @param {string} name @param {string} [id] */
  toolOf(name, id) {
    const tools = [...this.tools.values()];
    if (id) return tools.find((tool) => tool.id === id);
    return this.tools.get(name) ?? tools.find((tool) => tool.formerNames.includes(name));
  }

  /** Whether the thread's menu lists the tool as allowed. @param {Tool} tool */
  allows({ definition }) {
    return Boolean(document.querySelector(`#allowed button[value="${CSS.escape(definition.name)}"]`));
  }

  /** Turns that are already shown stay, with whatever the user has done in their views. @param {Turn[]} turns */
  show(turns) {
    const firstNew = turns.findIndex((turn, index) => turn.key !== this.#views[index]?.turn.key);
    if (firstNew >= 0) this.#showFrom(firstNew, turns.slice(firstNew));
    if (this.last?.status === "running") this.#poll(/** @type {TurnView} */ (this.#views.at(-1)));
  }

  /** @param {string} text */
  async send(text) {
    const context = new Map(this.context);
    await this.#begin(this.#views.length, { content: text }, [...context.values()]);
    for (const [id, sent] of context) if (this.context.get(id) === sent) this.tellModel(id, undefined);
  }

  /** @param {string} name @param {unknown} args */
  runByHand(name, args) {
    const call = { name, arguments: JSON.stringify(args) };
    return this.#begin(this.#views.length, { content: `Run ${name}`, metadata: { isByHand: true } }, [], call);
  }

  /** Starts a branch beside the turn. @param {Turn} turn @param {string} text */
  rephrase(turn, text) {
    const index = this.#views.findIndex((view) => view.turn === turn);
    return this.#begin(index, { content: text }, turn.messages[0].metadata?.context ?? []);
  }

  /** @param {TurnView} view @param {Decision} decision */
  async resume(view, decision) {
    const resume = [{ interruptId: view.interrupt.id, status: "resolved", payload: decision }];
    try {
      const events = await this.#exclusively(() => startRun({ turn: view.turn.key }, { resume }));
      view.turn.status = "running";
      if (decision.allowForThread) this.dispatchEvent(new Event("allow"));
      this.#follow(view, events);
    } catch (error) {
      this.#poll(view); // Another tab may have answered.
      throw error;
    }
  }

  async stop() {
    if (this.last) await fetchText(`${this.urlOf(this.last.key)}stop/`, {});
  }

  /** @param {string} key */
  async switchTo(key) {
    this.show(JSON.parse(await this.#exclusively(() => fetchText(`${this.urlOf(key)}show/`, {}))).turns);
  }

  /** @param {string} callId @param {Context | undefined} context */
  tellModel(callId, context) {
    if (context) this.context.set(callId, context);
    else this.context.delete(callId);
    this.#announce();
  }

  reloadViews() {
    for (const view of this.#views) view.reloadViews();
  }

  /** @param {string} key */
  urlOf = (key) => `${threadUrl}turns/${key}/`;

  /**
   * @param {number} index The new turn replaces the turns from this position on.
   * @param {{content: string, metadata?: object}} said @param {Context[]} context @param {object} [call]
   */
  async #begin(index, said, context, call) {
    const [key, parent] = [newKey(), this.#views[index - 1]?.turn];
    const message = { id: key, role: "user", ...said };
    const events = await this.#exclusively(() =>
      startRun({ turn: key, parent: parent?.key, call }, { messages: [message], context }),
    );
    if (parent?.status === "waiting") parent.status = "done";
    const siblings = [...(this.#views[index]?.turn.siblings ?? []), key];
    const messages = [{ ...message, metadata: { ...said.metadata, context } }];
    this.#showFrom(index, [{ key, status: "running", messages, reruns: {}, ending: {}, siblings }]);
    this.dispatchEvent(new Event("start"));
    this.#follow(this.#views[index], events);
  }

  /** @template T @param {() => Promise<T>} ask */
  async #exclusively(ask) {
    if (this.isBusy) throw new Error("An answer is still coming. Wait for it, or stop it.");
    this.#isAsking = true;
    try {
      return await ask();
    } finally {
      this.#isAsking = false;
    }
  }

  /** @param {number} index @param {Turn[]} turns */
  #showFrom(index, turns) {
    for (const view of this.#views.splice(index)) view.remove();
    const added = turns.map((turn) => new TurnView(turn, this));
    this.#views.push(...added);
    byId("turns").append(...added.map((view) => view.element));
    this.#update(...this.#views);
  }

  /** @param {TurnView} view @param {AsyncGenerator<any>} events */
  async #follow(view, events) {
    for await (const event of events) {
      applyEvent(view.turn, event);
      this.#update(view);
    }
    if (view.turn.status === "running") this.#poll(view);
  }

  /** A run continues after its stream breaks, so the stored turn is polled until it ends. @param {TurnView} view */
  async #poll(view) {
    for (;;) {
      const stored = await fetchText(this.urlOf(view.turn.key))
        .then(JSON.parse)
        .catch((error) => (error instanceof FinalError ? { status: "lost" } : undefined));
      if (!this.#views.includes(view)) return;
      Object.assign(view.turn, stored, { isUnreachable: !stored });
      this.#update(view);
      if (view.turn.status !== "running") return;
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }

  /** @param {TurnView[]} views */
  #update(...views) {
    for (const view of views) view.update();
    this.#announce();
  }

  #announce() {
    this.dispatchEvent(new Event("change"));
  }
}
