import { button, h, uniqueId } from "../dom.js";
import { isRecord, toJson } from "../readers/values.js";
import { isInexact } from "./check.js";
import { jsonEditor } from "./controls.js";
import { clearErrors, placeFor, renameFields } from "./field.js";
import { objectEditor, takesOtherKeys } from "./groups.js";
import { argumentsOf, asRecord } from "./schema.js";
import "./index.css";

/** @import {Editor, Problem} from "./field.js" */

/**
 * @typedef {object} Form
 * @property {HTMLElement} element
 * @property {boolean} isEmpty Whether there is nothing to enter or show.
 * @property {(args: unknown) => void} fill Until the user edits them, `read` gives these back exactly.
 * @property {(options?: {movesFocus?: boolean}) => Record<string, unknown> | null} read The arguments, or null after
 *   showing what is wrong with them.
 */

/**
 * A form for all of a tool's arguments, which can also be edited as JSON.
 * @param {unknown} inputSchema
 */
export const createForm = (inputSchema) => formFor(argumentsOf(inputSchema), inputSchema, true);

/**
 * A form for only these arguments.
 * @param {{properties: Record<string, unknown>, required: string[]}} chosen
 * @param {unknown} root The schema that their references point into.
 */
export const createFields = (chosen, root) => formFor({ ...chosen, type: "object" }, root, false);

/**
 * A whole form has a JSON editor, and takes the host's arguments as they are, valid or not.
 * @type {(schema: import("./schema.js").Variant, root: unknown, isWhole: boolean) => Form}
 */
function formFor(schema, root, isWhole) {
  const place = placeFor(root, 0, { name: () => "", label: () => "Arguments" });
  const body = h("div", { class: "form-body" });
  const error = h("p", { class: "form-error", id: uniqueId() });
  const toggle = button("", switchEditor, { class: "quiet form-toggle" });
  const element = h("div", { class: "form" }, body, error, isWhole && toggle);
  /** @type {Editor} */
  let editor;
  let isJson = false;
  /** @type {Record<string, unknown> | undefined} What the host gave, until the user edits it. */
  let untouched;
  /** @type {string | undefined} What the form is known to hold. */
  let heldJson;
  let hasValues = false;

  /** @type {(args: unknown, asJson: boolean) => void} */
  function show(args, asJson) {
    isJson = asJson;
    editor = (asJson ? jsonEditor : objectEditor)(schema, args, place);
    if (asJson) {
      editor.element.ariaLabel = "Arguments as JSON";
      editor.element.setAttribute("aria-describedby", error.id);
    }
    body.replaceChildren(editor.element);
    toggle.textContent = asJson ? "Edit as fields" : "Edit as JSON";
    error.textContent = "";
  }

  function gather() {
    /** @type {Problem[]} */
    const problems = [];
    /** @type {(message: string) => void} */
    const fail = (message) => void problems.push(() => ((error.textContent = message), editor.element));
    if (isWhole && untouched && !isInexact(untouched)) return { args: untouched, problems };
    const args = editor.read({ problems, isNeeded: true, fail }) ?? {};
    if (!isRecord(args)) fail("The arguments must be a JSON object.");
    return { args: asRecord(args), problems };
  }

  /** @param {Problem[]} problems */
  function showProblems(problems, movesFocus = true) {
    clearErrors(element, true);
    const controls = problems.map((problem) => problem());
    for (const fold of element.querySelectorAll("details")) fold.open ||= controls.some((each) => fold.contains(each));
    if (!movesFocus) return;
    controls
      .reduce(
        (first, each) => (each.compareDocumentPosition(first) & Node.DOCUMENT_POSITION_FOLLOWING ? each : first),
        controls[0],
      )
      ?.focus();
  }

  function switchEditor() {
    const { args, problems } = gather();
    // JSON can hold whatever the fields do, but not the other way round.
    if (isJson && problems.length) showProblems(problems);
    else show(args, !isJson);
  }

  element.addEventListener("input", () => {
    untouched = heldJson = undefined;
    error.textContent = "";
    renameFields(element);
  });
  show(undefined, false);

  return {
    element,
    get isEmpty() {
      return !hasValues && !Object.keys(schema.properties).length && !schema.required.length && !takesOtherKeys(schema);
    },
    fill(args) {
      untouched = asRecord(args);
      hasValues = Object.keys(untouched).length > 0;
      // A host may echo the arguments of the view's own call, which must not cost the user their place.
      if (heldJson !== (heldJson = toJson(untouched))) show(untouched, isJson);
    },
    read({ movesFocus } = {}) {
      const { args, problems } = gather();
      showProblems(problems, movesFocus);
      if (problems.length) return null;
      heldJson = toJson(args);
      return args;
    },
  };
}

/**
 * A listener for keys that submits on Enter in a one-line input, and on Ctrl+Enter in any other.
 * @param {() => void} submit
 */
export const submitsOnEnter = (submit) => (/** @type {KeyboardEvent} */ event) => {
  const isInLine = event.target instanceof HTMLInputElement;
  if (event.key !== "Enter" || event.isComposing || event.defaultPrevented) return;
  if (!isInLine && !event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  if (!event.repeat) submit();
};
