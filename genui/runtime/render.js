// Turns a result and a spec into elements, and decides what happens when they do not fit together.

/** @import { ResultOptions, Scope, Source, SpecNode } from "./component.js" */
/** @import { Memories } from "./memory.js" */
/** @import { Part, Reading, ToolResult, Widget } from "./readers/types.js" */
import { explainMisfits, Misfit, sourceOf } from "./component.js";
import { assign, h } from "./dom.js";
import { prepareFields } from "./fields/reading.js";
import { counted, humanize, shorten } from "./format.js";
import { memoriesIn } from "./memory.js";
import { entriesOf, isRecord, isScalar, keysOf, toJson, toText } from "./readers/values.js";
import { components, coverageOf } from "./registry.js";
import { holds } from "./state/conditions.js";
import { stateOf } from "./state/current.js";
import { partsWithoutData, statesUsedBy } from "./state/dependencies.js";
import { live } from "./state/live.js";
import { pagingFieldsOf, readPages } from "./state/pages.js";
import { leftOut } from "./ui/compact.js";
import { emptyState, failure, logFault, note } from "./ui/notice.js";
import { rawResult } from "./ui/raw.js";
import { textBlock } from "./ui/text.js";
import { unboundParts } from "./unbound.js";

/**
 * The part of a component's scope that is the same for every component of a result.
 * @typedef {Omit<Scope, "data" | "parts" | "memory" | "render" | "renderResult"> & {memories?: Memories}} Environment
 */

const MAX_REMARK = 600;
const CAUSE = /^(?:error|(?:error_?)?message)$/i;

/**
 * Renders a result with a spec. It never throws: if a component crashes, the raw result is shown.
 * @param {SpecNode} node
 * @param {ToolResult[]} pages The result, and any later pages of it.
 * @param {Environment} environment
 * @param {ResultOptions & {runWidget?: (widget: Widget) => HTMLElement}} [options] Without `runWidget`, a widget is
 *   only a note.
 * @returns {HTMLElement}
 */
export function renderResult(node, pages, environment, { notes: fieldNotes, key, isExcerpt, paging, runWidget } = {}) {
  try {
    const reading = readPages(pages);
    /** @param {Source} whole */
    const attempt = (whole) => {
      prepareFields(whole, node, fieldNotes);
      const { asWritten } = reading;
      return { whole, ...renderWithFallbacks(node, whole, { ...environment, asWritten: asWritten?.data }, key) };
    };
    if (reading.status === "error")
      return withoutData(node, failure("The tool reported an error", wordsOfError(reading)), environment);
    if (reading.status === "empty") {
      // Where a view is made of several parts, each says for itself that it has nothing, or counts to zero.
      const isOneOfSeveral = node.type !== "auto" && (isExcerpt || partsWithoutData(node).length > 0);
      const drawn = isOneOfSeveral && !isScalar(reading.data) && attempt({ data: reading.data, parts: [] });
      const remarks = reading.parts.filter(({ kind }) => kind !== "data").map(inWords);
      const empty = drawn && drawn.fits ? drawn.element : withoutData(node, emptyState(remarks), environment);
      // A server that filters after it pages can answer with no rows and a cursor.
      return paging ? h("div", { class: "stack" }, empty, paging.button) : empty;
    }
    // A reader's note may say that data is missing, so every view shows it, whatever its spec.
    const notes = reading.parts.map(
      (part) => part.kind === "note" && ((part.widget && runWidget?.(part.widget)) || note(part.text)),
    );
    const parts = reading.parts.filter(({ kind }) => kind !== "note");
    if (!parts.length) return h("div", { class: "stack" }, notes);
    const first = attempt({ data: reading.data, parts });
    const second = !first.fits && reading.asWritten && attempt(reading.asWritten);
    // A control or a draft is in one drawing at a time, so the first is drawn again if it is the better one after all.
    const { whole, element, repeatsWhole } = !second ? first : second.fits ? second : attempt(first.whole);
    const unbound = repeatsWhole ? [] : unboundParts(node, whole, paging && pagingFieldsOf(whole.data, paging.cursor));
    const rest = isExcerpt ? unbound.filter(({ kind }) => kind !== "data") : unbound;
    return h(
      "div",
      { class: "stack" },
      notes,
      element,
      paging?.button,
      rest.length > 0 && renderRest(rest, environment),
    );
  } catch (error) {
    return renderCrash(pages[pages.length - 1], error);
  }
}

/**
 * A message in place of a result, under those parts of the spec that need no data.
 * @type {(node: SpecNode, message: HTMLElement, environment: Environment) => HTMLElement}
 */
export function withoutData(node, message, environment) {
  const [others] = partsWithoutData(node);
  if (!others) return message;
  const { element } = renderWithFallbacks(others, { data: {}, parts: [] }, environment, "without data");
  return h("div", { class: "stack" }, element, message);
}

/**
 * What the spec left out, in a fold that names it. Media and short remarks, which may be warnings, start in the open.
 * @param {Part[]} parts
 * @param {Environment} environment
 * @returns {HTMLElement}
 */
function renderRest(parts, environment) {
  const names = parts.flatMap((part) => {
    if (part.kind !== "data") return { markdown: "text", link: "links" }[String(part.kind)] ?? part.kind;
    if (isRecord(part.value)) return keysOf(part.value).map(humanize);
    return Array.isArray(part.value) ? counted(part.value.length, "item") : "value";
  });
  const open =
    parts.every((part) => !("text" in part) || part.text.length <= MAX_REMARK) &&
    parts.some(({ kind }) => kind !== "data");
  const drawParts = () => renderWithFallbacks({ type: "auto" }, { data: null, parts }, environment, "rest").element;
  if (environment.isCard) {
    const remarks = parts.filter(({ kind }) => kind !== "data");
    if (!open) return leftOut();
    return remarks.length < parts.length ? h("div", {}, renderRest(remarks, environment), leftOut()) : drawParts();
  }
  const contents = h("span", { class: "muted fold-hint" }, shorten([...new Set(names)].join(", "), 80));
  const fold = h("details", { class: "fold", open }, h("summary", {}, h("h2", {}, "Also in this result"), contents));
  const draw = () => {
    if (!fold.open || fold.childElementCount > 1) return;
    fold.append(drawParts());
  };
  fold.addEventListener("toggle", draw);
  draw();
  return fold;
}

/** @type {(result: ToolResult, error: unknown) => HTMLElement} */
export function renderCrash(result, error) {
  logFault(`a component crashed: ${error}`);
  const problem = failure("The view failed, so here is the raw result", String(error));
  return h("div", { class: "stack" }, problem, rawResult(result));
}

/** @param {Reading} reading */
export const wordsOfError = ({ parts }) => parts.map(inWords);

/** @param {Part} part */
function inWords(part) {
  if ("text" in part) {
    const text = part.text.replace(/\n\n-{3,}\n\n/g, "\n\n");
    return textBlock(part.kind === "markdown" ? text.replace(/^#{1,6} /gm, "") : text);
  }
  if (part.kind === "link") return textBlock(part.uri);
  if (part.kind === "media") return null;
  if (part.kind === "log")
    return textBlock(part.entries.map(({ time, level, message }) => [time, level, message].join(" ")).join("\n"));
  if (!isRecord(part.value)) return textBlock(toText(part.value));
  const entries = entriesOf(part.value);
  const cause = entries.find(([key, value]) => CAUSE.test(key) && typeof value === "string" && value);
  const details = entries
    .filter((entry) => entry !== cause)
    .map(([key, value]) => `${key}: ${isRecord(value) ? toJson(value, 2) : toText(value)}`)
    .join("\n");
  if (!cause) return textBlock(details);
  return h("div", {}, textBlock(toText(cause[1])), details && h("small", {}, textBlock(details)));
}

/**
 * Components that do not fit share one note and one fallback, so that three metrics do not become three tables.
 * @param {SpecNode} root
 * @param {Source} whole
 * @param {Environment} environment
 * @param {string} [rootPlace] Names the root's place in the view, for its memory.
 */
export function renderWithFallbacks(root, whole, environment, rootPlace = "") {
  const { memories = memoriesIn() } = environment;
  const forgetful = { ...environment, memories: undefined };
  /** @type {(Source & {type: string, reason: string})[]} */
  const misfits = [];
  const shown = new Set();

  /** @type {(node: SpecNode, outer: Source, place: string) => HTMLElement | null} */
  function render(node, outer, place) {
    const states = environment.session && !node.$isLive ? statesUsedBy(node) : [];
    if (states.length) {
      const redraw = () => renderWithFallbacks({ ...node, $isLive: true }, outer, environment, place).element;
      return live(() => states.map(stateOf), redraw);
    }
    // A button is an action too, and keeps its answer when its condition has stopped holding.
    if (node.when && node.type !== "button" && !holds(node.when, outer.data)) return null;
    const component = components.get(node.type);
    if (!component?.render) throw new TypeError(`There is no component of the type “${node.type}”.`);
    let source = outer;
    try {
      source = sourceOf(node, outer);
      const { data } = source;
      let children = 0;
      const element = component.render(node, {
        ...environment,
        ...source,
        memory: memories(`${place}:${node.type}`),
        render(child, other, key) {
          if (other === undefined) return render(child, source, `${place}/${key ?? children++}`);
          const own = other === data ? source : { data: other, parts: [] };
          return renderWithFallbacks(child, own, key === undefined ? forgetful : environment, `${place}/@${key}`)
            .element;
        },
        renderResult: (child, pages, { key, ...options } = {}) =>
          renderResult(child, pages, key ? environment : forgetful, { ...options, key: `${place}/@${key}` }),
      });
      if (element && node.$part) element.dataset.part = node.$part;
      if (element) element.dataset.component ??= node.type;
      if (component.coverage?.replacesFallback) shown.add(data);
      return element;
    } catch (error) {
      if (!(error instanceof Misfit)) throw error;
      if (node.$otherwise !== undefined) return node.$otherwise && render(node.$otherwise, outer, place);
      misfits.push({ ...source, type: node.type, reason: error.message });
      return null;
    }
  }

  const fitting = render(root, whole, rootPlace);
  const unseen = misfits.filter(({ type, data }) => !shown.has(data) && !(coverageOf(type).isSummary && shown.size));
  const sources = unseen.some(({ data }) => data === whole.data)
    ? [whole]
    : [...new Map(unseen.map((misfit) => [misfit.data, misfit])).values()];
  const reasons = misfits.map(({ reason }) => reason);
  const fallbacks = sources.map((source, index) => render({ type: "auto" }, source, `${rootPlace}/!${index}`));
  const element = h(
    "div",
    { class: "stack" },
    reasons.length > 0 && assign(note(explainMisfits(reasons)), { "data-misfit": true }),
    fitting,
    fallbacks,
  );
  return { element, fits: !misfits.length, repeatsWhole: sources.includes(whole) };
}
