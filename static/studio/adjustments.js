// Reads what the user has changed in the Adjust form, and makes the same changes in a newly fetched form.

/**
 * @typedef {object} Changes Only differences are kept, because the form's controls depend on the tool's samples.
 * @property {Record<string, string | boolean>} values By control.
 * @property {Record<string, string[]>} orders The fields in their new order, by list of columns.
 */

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

/** What each form held when it arrived. @type {WeakMap<Element, Changes>} */
const originals = new WeakMap();

/** @param {Element | null} row @returns {HTMLInputElement | null | undefined} */
const fieldOf = (row) => row?.querySelector("[type=hidden]");
/** @param {Control} control @returns {control is HTMLInputElement} */
const isCheckbox = (control) => control.type === "checkbox";

/** The controls of a list's rows share their names, so a key also has the row's field. @param {Element} form */
function controlsIn(form) {
  const controls = /** @type {Control[]} */ ([...form.querySelectorAll("[name]:not([type=hidden])")]);
  /** @param {Control} control */
  const keyOf = (control) =>
    JSON.stringify([control.name, isCheckbox(control) ? control.value : fieldOf(control.closest("li"))?.value]);
  return new Map(controls.map((control) => [keyOf(control), control]));
}

/** @param {Element} form */
const listsIn = (form) =>
  new Map([...form.querySelectorAll("ol.columns:has(li)")].map((list) => [String(fieldOf(list)?.name), list]));

/** @param {Element} form @returns {Changes} */
function stateOf(form) {
  const values = [...controlsIn(form)].map(([key, each]) => [key, isCheckbox(each) ? each.checked : each.value]);
  const orders = [...listsIn(form)].map(([key, list]) => [key, [...list.children].map((row) => fieldOf(row)?.value)]);
  return { values: Object.fromEntries(values), orders: Object.fromEntries(orders) };
}

/** @param {Changes} changes */
export const isEmpty = ({ values, orders }) => Object.keys({ ...values, ...orders }).length === 0;

/**
 * @param {Element} form A form that has been given to `applyChanges`.
 * @param {Changes} waiting Changes for which the form has no control. They are kept.
 * @returns {Changes}
 */
export function changesIn(form, waiting) {
  const now = stateOf(form);
  /** @param {keyof Changes} part */
  function changed(part) {
    const original = originals.get(form)?.[part] ?? {};
    const entries = Object.entries(now[part]).filter(
      ([key, value]) => JSON.stringify(value) !== JSON.stringify(original[key]),
    );
    return { ...waiting[part], ...Object.fromEntries(entries) };
  }
  return { values: changed("values"), orders: changed("orders") };
}

/** @param {Element} form @param {Changes} changes @returns {Changes} The changes for which the form has no control. */
export function applyChanges(form, { values, orders }) {
  if (!originals.has(form)) originals.set(form, stateOf(form));
  const [controls, lists] = [controlsIn(form), listsIn(form)];
  /** @type {Changes} */
  const waiting = { values: {}, orders: {} };
  for (const [key, value] of Object.entries(values)) {
    const control = controls.get(key);
    const lacksOption =
      control instanceof HTMLSelectElement && ![...control.options].some((each) => each.value === value);
    if (!control || lacksOption) waiting.values[key] = value;
    else if (isCheckbox(control)) control.checked = Boolean(value);
    else control.value = String(value);
  }
  for (const [key, fields] of Object.entries(orders)) {
    const list = lists.get(key);
    const rows = [...(list?.children ?? [])];
    if (list) list.prepend(...fields.flatMap((field) => rows.filter((row) => fieldOf(row)?.value === field)));
    else waiting.orders[key] = fields;
  }
  return waiting;
}

/** Undoes the user's changes. @param {Element} form */
export function undoChanges(form) {
  const original = originals.get(form);
  if (original) applyChanges(form, original);
}
