// Runs first in the view's frame and in those of its custom code, and tells the driver what a person would see there.

(() => {
  if (window === window.top) return;

  /** Timers in custom code run this much faster, so that a short watch covers its first seconds. */
  const TIMER_SPEEDUP = 25;
  const QUIET = { frames: 3, ms: 0 };
  const QUIET_WITH_CODE = { frames: 6, ms: 160 };
  /** Both the frames and the time must have passed, so that a busy machine does not cut the wait short. */
  const MAX_WAIT = { frames: 100, ms: 2000 };
  const MAX_QUERIES_AWAITED = 40;
  const MAX_FRAMES_FOR_QUERY = 30;
  const MIN_CONTRAST = 1.5;
  const MAX_CARD_HEIGHT = 500;
  const MAX_TEXT = 200_000;
  const MAX_JUDGED = 500;
  const MAX_WATCHED = 5000;
  const GRAPHICS =
    "img, video, audio, canvas, progress, meter, svg :is(path, rect, circle, ellipse, line, polygon, polyline)";
  /** What the runtime adds around a spec's own components. */
  const ADDITIONS = "[data-misfit], details:has(> summary > .fold-hint)";

  const logError = console.error;
  /** @type {{code: object, data: string} | undefined} */
  let setup;
  /** @type {HTMLElement | undefined} */
  let target;
  const clicked = new WeakSet();
  /** By JSON pointer, since one row's button stands for those of all the rows. */
  const pressedActions = new Set();
  /**
   * By line and column of the script: whether the text that it set there was undefined every time.
   * @type {Map<string, boolean>}
   */
  const wasUndefined = new Map();

  window.addEventListener("securitypolicyviolation", ({ effectiveDirective, blockedURI }) =>
    logError(`genui: blocked by ${effectiveDirective}: ${blockedURI}`),
  );
  if (window.parent !== window.top) {
    window.addEventListener("message", ({ data }) => (setup ??= data?.code && data));
    for (const name of /** @type {const} */ (["setTimeout", "setInterval"])) {
      const start = window[name];
      /** @type {(handler: TimerHandler, delay?: number, ...rest: unknown[]) => number} */
      const faster = (handler, delay = 0, ...rest) => start(handler, delay / TIMER_SPEEDUP, ...rest);
      Object.assign(window, { [name]: faster });
    }
    watchTextContent();
  }

  /** A misspelt field leaves no trace on the page, since an undefined textContent shows as nothing. */
  function watchTextContent() {
    const { set } = Object.getOwnPropertyDescriptor(Node.prototype, "textContent") ?? {};
    let watched = 0;
    Object.defineProperty(Node.prototype, "textContent", {
      set(value) {
        const site = watched++ < MAX_WATCHED && new Error().stack?.match(/custom\.js:(\d+:\d+)/)?.[1];
        if (site) wasUndefined.set(site, value === undefined && wasUndefined.get(site) !== false);
        set?.call(this, value);
      },
    });
  }

  /**
   * A query loads only once it is in sight, so this scrolls to each, and waits for its answer.
   * @param {Set<Element>} awaited The queries that have had their turn.
   */
  async function loadQueries(awaited) {
    /** @param {Element} query */
    const isLoading = (query) => query.isConnected && query.ariaBusy === "true";
    while (awaited.size < MAX_QUERIES_AWAITED) {
      const queries = [...document.querySelectorAll(".query")];
      const query = queries.find((each) => !awaited.has(each) && isLoading(each) && each.checkVisibility());
      if (!query) return;
      awaited.add(query);
      for (let frames = 0; frames < MAX_FRAMES_FOR_QUERY && isLoading(query); frames++) {
        // A person cannot scroll a card, so what it cuts off stays unloaded.
        if (!query.closest(".compact")) query.scrollIntoView({ block: "nearest" });
        await new Promise(requestAnimationFrame);
      }
    }
  }

  /**
   * @param {boolean} isBrief
   * @returns {Promise<number[] | null>} The last few heights, if they never came to rest.
   */
  async function settle(isBrief) {
    const heights = [-1];
    /** @type {Set<Element>} */
    const awaited = new Set();
    let frames = 0;
    /** @type {{frames: number, ms: number} | undefined} */
    let started;
    let changed = { frames, ms: performance.now() };
    /** @type {(since: typeof QUIET, span: typeof QUIET) => boolean} */
    const hasPassed = (since, span) => frames - since.frames >= span.frames && performance.now() - since.ms >= span.ms;
    for (;;) {
      await new Promise(requestAnimationFrame);
      await loadQueries(awaited);
      const now = { frames: ++frames, ms: performance.now() };
      // The runtime gives up on a frame that does not start, which ends this wait too.
      const isStarting = document.querySelector("iframe[aria-busy=true]");
      const height = Math.ceil(document.body.getBoundingClientRect().height);
      if (!isStarting) started ??= now;
      if (height !== heights.at(-1)) (heights.push(height), (changed = now));
      else if (isStarting && frames < 10 * MAX_WAIT.frames) changed = now;
      if (hasPassed(changed, window.length && !isBrief ? QUIET_WITH_CODE : QUIET)) return null;
      if (started && hasPassed(started, isBrief ? QUIET_WITH_CODE : MAX_WAIT)) return heights.slice(1).slice(-4);
    }
  }

  /** @param {Element} element */
  const isVisible = (element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  /** @param {DOMRect} box */
  const isInSight = (box) => box.width + box.height > 2 && box.right > 0 && box.bottom > 0;

  /** @type {OffscreenCanvasRenderingContext2D | null} */
  let palette = null;
  /**
   * @param {string[]} colours Painted one over another.
   * @returns {number} As WCAG defines it.
   */
  function luminance(colours) {
    palette ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    if (!palette) return NaN;
    for (const colour of colours) Object.assign(palette, { fillStyle: colour }).fillRect(0, 0, 1, 1);
    const [r, g, b] = [...palette.getImageData(0, 0, 1, 1).data].map((value) => (value / 255) ** 2.2);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  }

  /** @param {Element} element */
  function isLegible(element) {
    const layers = [];
    for (let /** @type {Element | null} */ each = element; each; each = each.parentElement) {
      const { backgroundColor, backgroundImage } = getComputedStyle(each);
      if (backgroundImage !== "none") return true;
      layers.unshift(backgroundColor);
    }
    layers.unshift(document.documentElement.style.colorScheme === "dark" ? "#18191c" : "#fff");
    const { color, fill } = getComputedStyle(element);
    const [behind, ink] = [layers, [...layers, element instanceof SVGElement ? fill : color]].map(luminance);
    return !((Math.max(behind, ink) + 0.05) / (Math.min(behind, ink) + 0.05) < MIN_CONTRAST);
  }

  /**
   * @param {Element} root
   * @returns {{text: string, element: Element}[]}
   */
  function textsIn(root) {
    const texts = [];
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const range = document.createRange();
    while (texts.length < MAX_JUDGED && walker.nextNode()) {
      const { parentElement: element, textContent } = walker.currentNode;
      if (!element || !textContent?.trim() || !isVisible(element)) continue;
      range.selectNode(walker.currentNode);
      if (isInSight(range.getBoundingClientRect())) texts.push({ text: textContent, element });
    }
    for (const element of root.querySelectorAll("input, textarea, select"))
      if ("value" in element && element.value && isVisible(element)) texts.push({ text: `${element.value}`, element });
    return texts;
  }

  /** @param {{text: string}[]} texts */
  const joined = (texts) =>
    texts
      .map(({ text }) => text)
      .join(" ")
      .slice(0, MAX_TEXT);

  /** @param {HTMLCanvasElement} canvas */
  function isPainted(canvas) {
    const { width, height } = canvas;
    return canvas.toDataURL() !== Object.assign(document.createElement("canvas"), { width, height }).toDataURL();
  }

  /** @type {(root: Element, selector: string) => Element[]} */
  const graphicsIn = (root, selector) =>
    [...root.querySelectorAll(selector)].slice(0, MAX_JUDGED).filter((element) => {
      if (element.closest("button") || !isVisible(element) || !isInSight(element.getBoundingClientRect())) return false;
      return !(element instanceof HTMLCanvasElement) || isPainted(element);
    });

  /**
   * Bars and swatches: an empty box with a colour that was given to it alone.
   * @param {Element} element
   */
  function isMark(element) {
    const { backgroundColor, backgroundImage } = getComputedStyle(element);
    return element.clientHeight > 0 && (backgroundImage !== "none" || backgroundColor !== "rgba(0, 0, 0, 0)");
  }

  function captureView() {
    const output = document.querySelector(".output") ?? document.body;
    const texts = textsIn(output);
    /** @param {Element} element */
    const isOwn = (element) => !element.closest(ADDITIONS);
    /** @param {string} selector */
    const saidBy = (selector) => [...output.querySelectorAll(selector)].map((element) => element.textContent);
    return {
      text: joined(texts),
      own_text: joined(texts.filter(({ element }) => isOwn(element))),
      has_graphics: graphicsIn(output, GRAPHICS).some(isOwn),
      misfits: saidBy("[data-misfit]"),
      questions: [...output.querySelectorAll("[role=alertdialog]")].map((element) => element.ariaLabel),
      overflow: output.matches(".compact") ? overflowOf(output.parentElement ?? output) : null,
      clipped: clippedIn(texts),
      dropped: [...output.querySelectorAll("[data-part]")].filter(isDroppedPart).map(pointerOf),
      dropped_columns: droppedColumnsIn(output),
    };
  }

  /** The JSON pointer of the spec's component that drew an element. @param {Element} element */
  const pointerOf = (element) => element.closest("[data-part]")?.getAttribute("data-part") ?? "/root";

  /** Whether a card left a component out for lack of room, and kept what holds it. @param {Element} part */
  const isDroppedPart = (part) =>
    Boolean(part.closest("[data-dropped]")) &&
    !part.closest("[data-total] *") &&
    !part.parentElement?.closest("[data-part]")?.closest("[data-dropped]");

  /** The labels of the columns that a card has no room for, by the pointer of their table. @param {Element} output */
  function droppedColumnsIn(output) {
    /** @type {Record<string, string[]>} */
    const labels = {};
    for (const header of output.querySelectorAll("thead th[data-dropped=column]"))
      if (!header.parentElement?.closest("[data-dropped]")) (labels[pointerOf(header)] ??= []).push(header.textContent);
    return labels;
  }

  /** Whether a box, such as a pill, sticks out of the side of one that hides the rest. @param {Element} box */
  function isCutAtSide(box) {
    const { left, right } = box.getBoundingClientRect();
    for (let outer = box.parentElement; outer; outer = outer.parentElement) {
      const { overflowX } = getComputedStyle(outer);
      if (overflowX === "visible") continue;
      const edges = outer.getBoundingClientRect();
      // A person can scroll to the rest, and a label for screen readers has no width.
      if (overflowX === "auto" || overflowX === "scroll" || edges.width <= 1) return false;
      if (right > edges.right + 1 || left < edges.left - 1) return right - left > 1;
    }
    return false;
  }

  /**
   * The texts that end in an ellipsis, at a line limit or at the edge of a box, by the pointer of their component.
   * @param {{text: string, element: Element}[]} texts
   */
  function clippedIn(texts) {
    /** @type {Record<string, string[]>} */
    const clipped = {};
    for (const { text, element } of texts) {
      let box = element;
      while (box.parentElement && getComputedStyle(box).display === "inline") box = box.parentElement;
      const { textOverflow, webkitLineClamp } = getComputedStyle(box);
      const isTooWide = (textOverflow === "ellipsis" && box.scrollWidth > box.clientWidth + 1) || isCutAtSide(box);
      if (isTooWide || (webkitLineClamp !== "none" && box.scrollHeight > box.clientHeight + 2))
        (clipped[pointerOf(box)] ??= []).push(text.slice(0, 100));
    }
    return clipped;
  }

  /** @param {Element} card */
  function overflowOf({ scrollHeight, scrollWidth }) {
    if (scrollHeight > MAX_CARD_HEIGHT + 1) return `${scrollHeight} px high`;
    return scrollWidth > window.innerWidth + 1 ? `${scrollWidth} px wide` : null;
  }

  function captureCustom() {
    // A widget is the whole view, so it need not be told from others by its code.
    if ("McpAppsAdapter" in window) setup ??= { code: {}, data: "null" };
    if (!setup || !window.innerWidth) return null;
    const { body } = document;
    const shadows = [...body.querySelectorAll("*")].flatMap((element) => [...(element.shadowRoot?.children ?? [])]);
    const texts = window.innerHeight > 1 ? [body, ...shadows].flatMap(textsIn) : [];
    const graphics = [...graphicsIn(body, GRAPHICS), ...graphicsIn(body, "[style]:empty").filter(isMark)];
    const pictures = graphics.map((element) => (element instanceof HTMLCanvasElement ? element.toDataURL() : ""));
    const markup = [body, ...shadows].map((root) => new XMLSerializer().serializeToString(root));
    return {
      code: setup.code,
      data: setup.data,
      text: joined(texts),
      illegible_text: joined(texts.filter(({ element }) => !isLegible(element))),
      has_graphics: window.innerHeight > 1 && graphics.length > 0,
      was_undefined: Object.fromEntries(wasUndefined),
      fingerprint: hashOf([joined(texts), ...markup, ...pictures].join()),
    };
  }

  /** @param {string} text */
  function hashOf(text) {
    let hash = 0;
    for (let index = 0; index < text.length; index++) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) | 0;
    return hash;
  }

  /**
   * Picks what to click next.
   * @param {string} selector
   * @returns {string | null} The element's name, or null if none is left.
   */
  function chooseTarget(selector) {
    const candidates = [...document.querySelectorAll(selector)].filter((element) => element instanceof HTMLElement);
    for (const tab of document.querySelectorAll("[role=tab][aria-selected=true]")) clicked.add(tab);
    // What a tab holds comes before the next tab, which would hide it.
    const isNew = (/** @type {HTMLElement} */ element) =>
      !clicked.has(element) && !pressedActions.has(element.dataset.part);
    const waiting = candidates.filter((element) => isNew(element) && isVisible(element));
    target = waiting.findLast((element) => element.role !== "tab") ?? waiting.at(-1);
    if (!target) return null;
    clicked.add(target);
    if (target.dataset.part) pressedActions.add(target.dataset.part);
    return (target.ariaLabel || target.innerText || target.localName).slice(0, 80);
  }

  const click = () => target?.click();

  Object.defineProperty(window, "genuiProbe", {
    value: Object.freeze({ settle, captureView, captureCustom, chooseTarget, click }),
  });
})();
