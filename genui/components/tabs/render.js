/** @import { Render, SpecNode } from "../../runtime/component.js" */
import { assign, button, h, uniqueId } from "../../runtime/dom.js";
import "./style.css";

/** @type {Render} */
export function render(node, scope) {
  /** @type {{label: string, children: SpecNode[]}[]} */
  const pages = node.tabs;
  const panels = pages.map(() => h("div", { class: "stack", role: "tabpanel", id: uniqueId() }));
  const tabs = pages.map(({ label }, index) =>
    button(label, () => select(index), { role: "tab", id: uniqueId(), "aria-controls": panels[index].id }),
  );
  let current = 0;

  /** @param {number} chosen */
  function select(chosen) {
    current = chosen;
    tabs.forEach((tab, index) => {
      assign(tab, { "aria-selected": index === chosen, tabindex: index === chosen ? 0 : -1 });
      assign(panels[index], { hidden: index !== chosen, "aria-labelledby": tab.id });
    });
    const { children } = pages[chosen];
    if (!panels[chosen].firstChild) panels[chosen].append(scope.render({ type: "stack", children }, scope.data) ?? "");
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const target = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: -1 }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    select((target + tabs.length) % tabs.length);
    tabs[current].focus();
  }

  select(0);
  return h("div", { class: "stack" }, h("div", { class: "row tabs", role: "tablist", onkeydown }, tabs), panels);
}
