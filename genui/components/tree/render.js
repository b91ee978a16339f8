/** @import { Coverage, Render } from "../../runtime/component.js" */
/** @import { Host } from "../../runtime/hosts/types.js" */
/** @import { Value } from "../../runtime/readers/types.js" */
import { Misfit, titled } from "../../runtime/component.js";
import { childListOf, isHierarchy } from "../../runtime/design/records.js";
import { h } from "../../runtime/dom.js";
import { nameOf } from "../../runtime/fields/names.js";
import { preview } from "../../runtime/fields/preview.js";
import { counted } from "../../runtime/format.js";
import { entriesOf, isRecord, isScalar, toRecord, toText } from "../../runtime/readers/values.js";
import { excerptOf, isRichText } from "../../runtime/richtext/index.js";
import { leaveOut, MORE_DETAILS, surface } from "../../runtime/ui/compact.js";
import { withLinks } from "../../runtime/ui/link.js";
import { drawInSteps } from "../../runtime/ui/more.js";
import { textBlock } from "../../runtime/ui/text.js";
import "./style.css";

/** @typedef {{label: string, value?: Value, hint?: string, content?: Value, isSource?: boolean}} Branch */

const LINES_OPEN_AT_FIRST = 80;
const LINES_IN_CARD = 10;
const BRANCHES_PER_STEP = 100;

/** @type {Coverage} */
export const coverage = { showsEveryField: () => true, replacesFallback: true };

/** @type {Render} */
export function render(node, scope) {
  if (isScalar(scope.data)) throw new Misfit("It is not nested data.");
  const content = isRecord(scope.data) && isHierarchy([scope.data]) ? [scope.data] : scope.data;
  return titled(node, scope, h("div", { class: "box tree" }, drawLevel(content, openAtFirst(content), scope.host)));
}

/**
 * @param {Value} content
 * @returns {Branch[]}
 */
function branchesOf(content) {
  if (isRecord(content)) return entriesOf(content).map(([key, value]) => branchFor(key, value));
  return /** @type {Value[]} */ (content).map((item, index) => {
    const name = nameOf(item);
    if (!name || !isRecord(item)) return branchFor(isScalar(item) ? "" : String(index + 1), item);
    const [childrenKey, children] = childListOf(item) ?? [];
    const others = entriesOf(item).filter(([key, value]) => key !== childrenKey && value !== name);
    const fitsOnItsLine =
      others.length <= 3 && others.every(([, value]) => isScalar(value) && toText(value).length < 40);
    if (!fitsOnItsLine) return { label: name, content: item };
    const hint = others.map(([key, value]) =>
      others.length > 1 || typeof value !== "string" ? preview(toRecord([[key, value]])) : value,
    );
    return { label: name, hint: hint.join(", "), content: sizeOf(children) ? children : undefined };
  });
}

/** @param {Value | undefined} value */
const sizeOf = (value) => (isScalar(value) || !value ? 0 : Object.keys(value).length);

/** @type {(label: string, value: Value) => Branch} */
function branchFor(label, value) {
  // Rich text reads as its words, and opens to its source.
  if (label && isRichText(value))
    return { label, hint: excerptOf(value), content: isScalar(value) ? [value] : value, isSource: true };
  if (isScalar(value)) return { label, value };
  const hint = counted(sizeOf(value), isRecord(value) ? "field" : "item");
  return { label, hint, content: sizeOf(value) ? value : undefined };
}

/**
 * The branches that start open: level by level, as long as the lines fit.
 * @param {Value} root
 */
function openAtFirst(root) {
  const open = new Set([root]);
  let room = (surface.isCard ? LINES_IN_CARD : LINES_OPEN_AT_FIRST) - sizeOf(root);
  for (const level of open) {
    for (const { content, isSource } of room > 0 ? branchesOf(level) : []) {
      if (!content || isSource || sizeOf(content) > room) continue;
      room -= sizeOf(content);
      open.add(content);
    }
  }
  return open;
}

/** @type {(content: Value, open: Set<Value>, host: Host) => HTMLElement} */
function drawLevel(content, open, host) {
  const list = h("ul");
  const more = drawInSteps(
    list,
    branchesOf(content),
    BRANCHES_PER_STEP,
    (branch) => {
      const line = [
        branch.label && h("span", { class: branch.value !== undefined && "muted" }, branch.label),
        branch.hint && h("small", { class: "muted" }, branch.hint),
      ];
      const { value, content: inner } = branch;
      if (!inner) return h("li", { class: "row tree-leaf" }, line, value !== undefined && drawValue(value, host));
      if (surface.isCard) {
        const item = h(
          "li",
          {},
          h("div", { class: "row tree-leaf" }, line),
          open.has(inner) && drawLevel(inner, open, host),
        );
        return leaveOut(item, !open.has(inner) && MORE_DETAILS);
      }
      const details = h(
        "details",
        { class: "fold", open: open.has(inner) },
        h("summary", {}, line.some(Boolean) ? line : "–"),
      );
      const draw = () => details.open && details.childElementCount < 2 && details.append(drawLevel(inner, open, host));
      details.addEventListener("toggle", draw);
      draw();
      return h("li", {}, details);
    },
    { rows: LINES_IN_CARD, noun: "item" },
  );
  return h("div", {}, list, more);
}

/** @type {(value: Value, host: Host) => HTMLElement} */
function drawValue(value, host) {
  if (typeof value !== "string" || !value) return h("code", {}, value === "" ? '""' : String(value));
  return value.length > 200 || value.includes("\n") ? textBlock(value, host) : h("span", {}, withLinks(value, host));
}
