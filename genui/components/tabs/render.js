/** @import { Render, SpecNode } from "../../runtime/component.js" */
import { assign, button, h, uniqueId } from "../../runtime/dom.js";
import { leaveOut, more } from "../../runtime/ui/compact.js";
import "./style.css";

/** @type {Render} */
export function render(node, scope) {
  /** @type {{label: string, children: SpecNode[]}[]} */
  const pages = node.tabs;
  /** @param {number} index */
  const drawPage = (index) => scope.render({ type: "stack", children: pages[index].children }, scope.data, index);
  if (scope.isCard) {
    const first = h("section", { class: "stack tight" }, h("h2", { class: "muted" }, pages[0].label), drawPage(0));
    return leaveOut(first, more(pages.length - 1, "tab"));
  }
  const panels = pages.map(() => h("div", { class: "stack", role: "tabpanel", id: uniqueId() }));
  const tabs = pages.map(({ label }, index) =>
    button(label, () => choose(index), { role: "tab", id: uniqueId(), "aria-controls": panels[index].id }),
  );
  let current = 0;

  /** @param {number} chosen */
  function select(chosen) {
    current = chosen;
    tabs.forEach((tab, index) => {
      assign(tab, { "aria-selected": index === chosen, tabindex: index === chosen ? 0 : -1 });
      assign(panels[index], { hidden: index !== chosen, "aria-labelledby": tab.id });
    });
    if (!panels[chosen].firstChild) panels[chosen].append(drawPage(chosen) ?? "");
  }

  /** @param {number} chosen */
  function choose(chosen) {
    scope.memory.set("tab", chosen || undefined);
    select(chosen);
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const target = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: -1 }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    choose((target + tabs.length) % tabs.length);
    tabs[current].focus();
  }

  select(
    Math.max(
      0,
      pages.findIndex((_, index) => index === scope.memory.get("tab")),
    ),
  );
  return h("div", { class: "stack" }, h("div", { class: "row tabs", role: "tablist", onkeydown }, tabs), panels);
}
