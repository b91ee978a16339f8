// A result and a spec as blocks, for dialects whose host draws the view itself. It runs in the embedded engine.

/** @import { Source, SpecNode } from "../component.js" */
/** @import { Notes } from "../fields/groups.js" */
/** @import { ToolResult, Value } from "../readers/types.js" */
/** @import { Cuts } from "./abridged.js" */
/** @import { Block, Piece, Environment } from "./blocks.js" */
import { outlineBuilderTool } from "../builder/outline.js";
import { explainMisfits, Misfit, sourceOf } from "../component.js";
import { notesOnCall, prepareFields } from "../fields/reading.js";
import { view } from "../fields/settings.js";
import { titleFromName } from "../format.js";
import { readResult } from "../readers/index.js";
import { components } from "../registry.js";
import { holds } from "../state/conditions.js";
import { partsWithoutData } from "../state/dependencies.js";
import { unboundParts } from "../unbound.js";
import { isPartial, setCuts, withinNode } from "./abridged.js";
import { badge, heading, noResults, stack, text } from "./blocks.js";
import { applyState, nextPageButton } from "./calls.js";

const AUTO = { type: "auto" };
const ONLY_THE_START = "This result is large, so only its start is read here. All of it is in the tool's answer.";
const MORE_MAY_MATCH = "Only the rows that were read are filtered, so more may match.";

/**
 * @typedef {object} Call
 * @property {SpecNode} root
 * @property {string} title
 * @property {ToolResult} result
 * @property {Cuts | null} cuts What the result lacks, if it was too large to read in full.
 * @property {Parameters<typeof nextPageButton>[0]} page The call that gave the result.
 * @property {typeof view.fields} [fields]
 * @property {Notes} [fieldNotes]
 */

/** @type {(call: Environment & Call) => Block} */
export function outlineResult({ page, ...call }) {
  const { result, more } = call;
  applyState(call);
  setCuts(null);
  return stack(outlineAll(call), more && nextPageButton(page, result, more, call));
}

/** @type {(call: Environment & Omit<Call, "page">) => Block} */
function outlineAll({ root, title, result, cuts, fields, fieldNotes, ...environment }) {
  view.fields = fields ?? {};
  if (root.type === "builder" && !result.isError) {
    const drawAny = (/** @type {SpecNode} */ node, /** @type {Value} */ data) =>
      draw(node, { data, parts: [] }, environment);
    return stack(outlineBuilderTool(root.tool, environment, drawAny));
  }
  const name = heading(title || titleFromName(environment.tool.name), 1);
  const noData = { data: {}, parts: [] };
  // An app's result is only a line of text for the model.
  if (environment.tool.isApp && environment.input && !result.isError)
    return stack(name, draw(root, noData, environment));
  setCuts(cuts);
  const top = [name, cuts && text(ONLY_THE_START, "muted")];
  const withoutData = () => partsWithoutData(root).map((part) => stack(draw(part, noData, environment)));
  const notes = notesOnCall(fieldNotes, environment.input);
  /** @param {Source} source */
  function fits(source) {
    const found = new Set();
    prepareFields(source, root, notes);
    draw(root, source, environment, found);
    return !found.size;
  }
  const reading = readResult(result);
  const { asWritten } = reading;
  const { status, data, parts } = asWritten && !fits(reading) && fits(asWritten) ? asWritten : reading;
  prepareFields({ data, parts }, root, notes);
  if (status === "error")
    return stack(
      ...top,
      withoutData(),
      badge("The tool reported an error", "danger"),
      draw(AUTO, { data, parts }, environment),
    );
  if (status === "empty") {
    const remarks = parts.filter(({ kind }) => kind !== "data");
    return stack(
      ...top,
      withoutData(),
      noResults(),
      remarks.length > 0 && draw(AUTO, { data, parts: remarks }, environment),
    );
  }
  /** @type {Set<string>} */
  const misfits = new Set();
  const fitting = draw(root, { data, parts }, environment, misfits);
  if (misfits.size)
    return stack(...top, text(explainMisfits(misfits), "muted"), fitting, draw(AUTO, { data, parts }, environment));
  const rest = components.get(root.type)?.outline ? unboundParts(root, { data, parts }) : [];
  return stack(
    ...top,
    fitting,
    rest.length > 0 && stack(heading("Also in this result"), draw(AUTO, { data: null, parts: rest }, environment)),
  );
}

/** @type {(node: SpecNode, outer: Source, environment: Environment, misfits?: Set<string>) => Piece} */
function draw(node, outer, environment, misfits = new Set()) {
  if (!holds(node.when, outer.data)) return null;
  return withinNode(node, outer.data, () => {
    const drawn = drawComponent(node, outer, environment, misfits);
    return node.where && isPartial() ? stack(drawn, text(MORE_MAY_MATCH, "muted")) : drawn;
  });
}

/** @type {(node: SpecNode, outer: Source, environment: Environment, misfits: Set<string>) => Piece} */
function drawComponent(node, outer, environment, misfits) {
  try {
    const source = sourceOf(node, outer);
    const { data } = source;
    const outline = components.get(node.type)?.outline ?? components.get("auto")?.outline;
    const drawn = outline?.(node, {
      ...environment,
      ...source,
      draw: (child, other = data) =>
        draw(child, other === data ? source : { data: other, parts: [] }, environment, misfits),
    });
    // A host's own component would take the data for all that there is.
    return node.native && !isPartial() ? { kind: "native", native: node.native, data, fallback: stack(drawn) } : drawn;
  } catch (error) {
    if (!(error instanceof Misfit)) throw error;
    misfits.add(error.message);
    return null;
  }
}
