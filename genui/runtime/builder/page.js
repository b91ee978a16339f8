// The view of a builder tool. It shows the call's own arguments, so it has no inputs and no raw result.

/** @import { SpecNode } from "../component.js" */
/** @import { Child } from "../dom.js" */
/** @import { Connect, Host } from "../hosts/types.js" */
/** @import { ToolResult } from "../readers/types.js" */
/** @import { Arguments } from "./arguments.js" */
import { fill, h } from "../dom.js";
import { setRegion } from "../format.js";
import { memoriesIn } from "../memory.js";
import { isRecord } from "../readers/values.js";
import { renderResult, renderWithFallbacks } from "../render.js";
import { createCard } from "../shell/card.js";
import { applyAppearance, reportHeight } from "../shell/frame.js";
import { failure, placeholder, reasonOf } from "../ui/notice.js";
import { skeleton } from "../ui/skeleton.js";
import { NODES } from "./arguments.js";
import { formCard, productCard } from "./cards.js";
import "./page.css";

/** @param {Connect} connect */
export function start(connect) {
  /** @type {{tool: string, imageOrigins: string[]}} */
  const { tool, imageOrigins } = JSON.parse(document.getElementById("config")?.textContent ?? "");
  const output = h("div", { class: "stack output", tabindex: -1 });
  // Drawing a form anew would empty it, and neither it nor a product has a compact form.
  const card = createCard(output, { redraw: tool in NODES ? () => card.show(content) : undefined });
  document.body.append(h("main", { class: "stack tight" }, output, card.foot()));
  /** @type {Host} */
  let host = {};
  /** @type {Arguments | undefined} */
  let input;
  /** @type {ToolResult | undefined} */
  let answer;
  let shown = "";
  const memories = memoriesIn();
  /** @type {() => Child | Child[]} */
  let content = () => skeleton(true);
  /** @param {typeof content} draw */
  const display = (draw) => card.show((content = draw));
  display(content);

  const environment = () => ({
    host,
    tileUrl: null,
    input: {},
    findTool: () => undefined,
    rerun() {},
    isCard: card.isCard(),
    open: card.open,
    memories,
  });

  /** @type {(args: Arguments) => Child[]} */
  function draw(args) {
    if (tool === "createProductCard") return [productCard(args, host, imageOrigins)];
    if (tool === "createForm") return [formCard(args, host)];
    const node = NODES[tool](args);
    /** @type {SpecNode} */
    const root = { type: "stack", children: node.type === "chart" ? [node, { type: "table", pageSize: 10 }] : [node] };
    const { element } = renderWithFallbacks(root, { data: args.data, parts: [] }, environment());
    return [args.title && h("h1", {}, args.title), element];
  }

  // Only the result says that the arguments were valid, and some hosts hand on no structured content.
  function show() {
    const failed = answer?.isError && answer;
    if (failed) return display(() => renderResult({ type: "auto" }, [failed], environment()));
    const args = answer && (isRecord(answer.structuredContent) ? answer.structuredContent : input);
    // A repeated notification must not empty a form that is being filled in.
    if (args && shown !== (shown = JSON.stringify(args))) display(() => draw(args));
  }

  connect({
    onReady(connected) {
      reportHeight((host = connected));
    },
    onContext(context) {
      applyAppearance(context);
      setRegion(context.locale, context.timeZone);
      card.follow(host, context);
    },
    onPartialInput() {},
    onInput(args) {
      input = args;
      show();
    },
    onResult(result) {
      answer = result;
      show();
    },
    onCancel: (reason) => answer || display(() => placeholder("Cancelled", reason)),
  }).catch((error) => fill(output, failure("This view could not connect to its host", reasonOf(error))));
}
