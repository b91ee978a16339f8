// Lets samples stand in for the tools that a previewed view calls, and says under the preview what they stood in for.
import { answerFromSamples } from "../genui/sample-answers.js";
import { fetchText } from "./requests.js";

/** @import { Answer, Sample, SampledTool } from "../genui/sample-answers.js" */
/** @import { Call, How } from "../genui/view-host.js" */

/** @typedef {SampledTool & {isOwn: boolean, pageUrl: string, saveUrl: string}} StudioTool */
/** @typedef {(name: string, args: Record<string, unknown>, saveUrl: string) => Promise<void>} TakeSample */

const MAX_ARGUMENTS_SHOWN = 300;

/** @type {(tag: string, properties: object, ...children: (Node | string)[]) => HTMLElement} */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {Sample} sample */
const load = async ({ result, url = "" }) => result ?? JSON.parse(await fetchText(url)).result;

export class StandIns {
  #url;
  #notes;
  #takeSample;
  #draft;
  /** The newest note about each tool. @type {Map<string, HTMLElement>} */
  #byTool = new Map();

  /**
   * @param {string} url Lists the samples of each tool that the view may call.
   * @param {HTMLElement} notes
   * @param {TakeSample} [takeSample] Runs a read-only tool and saves its answer, if this person may do that here.
   * @param {string} [draft] The unsaved spec that is previewed, if any.
   */
  constructor(url, notes, takeSample, draft) {
    this.#draft = draft;
    this.#url = url;
    this.#notes = notes;
    this.#takeSample = takeSample;
    notes.replaceChildren();
  }

  /** @param {string} name @returns {Promise<StudioTool>} */
  async find(name) {
    // The list is fetched for each call, so that Retry finds a sample that was saved meanwhile.
    const list = await fetchText(this.#url, this.#draft ? { draft: this.#draft } : undefined, { isCall: true });
    const tool = new Map(Object.entries(JSON.parse(list))).get(name);
    if (!tool) throw new Error(`The call was not made: this view may not call ${name}, or the tool is gone.`);
    return tool;
  }

  /**
   * @param {string} name
   * @param {Record<string, unknown>} args
   * @param {How} how
   * @param {Call} [shown] The call that the preview shows, which answers first for the view's own tool.
   */
  async answer(name, args, { purpose }, shown) {
    const tool = await this.find(name);
    const samples = tool.isOwn && shown?.result ? [{ name: "", ...shown }, ...tool.samples] : tool.samples;
    const answer = await answerFromSamples({ ...tool, samples }, { name, args, purpose }, load);
    this.#note(name, this.#explain(name, args, tool, answer), answer.kind === "no sample" ? "warning" : "plain");
    if (answer.kind === "no sample")
      throw new Error(
        `${name} has no sample, so the preview has nothing to show here. The note under the preview says how to add one.`,
      );
    return answer.result;
  }

  /** @type {(name: string, args: Record<string, unknown>, tool: StudioTool, answer: Answer) => (Node | string)[]} */
  #explain(name, args, tool, { kind, sample }) {
    const called = element("code", {}, name);
    const text = JSON.stringify(args);
    const given = element("code", {}, text.slice(0, MAX_ARGUMENTS_SHOWN) + (text[MAX_ARGUMENTS_SHOWN] ? "…" : ""));
    const source = sample?.name ? `the sample “${sample.name}”` : "the result on show";
    switch (kind) {
      case "same call":
        return [];
      case "other call":
        return [called, " has no sample for ", given, `, so ${source} stands in.`];
      case "last page":
        return [called, " has no sample of the next page, so paging ends here."];
      case "not run":
        return [called, " did not run, and nothing was changed. In a chat, it would run with ", given, "."];
      case "no sample":
        return [
          called,
          " has no sample",
          ...(text === "{}" ? [] : [" for ", given]),
          ". ",
          ...this.#waysToAddSample(name, args, tool),
        ];
    }
  }

  /** @type {(name: string, args: Record<string, unknown>, tool: StudioTool) => (Node | string)[]} */
  #waysToAddSample(name, args, { pageUrl, saveUrl }) {
    const page = element("a", { href: pageUrl, target: "_blank" }, "its page");
    const byHand = ["An editor can add one on ", page, ", with Run and then Save as sample. "];
    const takeSample = this.#takeSample;
    if (!takeSample) return byHand;
    const button = /** @type {HTMLButtonElement} */ (element("button", {}, "Run it and save a sample"));
    button.addEventListener("click", () => {
      button.disabled = true;
      takeSample(name, args, saveUrl).catch((error) => {
        this.#note(name, [`No sample of ${name} was saved. ${error.message} `, ...byHand], "danger");
      });
    });
    return [button];
  }

  /** @param {string} name @param {(Node | string)[]} content @param {string} tone */
  #note(name, content, tone) {
    this.#byTool.get(name)?.remove();
    if (!content.length) return;
    const note = element("p", { className: `notice ${tone}` }, ...content);
    this.#byTool.set(name, note);
    this.#notes.append(note);
  }
}
