// Editors that are one control each.
import { h, uniqueId } from "../dom.js";
import { parseJson, toJson, toText } from "../readers/values.js";
import { FORMATS, isInexact, isSame } from "./check.js";
import { asTyped, parseTypedNumber, TOO_LONG } from "./numbers.js";
import { asList } from "./schema.js";

/** @import {Editor, MakeEditor} from "./field.js" */

const LONG_TEXT_NAME = /(?:^|[_.-])(?:sql|body|contents?|script|prompt|markdown|html|thought|description)$/i;
const LONG_TEXT_FORMATS = ["textarea", "multiline", "markdown"];
const MAX_LINE = 60;

/** @type {MakeEditor} */
export function textEditor(variant, given, { name, placeholder }) {
  const text = given ?? "";
  const isSecret = variant.format === "password";
  const isLong = LONG_TEXT_NAME.test(name()) || LONG_TEXT_FORMATS.includes(variant.format);
  const hint = placeholder ?? FORMATS.get(variant.format)?.example;
  if (/[\r\n]/.test(text) || (!isSecret && (isLong || text.length > MAX_LINE))) {
    const area = h("textarea", { placeholder: hint, rows: 2 });
    area.value = text;
    // A text area reports every line break as \n.
    const lineBreak = text.includes("\r\n") && !/(?<!\r)\n/.test(text) ? "\r\n" : "\n";
    return { element: area, read: () => area.value.replaceAll("\n", lineBreak) || undefined };
  }

  const input = h("input", { type: isSecret ? "password" : variant.format === "date" ? "date" : "text" });
  input.value = text;
  if (input.value !== text) Object.assign(input, { type: "text", value: text });
  Object.assign(input, { placeholder: hint ?? "", autocomplete: "off", autocapitalize: "off", spellcheck: false });
  const examples = asList(variant.examples).filter((example) => typeof example === "string");
  const options = examples.map((value) => h("option", { value }));
  const suggestions = options.length ? h("datalist", { id: uniqueId() }, ...options) : undefined;
  if (suggestions) input.setAttribute("list", suggestions.id);

  /** @type {HTMLInputElement | HTMLTextAreaElement} */
  let control = input;
  /** An input would drop the line breaks, so a text area takes its place. @param {Event} event @param {string} lines */
  function insertLines(event, lines) {
    event.preventDefault();
    event.stopPropagation();
    control = h("textarea", { rows: 2 });
    for (const { name, value } of input.attributes) if (!/^(type|list)$/.test(name)) control.setAttribute(name, value);
    control.value = input.value;
    control.setRangeText(lines, input.selectionStart ?? 0, input.selectionEnd ?? 0, "end");
    input.replaceWith((editor.element = control));
    control.focus();
    announceEdit(control);
  }
  if (input.type === "text") {
    input.addEventListener("keydown", (event) => event.key === "Enter" && event.shiftKey && insertLines(event, "\n"));
    input.addEventListener("paste", (event) => {
      const pasted = event.clipboardData?.getData("text") ?? "";
      if (pasted.trim().includes("\n")) insertLines(event, pasted);
    });
  }
  /** @type {Editor} */
  const editor = {
    element: input,
    beside: suggestions,
    read: ({ fail }) => (control.validity.badInput ? fail("Enter a whole date.") : control.value || undefined),
  };
  return editor;
}

/**
 * A text input, since a browser's number input drops the marks that it does not expect, and follows the wheel.
 * @type {MakeEditor}
 */
export function numberEditor(variant, given, { placeholder }) {
  const isWhole = variant.type === "integer";
  // A phone's keypad for numbers may have no minus sign.
  const inputmode = variant.minimum >= 0 || variant.exclusiveMinimum >= 0 ? (isWhole ? "numeric" : "decimal") : "text";
  const input = h("input", { type: "text", inputmode, autocomplete: "off", placeholder });
  const filled = given === undefined ? "" : asTyped(given);
  input.value = filled;
  return {
    element: input,
    read({ fail }) {
      // The host may have changed the locale since the value was filled in.
      if (input.value === filled && !isInexact(given)) return given;
      const typed = parseTypedNumber(input.value, isWhole);
      return typed && "problem" in typed ? fail(typed.problem, typed.exact ?? input.value) : typed?.number;
    },
  };
}

/** @type {MakeEditor} */
export function choiceEditor(variant, given, { placeholder }) {
  const choices = asList(variant.enum);
  const options = choices.map((choice) => h("option", {}, choiceLabel(variant, choice)));
  const select = h("select", {}, h("option", { value: "" }, placeholder ?? "Not set"), ...options);
  select.selectedIndex = choices.findIndex((choice) => isSame(choice, given)) + 1;
  return {
    element: select,
    read({ fail }) {
      const choice = choices[select.selectedIndex - 1];
      return isInexact(choice) ? fail(TOO_LONG, choice) : choice;
    },
  };
}

/** @type {(variant: import("./schema.js").Variant, value: any) => string} */
export function choiceLabel(variant, value) {
  const label = asList(variant.labels)[asList(variant.enum).indexOf(value)];
  if (typeof label === "string") return label;
  // Quotes tell "1" from 1, and show an empty string.
  const isPlain =
    typeof value === "string" &&
    value &&
    asList(variant.enum).every((each) => each === value || toText(each) !== value);
  return isPlain ? value : toJson(value);
}

/** @type {(variant: unknown, given: any, place: {placeholder?: string}) => Editor} */
export function jsonEditor(_variant, given, { placeholder }) {
  const area = h("textarea", { class: "form-json", rows: 2, placeholder: placeholder ?? "JSON" });
  Object.assign(area, { value: given === undefined ? "" : toJson(given, 2), spellcheck: false });
  return {
    element: area,
    read({ fail }) {
      if (!area.value.trim()) return undefined;
      try {
        const exact = parseJson(area.value);
        const value = JSON.parse(area.value);
        return isInexact([exact, value]) ? fail(TOO_LONG, exact) : value;
      } catch (error) {
        return fail(`This cannot be read as JSON. ${/** @type {Error} */ (error).message}`, area.value);
      }
    },
  };
}

/**
 * For a choice that leaves nothing to enter.
 * @type {(value: null | undefined) => Editor}
 */
export const fixedEditor = (value) => ({ element: h("input", { type: "hidden" }), read: () => value });

/** @type {(element: HTMLElement) => HTMLElement} */
export const firstControl = (element) => element.querySelector("input, select, textarea, button") ?? element;

/**
 * Tells the fields around this element that the user changed it.
 * @param {Element} element
 */
export function announceEdit(element) {
  element.dispatchEvent(new Event("input", { bubbles: true }));
}
