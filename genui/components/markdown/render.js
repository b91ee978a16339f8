/** @import { Coverage, Render } from "../../runtime/component.js" */
/** @import { Part } from "../../runtime/readers/types.js" */
import { textOf, titled } from "../../runtime/component.js";
import { h } from "../../runtime/dom.js";
import { humanize } from "../../runtime/format.js";
import { toMarkdown, withoutHtmlBlocks } from "../../runtime/richtext/index.js";
import { drawInSteps } from "../../runtime/ui/more.js";
import { parseBlocks } from "./blocks.js";
import "./style.css";

const BLOCKS_PER_STEP = 120;
const BLOCKS_IN_CARD = 16;
const ALERT = /^> \[!([a-z]{3,12})\]/gim;

/** @type {Coverage} */
export const coverage = {
  showsEveryField: () => true,
  takesParts: (parts) => (parts.some(({ kind }) => kind === "markdown") ? parts : []),
  replacesFallback: true,
};

/**
 * The readers take a document's tables out as data, and the whole document is then all of the parts.
 * @param {Part[]} parts
 */
export const isDocumentInParts = (parts) => parts.length > 1 && parts.some(({ kind }) => kind === "markdown");

/** @type {Render} */
export function render(node, scope) {
  if (isDocumentInParts(scope.parts)) return titled(node, scope, scope.render({ type: "auto" }));
  const blocks = parseBlocks(
    (toMarkdown(scope.data) ?? withoutHtmlBlocks(textOf(scope, "markdown")))
      .replace(ALERT, (_, kind) => `> **${humanize(kind.toLowerCase())}:**`)
      .split(/\r?\n/),
    scope.host,
  );
  const page = h("div", { class: "markdown" });
  return titled(
    node,
    scope,
    page,
    drawInSteps(page, blocks, BLOCKS_PER_STEP, (draw) => draw(), { rows: BLOCKS_IN_CARD }),
  );
}
