// The inputs of a form, which outlast each drawing of it.

/** @import { SpecNode, Tool } from "../../runtime/component.js" */
import { settingsInView } from "../../runtime/fields/settings.js";
import { createFields } from "../../runtime/form/index.js";
import { argumentsOf } from "../../runtime/form/schema.js";
import { toJson } from "../../runtime/readers/values.js";

/** @typedef {Record<string, unknown>} Values */

/** @param {SpecNode} node @param {Tool} tool */
export function createDraft({ fields, values = {} }, { inputSchema }) {
  const all = argumentsOf(inputSchema);
  /** @type {string[]} */
  const names = fields;
  /** @param {string} name */
  function schemaOf(name) {
    const [schema, title] = [all.properties[name] ?? { type: "string" }, settingsInView(name)?.label];
    return title ? { ...schema, title } : schema;
  }
  const properties = Object.fromEntries(names.map((name) => [name, schemaOf(name)]));
  const form = createFields({ properties, required: all.required.filter((name) => names.includes(name)) }, inputSchema);
  let isEdited = false;
  /** @type {Values} */
  let offered = {};
  form.element.addEventListener("input", () => (isEdited = true));

  return {
    element: form.element,

    /** What is typed, or null after showing what is wrong with it. @returns {Values | null} */
    read() {
      const typed = form.read();
      // Leaving out a text that the person has deleted would keep it.
      const deleted = Object.keys(offered).filter(
        (name) => typeof offered[name] === "string" && !(name in (typed ?? {})),
      );
      const isText = (/** @type {string} */ name) => !/"(?:enum|format)":/.test(toJson(properties[name]));
      return typed && { ...typed, ...Object.fromEntries(deleted.filter(isText).map((name) => [name, ""])) };
    },

    /** New first values, as after a refresh, replace only what the person has not touched. @param {Values} first */
    offer(first) {
      if (isEdited || toJson(first) === toJson(offered)) return;
      form.fill((offered = first));
    },

    /** An input that edits a value keeps what was sent, and any other is emptied for its next use. @param {Values} sent */
    reset(sent) {
      isEdited = false;
      form.fill(Object.fromEntries(Object.entries(sent).filter(([name]) => name in values)));
    },
  };
}
