import { assign, button, fill, h } from "../dom.js";
import { createForm, submitsOnEnter } from "../form/index.js";
import { shorten } from "../format.js";
import { isScalar } from "../readers/values.js";
import { askToConfirm, singleClick } from "../ui/confirm.js";

/**
 * The tool's form, in a fold.
 * @param {{description: string, inputSchema: unknown, readOnly: boolean}} tool
 * @param {(args: Record<string, unknown>) => void} run
 */
export function createInputs(tool, run) {
  const form = createForm(tool.inputSchema);
  const question = h("div", { class: "outlet" });
  const runButton = button("Run", singleClick(submit), { class: "primary", hidden: true });
  const summary = h("span", { class: "muted fold-hint" });
  const description =
    tool.description && h("p", { class: "muted prose inputs-description", tabindex: 0 }, tool.description.trim());
  // A sandbox without allow-forms never fires submit, so there is no form element.
  const fields = h(
    "div",
    {
      hidden: form.isEmpty,
      onkeydown: submitsOnEnter(submit),
      oninput: () => fill(question),
      onclick: () => fill(question),
    },
    form.element,
  );
  const body = h(
    "div",
    { class: "stack" },
    description,
    fields,
    h("div", { class: "inputs-run" }, runButton),
    question,
  );
  const element = h("details", { class: "fold inputs" }, h("summary", {}, h("h2", {}, "Inputs"), summary), body);
  /** @type {unknown} */
  let followed;
  let isInUse = false;
  for (const event of ["input", "click"]) element.addEventListener(event, () => (isInUse = true));

  function submit() {
    const args = !runButton.hidden && form.read();
    if (!args) return;
    isInUse = true;
    if (tool.readOnly) run(args);
    else askToConfirm(question, "This tool may change data. Run it?", () => run(args));
  }

  return {
    element,
    allowRun: () => assign(runButton, { hidden: false }),

    /**
     * Shows a call's arguments, once, so that its answer does not undo what the user has typed since.
     * @param {Record<string, unknown>} args
     */
    follow(args) {
      if (args === followed) return;
      followed = args;
      form.fill(args);
      fill(question);
      fields.hidden = form.isEmpty;
      // The summary repeats only values that the form shows unmasked.
      const controls = [...fields.querySelectorAll("input:not([type=password]), textarea, select")];
      const names = new Set(controls.map((control) => control.getAttribute("name")));
      const values = Object.entries(args).filter(([name, value]) => names.has(name) && value !== "" && isScalar(value));
      summary.textContent = shorten(values.map(([, value]) => value).join(" · "), 200);
    },

    /**
     * Folds the form to make room for a result, unless the user has touched it.
     * @param {boolean} [evenIfInUse]
     */
    foldAway(evenIfInUse) {
      if (evenIfInUse || !isInUse) element.open = false;
    },
  };
}
