// A result and a spec as blocks, for dialects whose host draws the view itself. It runs in the embedded engine.

/** @import { Source, SpecNode } from "../component.js" */
/** @import { Notes } from "../fields/groups.js" */
/** @import { ToolResult, Value } from "../readers/types.js" */
/** @import { Block, Piece, Environment } from "./blocks.js" */
import { outlineBuilderTool } from "../builder/outline.js";
import { explainMisfits, Misfit, sourceOf } from "../component.js";
import { prepareFields } from "../fields/reading.js";
import { view } from "../fields/settings.js";
import { titleFromName } from "../format.js";
import { readResult } from "../readers/index.js";
import { components } from "../registry.js";
import { unboundParts } from "../unbound.js";
import { badge, heading, noResults, stack, text } from "./blocks.js";

const AUTO = { type: "auto" };

/**
 * @param {Environment & {root: SpecNode, title: string, result: ToolResult, fields?: typeof view.fields, fieldNotes?: Notes}} call
 * @returns {Block}
 */
export function outlineResult({ root, title, result, fields, fieldNotes, ...environment }) {
  view.fields = fields ?? {};
  if (root.type === "builder" && !result.isError) {
    const drawAny = (/** @type {SpecNode} */ node, /** @type {Value} */ data) =>
      draw(node, { data, parts: [] }, environment);
    return stack(outlineBuilderTool(root.tool, environment, drawAny));
  }
  /** @param {Source} source */
  function fits(source) {
    const found = new Set();
    prepareFields(source, root, fieldNotes ?? undefined);
    draw(root, source, environment, found);
    return !found.size;
  }
  const reading = readResult(result);
  const { asWritten } = reading;
  const { status, data, parts } = asWritten && !fits(reading) && fits(asWritten) ? asWritten : reading;
  prepareFields({ data, parts }, root, fieldNotes ?? undefined);
  const top = heading(title || titleFromName(environment.tool.name), 1);
  if (status === "error")
    return stack(top, badge("The tool reported an error", "danger"), draw(AUTO, { data, parts }, environment));
  if (status === "empty") {
    const remarks = parts.filter(({ kind }) => kind !== "data");
    return stack(top, noResults(), remarks.length > 0 && draw(AUTO, { data, parts: remarks }, environment));
  }
  /** @type {Set<string>} */
  const misfits = new Set();
  const fitting = draw(root, { data, parts }, environment, misfits);
  if (misfits.size)
    return stack(top, text(explainMisfits(misfits), "muted"), fitting, draw(AUTO, { data, parts }, environment));
  const rest = components.get(root.type)?.outline ? unboundParts(root, { data, parts }) : [];
  return stack(
    top,
    fitting,
    rest.length > 0 && stack(heading("Also in this result"), draw(AUTO, { data: null, parts: rest }, environment)),
  );
}

/** @type {(node: SpecNode, outer: Source, environment: Environment, misfits?: Set<string>) => Piece} */
function draw(node, outer, environment, misfits = new Set()) {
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
    return node.native ? { kind: "native", native: node.native, data, fallback: stack(drawn) } : drawn;
  } catch (error) {
    if (!(error instanceof Misfit)) throw error;
    misfits.add(error.message);
    return null;
  }
}
