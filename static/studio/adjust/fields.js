// Searching, clearing and reordering the list of a part's fields. The order of the rows is the order that is posted.

/** @param {Element} list */
const rowsInSight = (list) => [...list.querySelectorAll(":scope > li:not([hidden])")];
/** @param {Element} element */
const rowOf = (element) => /** @type {HTMLElement} */ (element.closest("li"));
/** @param {Element} row */
const listOf = (row) => /** @type {HTMLElement} */ (row.parentElement);
/** @param {Element} element */
const noteChange = (element) => element.dispatchEvent(new Event("input", { bubbles: true }));

/** Hides the fields that lack a word of the search. */
export function filterFields() {
  const search = /** @type {HTMLInputElement | null} */ (document.getElementById("field-search"));
  const list = document.getElementById("field-list");
  if (!search || !list) return;
  const words = search.value.toLowerCase().split(/\s+/);
  for (const row of /** @type {HTMLCollectionOf<HTMLElement>} */ (list.children)) {
    row.hidden = !words.every((word) => String(row.dataset.words).toLowerCase().includes(word));
  }
  document.getElementById("no-field-found")?.toggleAttribute("hidden", rowsInSight(list).length > 0);
}

/**
 * Moves a row to the position of another. The rows between them move, since a moved element loses the focus.
 * @param {Element} row
 * @param {Element | undefined} other
 */
function moveTo(row, other) {
  const rows = [...listOf(row).children];
  const [from, to] = [rows.indexOf(row), other ? rows.indexOf(other) : -1];
  if (to > from) row.before(...rows.slice(from + 1, to + 1));
  else if (to >= 0) row.after(...rows.slice(to, from));
}

/** @param {HTMLElement} row */
function finishMove(row) {
  const rows = [...listOf(row).children];
  const status = /** @type {HTMLElement} */ (document.getElementById("adjust-status"));
  status.textContent = `${row.dataset.name} is at position ${rows.indexOf(row) + 1} of ${rows.length}.`;
  noteChange(row);
}

/** @param {HTMLElement} row @param {string} key @returns {boolean} Whether the key is one that moves a row. */
function moveByKey(row, key) {
  const rows = rowsInSight(listOf(row));
  const index = rows.indexOf(row);
  const wanted = { ArrowUp: index - 1, ArrowDown: index + 1, Home: 0, End: rows.length - 1 }[key];
  if (wanted === undefined) return false;
  moveTo(row, rows[wanted]);
  row.scrollIntoView({ block: "nearest" });
  finishMove(row);
  return true;
}

/** @param {HTMLElement} handle @param {number} pointerId */
function drag(handle, pointerId) {
  const row = rowOf(handle);
  const dragging = new AbortController();
  const { signal } = dragging;
  handle.setPointerCapture(pointerId);
  row.classList.add("dragged");
  /** @param {PointerEvent} event */
  function follow({ clientY }) {
    const rows = rowsInSight(listOf(row));
    const index = rows.indexOf(row);
    /** @param {Element} other */
    function isPassed(other) {
      const { top, height } = other.getBoundingClientRect();
      return rows.indexOf(other) < index === clientY < top + height / 2;
    }
    moveTo(row, rows.slice(0, index).find(isPassed) ?? rows.slice(index + 1).findLast(isPassed));
    row.scrollIntoView({ block: "nearest" });
  }
  function drop() {
    dragging.abort();
    row.classList.remove("dragged");
    finishMove(row);
  }
  handle.addEventListener("pointermove", follow, { signal });
  handle.addEventListener("lostpointercapture", drop, { signal });
}

export function assistFieldLists() {
  /** @param {Event} event @param {string} selector @returns {HTMLElement | null} */
  const within = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);
  document.addEventListener("input", (event) => within(event, "#field-search") && filterFields());
  document.addEventListener("pointerdown", (event) => {
    const handle = within(event, "#field-list .handle");
    if (handle && event.button === 0) drag(handle, event.pointerId);
  });
  document.addEventListener("keydown", (event) => {
    const handle = within(event, "#field-list .handle");
    if (handle && moveByKey(rowOf(handle), event.key)) event.preventDefault();
  });
  document.addEventListener("click", (event) => {
    const mover = within(event, "#field-list [data-moves]");
    if (mover) moveByKey(rowOf(mover), String(mover.dataset.moves));
    const list = within(event, "#clear-fields") && document.getElementById("field-list");
    if (!list) return;
    for (const box of list.querySelectorAll("input")) box.checked = false;
    noteChange(list);
  });
}
