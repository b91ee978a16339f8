/** @import { Render } from "../component.js" */
import { titled } from "../component.js";
import { h } from "../dom.js";
import { parseBlocks } from "../markdown/blocks.js";
import { drawInSteps } from "../widgets/more.js";
import { textOf } from "./code.js";

const BLOCKS_PER_STEP = 120;

/** @type {Render} */
export function render(node, scope) {
  // The readers take a document's tables out as data, so the whole document is its parts.
  if (scope.parts.length > 1 && scope.parts.some(({ kind }) => kind === "markdown")) {
    return titled(node, scope, scope.render({ type: "auto" }));
  }
  const blocks = parseBlocks(textOf(scope, "markdown").split(/\r?\n/), scope.host);
  const page = h("div", { class: "markdown" });
  return titled(
    node,
    scope,
    page,
    drawInSteps(page, blocks, BLOCKS_PER_STEP, (draw) => draw()),
  );
}
