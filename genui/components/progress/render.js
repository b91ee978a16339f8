/** @import { Coverage, Render } from "../../runtime/component.js" */
import { titled } from "../../runtime/component.js";
import { h } from "../../runtime/dom.js";
import { CARD_ROWS, countRows } from "../../runtime/ui/compact.js";
import { drawInSteps } from "../../runtime/ui/more.js";
import { emptyState } from "../../runtime/ui/notice.js";
import { progressBar } from "../../runtime/ui/progress.js";
import { barsOf } from "./bars.js";
import "./style.css";

const BARS_PER_STEP = 40;

/** @type {Coverage} */
export const coverage = { showsEveryField: (node) => !node.field, isSummary: true };

/** @type {Render} */
export function render(node, scope) {
  const bars = barsOf(node, scope.data);
  if (!bars.length) return titled(node, scope, emptyState());
  const shown = scope.isCard ? bars.slice(0, CARD_ROWS) : bars;
  const list = h("ul", { class: "stack tight progress" });
  const more = drawInSteps(list, shown, BARS_PER_STEP, ({ label, text, fraction }) =>
    h(
      "li",
      {},
      h("span", { title: label }, label),
      h("span", { class: "muted" }, text),
      fraction !== null && progressBar(fraction, label, text),
    ),
  );
  return titled(node, scope, scope.isCard ? countRows(list, bars.length, "row") : list, more);
}
