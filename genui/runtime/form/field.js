// A field: a label, an editor that suits the schema, a hint, and a place for its error.
import { button, h, uniqueId } from "../dom.js";
import { humanize } from "../format.js";
import { toJson } from "../readers/values.js";
import { bestVariant, isInexact, problemWith } from "./check.js";
import {
  choiceEditor,
  choiceLabel,
  firstControl,
  fixedEditor,
  jsonEditor,
  numberEditor,
  textEditor,
} from "./controls.js";
import { arrayEditor, objectEditor } from "./groups.js";
import { shapeOf, tagOf } from "./schema.js";

/** @import {Shape, Variant} from "./schema.js" */

/** @typedef {() => HTMLElement} Problem Shows its message, and gives the element to go to. */

/**
 * @typedef {object} Reader
 * @property {Problem[]} problems
 * @property {boolean} isNeeded Whether a group is wanted even if all of it is blank.
 * @property {(message: string, draft?: unknown) => unknown} fail Reports a problem, and gives the draft back.
 */

/**
 * `read` gives undefined for a blank editor.
 * @typedef {{element: HTMLElement, beside?: HTMLElement, read(reader: Reader): unknown}} Editor
 * @typedef {(variant: Variant, given: any, place: Place & {placeholder?: string}) => Editor} MakeEditor
 */

/**
 * Names and labels are functions, since they change when a row moves or a key is edited.
 * @typedef {object} Role
 * @property {() => string} name
 * @property {() => string} label
 * @property {boolean} [isRequired]
 * @property {boolean} [isMember] A property or tuple slot, which shows its label and hint.
 * @property {boolean} [isItem]
 * @property {HTMLElement} [before]
 *
 * @typedef {Role & {root: unknown, depth: number, createChild(schema: unknown, given: unknown, role: Role): Field}} Place
 *
 * @typedef {object} Field
 * @property {HTMLElement} element
 * @property {string} labelId
 * @property {(problems: Problem[], isNeeded: boolean) => unknown} read
 * @property {(problems: Problem[], message: string) => void} report
 */

/** @type {Record<string, [label: string, MakeEditor]>} */
const KINDS = {
  string: ["Text", textEditor],
  number: ["Number", numberEditor],
  integer: ["Number", numberEditor],
  boolean: ["Yes or no", choiceEditor],
  choice: ["Choice", choiceEditor],
  array: ["List", arrayEditor],
  object: ["Object", objectEditor],
  json: ["JSON", jsonEditor],
  null: ["Null", () => fixedEditor(null)],
  unset: ["Not set", () => fixedEditor(undefined)],
};
const ANYTHING = shapeOf({ type: ["string", "number", "boolean"] }, {}).variants;
/** @type {(type?: string) => Variant} */
const bare = (type) => ({ type, properties: {}, required: [] });
/** @type {(variant: Variant) => [label: string, MakeEditor]} */
const kindOf = (variant) => KINDS[variant.type ?? (variant.enum ? "choice" : "json")];
// Past these limits, a value is easier to edit as JSON than as fields.
const MAX_PARTS = 50;
const MAX_DEPTH = 8;
const MAX_SHORT_HINT = 70;

/** @type {WeakMap<Element, () => void>} */
const renamers = new WeakMap();

/**
 * Brings names and labels up to date.
 * @param {Element} form
 */
export function renameFields(form) {
  for (const element of form.querySelectorAll(".form-field")) renamers.get(element)?.();
}

/** @type {(root: unknown, depth: number, role: Role) => Place} */
export function placeFor(root, depth, role) {
  return {
    ...role,
    root,
    depth,
    createChild: (schema, given, child) => createField(shapeOf(schema, root), given, placeFor(root, depth + 1, child)),
  };
}

/**
 * Until the user edits it, a field gives back what it was given, whether the schema allows that or not.
 * @param {Shape} shape
 * @param {unknown} given
 * @param {Place} place
 * @returns {Field}
 */
function createField(shape, given, place) {
  const { variants, start } = variantsToOffer(shape, given, place);
  const id = uniqueId();
  const label = h("label", {
    id: `${id}-label`,
    for: id,
    class: place.isMember ? place.isRequired && "form-required" : "visually-hidden",
  });
  const error = h("p", { id: `${id}-error`, class: "form-error" });
  const hint = place.isMember && shape.description ? hintFor(shape.description, `${id}-hint`) : undefined;
  const names = variants.map((variant) => h("option", {}, variantLabel(variant)));
  const picker = h("select", { class: "form-picker" }, ...names);
  picker.selectedIndex = start;
  const slot = h("div", { class: "form-slot" });
  const body = h("div", { class: "form-body" }, place.before, variants.length > 1 && picker, slot);
  const element = h("div", { class: "form-field" }, label, body, error, hint);
  /** @type {Editor[]} Kept, so that trying another kind loses nothing. */
  const editors = [];
  const editor = () => editors[picker.selectedIndex];
  let isEdited = false;
  let isPicked = false;

  function rename() {
    const text = place.isMember && shape.title ? shape.title : place.label();
    if (label.textContent !== text) label.textContent = text;
    picker.ariaLabel = `Kind of ${text}`;
    editor().element.setAttribute("name", place.name());
  }

  /** @param {boolean} isWanted Whether the user asked for this editor. */
  function show(isWanted) {
    const index = picker.selectedIndex;
    const variant = variants[index];
    const value = index === start && (given !== null || variant.enum) ? given : undefined;
    const placeholder = placeholderFor(shape, variant, index === start ? given : undefined, place);
    // A deeply nested object is only built when the user asks for it, since a recursive schema never ends.
    const waits = !isWanted && value === undefined && !place.isItem && place.depth > (place.isRequired ? 2 : 1);
    const hasParts = variant.type === "object" || variant.prefixItems || Array.isArray(variant.items);
    editors[index] ??=
      waits && hasParts ? deferredEditor() : kindOf(variant)[1](variant, value, { ...place, placeholder });
    const { element: control, beside } = editor();
    control.id = id;
    if (variant.type !== "null" && variant.type !== "unset") {
      control.setAttribute("aria-labelledby", label.id);
      control.setAttribute("aria-describedby", `${id}-error ${id}-hint`);
      if (place.isRequired && !isGroup()) control.ariaRequired = "true";
    }
    // The picker stays where it is, or it would lose the focus.
    slot.replaceChildren(control, beside ?? "");
    rename();
  }

  /** @returns {Editor} */
  function deferredEditor() {
    const open = () => {
      delete editors[picker.selectedIndex];
      show(true);
      firstControl(editor().element).focus();
    };
    return {
      element: h("fieldset", {}, button("Fill in", open)),
      read(reader) {
        if (!reader.isNeeded) return undefined;
        const { required, minItems, type } = variants[picker.selectedIndex];
        return required.length || minItems > 0 ? undefined : type === "object" ? {} : [];
      },
    };
  }

  const isGroup = () => editor().element.tagName === "FIELDSET";

  /** @type {Field["report"]} */
  function report(problems, message) {
    problems.push(() => {
      error.textContent = message;
      if (!isGroup()) editor().element.ariaInvalid = "true";
      return firstControl(editor().element);
    });
  }

  /** @type {Field["read"]} */
  function read(problems, isNeeded) {
    if (!isEdited && given !== undefined) {
      if (!isInexact(given)) return given;
      const before = problems.length;
      if (isGroup()) editor().read({ problems, isNeeded, fail: () => given });
      if (problems.length === before) report(problems, "A number this long may have been rounded. Enter it again.");
      return given;
    }
    const variant = variants[picker.selectedIndex];
    const before = problems.length;
    /** @type {(isNeeded: boolean) => unknown} */
    const readEditor = (isNeeded) => editor().read({ problems, isNeeded, fail });
    /** @type {Reader["fail"]} */
    const fail = (message, draft = "") => (report(problems, message), draft);
    // Choosing a kind of object, or adding one to a list, says that it is wanted.
    const isMeant = isGroup() && (isPicked || (place.isItem === true && variant.type === "object"));
    let value = readEditor(isMeant);
    if (value === undefined && isNeeded) {
      const implied = impliedValue(shape, variant, place);
      if (implied !== undefined) return implied;
      value = readEditor(true);
      if (value === undefined) report(problems, "This is required.");
    }
    const problem = value !== undefined && problems.length === before && problemWith(variant, value);
    if (problem) report(problems, problem);
    return value;
  }

  element.addEventListener("input", ({ target }) => {
    isEdited ||= target !== place.before;
    if (target === picker) {
      isPicked = true;
      show(true);
    }
    clearErrors(element, false);
  });
  renamers.set(element, rename);
  show(false);
  return { element, labelId: label.id, read, report };
}

/**
 * The variants that the user can choose among, and the one to start with.
 * @type {(shape: Shape, given: unknown, place: Place) => {variants: Variant[], start: number}}
 */
function variantsToOffer(shape, given, place) {
  const variants = shape.variants.flatMap((variant) => {
    if (!variant.type && !variant.enum) return shape.variants.length > 1 ? variant : [...ANYTHING, variant];
    return variant.type === "null" ? [] : variant;
  });
  const isOptional = place.isMember && !place.isRequired;
  if (!variants.length) variants.push({ ...bare(), enum: [null] });
  else if (shape.variants.some(({ type }) => type === "null")) {
    // If a blank field already means null, the user need not choose the null variant.
    if (place.isRequired ? (shape.default ?? null) !== null : shape.default !== null) variants.push(bare("null"));
  }
  if (isOptional && variants.filter(({ type }) => type === "object").length > 1) variants.unshift(bare("unset"));
  if (given === undefined) return { variants, start: 0 };

  const isUnwieldy =
    given && typeof given === "object" && (Object.keys(given).length > MAX_PARTS || place.depth > MAX_DEPTH);
  const typed = variants.map((variant) => (variant.type || variant.enum ? variant : bare("unset")));
  const best = isUnwieldy ? -1 : bestVariant(typed, given);
  if (best >= 0 || (given === null && !place.isItem)) return { variants, start: Math.max(best, 0) };
  const json = variants.findIndex((variant) => !variant.type && !variant.enum);
  return { variants, start: json < 0 ? variants.push(bare()) - 1 : json };
}

/**
 * What a blank field stands for when it cannot be left out.
 * @type {(shape: Shape, variant: Variant, place: Place) => unknown}
 */
function impliedValue(shape, variant, place) {
  if (variant.enum?.length === 1 && !isInexact(variant.enum)) return variant.enum[0];
  const fallback = shape.default ?? undefined;
  if (fallback !== undefined && !isInexact(fallback)) return fallback;
  if (place.before && variant.type === "string") return "";
  return shape.variants.some((each) => each.type === "null" || each.enum?.includes(null)) ? null : undefined;
}

/** @type {(shape: Shape, variant: Variant, given: unknown, place: Place) => string | undefined} */
function placeholderFor(shape, variant, given, place) {
  if (given === null) return "null";
  if (given === "" && !variant.enum) return "Empty text";
  if (place.isRequired && variant.enum?.length === 1) return choiceLabel(variant, variant.enum[0]);
  const fallback = shape.default ?? "";
  return fallback === ""
    ? undefined
    : `Default: ${variant.enum || typeof fallback === "string" ? choiceLabel(variant, fallback) : toJson(fallback)}`;
}

/** @type {(variant: Variant) => string} */
function variantLabel(variant) {
  if (variant.type !== "object") return kindOf(variant)[0];
  const title = typeof variant.title === "string" ? variant.title : "";
  return (
    humanize(tagOf(variant) ?? title) ||
    Object.keys(variant.properties).slice(0, 3).map(humanize).join(", ") ||
    "Object"
  );
}

/** @type {(text: string, id: string) => HTMLElement} */
function hintFor(text, id) {
  if (text.length <= MAX_SHORT_HINT) return h("p", { class: "form-hint", id }, text);
  return h("details", { class: "form-hint" }, h("summary", { id }, text));
}

/** @type {(element: Element, isDeep: boolean) => void} */
export function clearErrors(element, isDeep) {
  const scope = isDeep ? "" : ":scope > ";
  for (const error of element.querySelectorAll(`${scope}.form-error`)) error.textContent = "";
  for (const control of element.querySelectorAll(`${scope}.form-body > * > [aria-invalid]`)) control.ariaInvalid = null;
}
