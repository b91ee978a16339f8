// The inputs of a control: a menu for a choice, and otherwise the input that a form would have.

/** @import { SpecNode } from "../../runtime/component.js" */
/** @import { Variant } from "../../runtime/form/schema.js" */
/** @import { Session } from "../../runtime/state/session.js" */
import { fill, h, uniqueId } from "../../runtime/dom.js";
import { choiceLabel } from "../../runtime/form/controls.js";
import { createFields } from "../../runtime/form/index.js";
import { asRecord, shapeOf } from "../../runtime/form/schema.js";
import { toJson, toText } from "../../runtime/readers/values.js";

/** @typedef {ReturnType<Session["describe"]>} Described */
/** @typedef {{value: unknown, label: string}} Choice */
/** @typedef {{element: HTMLElement, show: (value: unknown) => void}} Input */

const TYPING_PAUSE_MS = 400;

/**
 * What kind of value a state holds: that of the argument that it feeds, or else that of its first value.
 * @type {(described: Described) => Variant}
 */
export function variantOf({ first, argument }) {
  const plain = { type: ["number", "boolean"].includes(typeof first) ? typeof first : "string" };
  const { variants } = shapeOf(argument?.schema, argument?.root);
  return variants.find((each) => each.enum ?? (each.type && each.type !== "null")) ?? shapeOf(plain, plain).variants[0];
}

/** @type {(node: SpecNode, variant: Variant) => Choice[] | undefined} */
export function choicesOf({ options }, variant) {
  /** @type {(option: any) => Choice} */
  const asChoice = (option) => (typeof option === "object" ? option : { value: option, label: toText(option) });
  const declared = variant.enum?.filter((value) => value !== null);
  return options?.map(asChoice) ?? declared?.map((value) => ({ value, label: choiceLabel(variant, value) }));
}

/** @type {(value: import("../../runtime/readers/types.js").Value, choices: Choice[] | undefined) => string} */
export const textOfChoice = (value, choices) =>
  choices?.find((choice) => choice.value === value)?.label ?? [value].flat().map(toText).join(", ");

/** @type {(label: string, choices: Choice[], described: Described, onChange: (value: unknown) => void) => Input} */
export function createChooser(label, choices, { first, argument }, onChange) {
  const fallback = argument && shapeOf(argument.schema, argument.root).default;
  // An argument that is left out need not mean "all", since the server may have a default for it.
  const unset = !argument ? "All" : argument.isRequired ? "Choose…" : fallback === null ? "Any" : "Default";
  let offered = choices;
  const select = h("select", { id: uniqueId() });
  select.addEventListener("change", () => onChange(offered[select.selectedIndex].value));
  /** @type {(choices: Choice[], value: unknown) => number} */
  const indexOf = (choices, value) => choices.findIndex((choice) => toJson(choice.value) === toJson(value));
  return {
    element: h("div", { class: "form-field" }, h("label", { for: select.id }, label), select),
    show(given) {
      const hasDefault = fallback != null && indexOf(choices, fallback) >= 0;
      const value = given ?? (hasDefault ? fallback : null);
      const mayBeUnset = value === null || (first === null && !hasDefault && !argument?.isRequired);
      offered = mayBeUnset ? [{ value: null, label: unset }, ...choices] : choices;
      if (indexOf(offered, value) < 0) offered = [...offered, { value, label: toText(/** @type {any} */ (value)) }];
      fill(
        select,
        offered.map((choice) => h("option", {}, choice.label)),
      );
      select.selectedIndex = indexOf(offered, value);
    },
  };
}

/** @type {(node: SpecNode, variant: Variant, described: Described, onChange: (value: unknown) => void) => Input} */
export function createTypedInput({ state, label }, variant, { argument }, onChange) {
  const { default: fallback } = shapeOf(argument?.schema, argument?.root);
  const schema = { ...variant, title: label, description: undefined, default: fallback };
  const required = argument?.isOwn && argument.isRequired ? [state] : [];
  const form = createFields({ properties: { [state]: schema }, required }, asRecord(argument?.root));
  let timer = 0;

  function commit() {
    clearTimeout(timer);
    const values = form.read({ movesFocus: false });
    if (values) onChange(values[state] ?? null);
  }

  form.element.addEventListener("input", ({ target }) => {
    clearTimeout(timer);
    const isTyped = /** @type {Element} */ (target).matches("textarea, input:not([type=checkbox])");
    timer = setTimeout(commit, isTyped ? TYPING_PAUSE_MS : 0);
  });
  form.element.addEventListener("keydown", ({ key, target, isComposing }) => {
    if (key === "Enter" && !isComposing && target instanceof HTMLInputElement) commit();
  });
  return { element: form.element, show: (value) => form.fill(value === null ? {} : { [state]: value }) };
}
