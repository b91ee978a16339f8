// The list of threads, which on a narrow screen is a drawer.
import { byId } from "./dom.js";

export function startSidebar() {
  const [sidebar, toggle] = [byId("sidebar"), byId("show-threads")];
  const isOpen = () => sidebar.classList.contains("open");

  /** @param {boolean} opens */
  function show(opens) {
    if (opens === isOpen()) return;
    toggle.ariaExpanded = sidebar.classList.toggle("open", opens);
    for (const id of ["scroller", "composer"]) byId(id).inert = opens;
    (opens ? (sidebar.querySelector("[aria-current]") ?? sidebar.querySelector(".button")) : toggle).focus();
  }

  byId("playground").addEventListener("click", (/** @type {Event} */ { target }) =>
    show(target === toggle && !isOpen()),
  );
  addEventListener("keydown", ({ key }) => key === "Escape" && show(false));
  addEventListener("resize", () => toggle.offsetParent || show(false));
}
