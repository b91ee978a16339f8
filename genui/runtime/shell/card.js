// Keeps an inline view within the height of a card, and gives it the controls that open and close the full view.

/** @import { Child } from "../dom.js" */
/** @import { Host, HostContext } from "../hosts/types.js" */
import { assign, button, fill, h, icon, iconButton, uniqueId } from "../dom.js";
import { surface } from "../ui/compact.js";
import { trackDisplay } from "./display.js";
import { dropActions, dropColumns, dropRows, restore, skipUnseen } from "./fit.js";
import { describeOmissions } from "./omissions.js";
import "./card.css";

const MAX_HEIGHT = 500;
/** On a phone, longer words about what is left out get a line of their own. */
const MAX_BESIDE_BUTTONS = 20;
const OPEN_ICON = "M9.5 2.5h4v4M13.5 2.5L9 7M6.5 13.5h-4v-4M2.5 13.5L7 9";
const CLOSE_ICON = "M13 7H9V3M9 7l4.5-4.5M3 9h4v4M7 9l-4.5 4.5";

/**
 * @param {HTMLElement} output What may be shortened. It must be inside the page's `main`.
 * @param {object} page
 * @param {() => void} [page.redraw] Draws the output in the new form.
 * @param {() => boolean} [page.hasFullView] Whether there is something to open even if the card leaves nothing out.
 */
export function createCard(output, { redraw, hasFullView }) {
  const { documentElement: root, body } = document;
  const display = trackDisplay(changeForm);
  const omissions = h("p", { class: "muted omissions", id: uniqueId() });
  const openButton = button("Open", open, { class: "open", "aria-describedby": omissions.id, hidden: true });
  openButton.append(icon(OPEN_ICON));
  const closeButton = assign(iconButton("Collapse", CLOSE_ICON, display.close), { hidden: true });
  let limit = MAX_HEIGHT;
  let fittedSize = "";
  let wasTooTall = false;
  /** The full view still shows the card's content, because drawing it anew would have withdrawn a question. */
  let isHeldBack = false;

  const main = () => /** @type {HTMLElement} */ (output.closest("main"));
  const size = () => `${main().offsetWidth} ${main().offsetHeight}`;
  const isCard = () => display.form === "card";

  function open() {
    if (isHeldBack) changeForm();
    else display.open();
  }

  function changeForm() {
    const hadFocus = document.hasFocus();
    isHeldBack = !isCard() && Boolean(redraw && output.querySelector("[role=alertdialog]"));
    if (!isHeldBack) {
      prepare();
      redraw?.();
    }
    showClose();
    fit();
    // The control that was pressed is gone, unless it belongs to a question or to the form.
    if (hadFocus && !document.activeElement?.closest("[role=alertdialog], .inputs[open]"))
      (isCard() && !openButton.hidden ? openButton : output).focus({ preventScroll: !isCard() });
  }

  /** Sets the form that whatever is drawn from now on takes. */
  function prepare() {
    isHeldBack = false;
    output.classList.toggle("compact", (surface.isCard = isCard()));
  }

  function showClose() {
    const label = display.form === "expanded" ? "Collapse" : "Exit full screen";
    // Without a header it would add a row to a page that fills the screen, where the host has a way out of its own.
    const isWanted = display.form === "expanded" || closeButton.closest("header");
    assign(closeButton, { hidden: !(display.needsCloseButton && isWanted), "aria-label": label, title: label });
  }

  function describe() {
    omissions.textContent = isCard() || isHeldBack ? describeOmissions(output) : "";
    omissions.classList.toggle("long", omissions.textContent.length > MAX_BESIDE_BUTTONS);
    openButton.hidden = !(omissions.textContent || (isCard() && hasFullView?.()));
  }

  function fit() {
    const padding = () => parseFloat(body.style.paddingTop || "0") + parseFloat(body.style.paddingBottom || "0");
    const measureExcess = () => main().getBoundingClientRect().height + padding() - limit;
    restore(output);
    // A frame that its host has not laid out yet has nothing to measure.
    const isFitted = isCard() && main().offsetWidth > 0;
    if (output.matches(".compact")) dropColumns(output);
    if (isFitted) dropActions(output);
    describe();
    // The words in the foot take room too, and change with what is dropped.
    for (let round = 0; isFitted && round < 3 && measureExcess() > 0; round++) {
      dropRows(output, measureExcess);
      describe();
    }
    if (isFitted) skipUnseen(output);
    const isTooTall = isFitted && measureExcess() > 0;
    // Whatever grows later is clipped for the one frame before the next fit, so the host never hears of that height.
    body.style.maxHeight = isCard() && !isTooTall ? `${limit}px` : "";
    root.classList.toggle("fitted", isCard() && !isTooTall);
    fittedSize = size();
    if (!isCard()) return;
    // A question or a form is never cut off. If the person has just asked for it, the view opens to make room.
    if (isTooTall) {
      restore(output);
      describe();
      openButton.hidden = false;
      fittedSize = size();
      const isAskedFor =
        navigator.userActivation?.isActive && main().querySelector("[role=alertdialog], .inputs[open]");
      if (isAskedFor && !wasTooTall) display.open();
    }
    wasTooTall = isTooTall;
  }

  addEventListener("keydown", ({ key, defaultPrevented, target }) => {
    const clearsSearch = target instanceof HTMLInputElement && target.type === "search" && target.value;
    if (key === "Escape" && !defaultPrevented && !clearsSearch) display.close();
  });
  // Fitting changes the size, which inside an observer's callback would be reported as a loop.
  const resizes = new ResizeObserver(() => requestAnimationFrame(() => isCard() && size() !== fittedSize && fit()));
  // Custom code says what it leaves out only once it has run.
  new MutationObserver(() => isCard() && fit()).observe(output, { subtree: true, attributeFilter: ["data-left-out"] });
  output.addEventListener("redrawn", () => isCard() && fit());
  prepare();

  return {
    closeButton,
    isCard,
    open,

    /** @param {HTMLElement} [lead] What the foot starts with. A page that gives none has no header for `closeButton`. */
    foot: (lead) => h("div", { class: "foot" }, lead, omissions, openButton, !lead && closeButton),

    /** Replaces the output, and fits it. @param {() => Child | Child[]} draw */
    show(draw) {
      prepare();
      fill(output, draw());
      surface.unfolds = isCard() && !output.textContent && !output.querySelector("img, iframe");
      if (surface.unfolds) fill(output, draw());
      surface.unfolds = false;
      resizes.observe(main());
      fit();
    },

    /** @type {(host: Host, context: HostContext) => void} */
    follow(host, context) {
      const { height, maxHeight } = context.containerDimensions ?? {};
      const isFullScreen = context.displayMode === "fullscreen";
      const before = limit;
      if (!isFullScreen) limit = Math.min(MAX_HEIGHT, maxHeight || height || Infinity);
      surface.height = isFullScreen ? height || maxHeight : undefined;
      root.style.setProperty("--screen", surface.height ? `${surface.height}px` : null);
      display.follow(host, context);
      showClose();
      if (limit !== before) fit();
    },
  };
}
