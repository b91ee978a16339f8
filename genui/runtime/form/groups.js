// Editors that hold other fields: objects, maps, lists and tuples.
import { button, h, icon, iconButton } from "../dom.js";
import { humanize } from "../format.js";
import { keysOf } from "../readers/values.js";
import { isSame, matches } from "./check.js";
import { announceEdit, choiceLabel, firstControl } from "./controls.js";
import { asList, asRecord, shapeOf } from "./schema.js";

/** @import {Field, MakeEditor, Place} from "./field.js" */
/** @import {Variant} from "./schema.js" */

const MAX_UNFOLDED = 6;
const MAX_CHECKBOXES = 24;

/** @type {MakeEditor} */
export function objectEditor(variant, given, place) {
  const { properties, required } = variant;
  const values = asRecord(given);
  /** @type {(key: string) => unknown} */
  const valueOf = (key) => (Object.hasOwn(values, key) ? values[key] : undefined);
  /** @type {(key: string) => string} */
  const nameOf = (key) => (place.depth ? `${place.name()}.${key}` : key);
  /** @type {(key: string) => unknown} */
  const schemaOf = (key) => {
    if (Object.hasOwn(properties, key)) return properties[key];
    const patterns = Object.entries(asRecord(variant.patternProperties));
    return (patterns.find(([pattern]) => !key || matches(pattern, key)) ?? [])[1] ?? variant.additionalProperties;
  };

  const keys = [...new Set([...keysOf(properties), ...required])];
  const members = keys.map((key) => {
    const isRequired = required.includes(key);
    const options = { name: () => nameOf(key), label: () => humanize(key) || key, isRequired, isMember: true };
    return { key, isRequired, field: place.createChild(schemaOf(key), valueOf(key), options) };
  });
  // Folding away one or two fields would save nothing.
  const unused = members.filter(({ key, isRequired }) => !isRequired && valueOf(key) === undefined);
  const folded = members.length > MAX_UNFOLDED ? unused.slice(Math.max(0, 3 - members.length + unused.length)) : [];
  if (folded.length < 3) folded.length = 0;
  const shown = members.filter((member) => !folded.includes(member));
  /** @type {(some: typeof members) => HTMLElement} */
  const grid = (some) => h("div", { class: "form-grid" }, ...some.map(({ field }) => field.element));

  const entries = rowList(
    place.depth ? place.label : () => "arguments",
    "Add field",
    (/** @type {string | undefined} */ key) => {
      const input = h("input", { class: "form-key", placeholder: "Name", "aria-label": "Field name" });
      // An input cannot hold a line break, so the key is read from it only once edited.
      input.value = key ?? "";
      const row = { key, input };
      input.addEventListener("input", () => (row.key = input.value || undefined));
      const options = { name: () => nameOf(row.key ?? ""), label: () => row.key || "Value", before: input };
      return Object.assign(row, {
        field: place.createChild(schemaOf(key ?? ""), key === undefined ? key : valueOf(key), options),
      });
    },
    keysOf(values).filter((key) => !keys.includes(key)),
  );
  entries.adder.hidden =
    !takesOtherKeys(variant) && (keys.length > 0 || variant.additionalProperties === false || !place.depth);

  const more =
    folded.length > 0 &&
    h("details", { class: "form-more" }, h("summary", {}, `${folded.length} more options`), grid(folded));
  return {
    element: h("fieldset", { class: "form-object" }, grid(shown), more, entries.element),
    read({ problems, isNeeded }) {
      const found = new Map(members.map(({ key, field }) => [key, field.read(problems, false)]));
      for (const { key, field } of entries.rows) {
        const value = field.read(problems, key !== undefined);
        if (key !== undefined && !found.has(key)) found.set(key, value);
        else if (value !== undefined)
          field.report(problems, key === undefined ? "Enter a name." : "This name is taken.");
      }
      if (!isNeeded && [...found.values()].every((value) => value === undefined)) return undefined;
      for (const { key, isRequired, field } of members) {
        if (isRequired && found.get(key) === undefined) found.set(key, field.read(problems, true));
      }
      return Object.fromEntries([...found].filter(([, value]) => value !== undefined));
    },
  };
}

/**
 * Whether the schema says what its other keys hold. Most objects merely tolerate them.
 * @type {(variant: Variant) => boolean}
 */
export const takesOtherKeys = (variant) =>
  [variant.additionalProperties, variant.patternProperties].some((schema) => Object.keys(asRecord(schema)).length);

/** @type {MakeEditor} */
export function arrayEditor(variant, given, place) {
  const values = asList(given);
  const leading = asList(variant.prefixItems ?? variant.items);
  const rest = Array.isArray(variant.items) ? variant.additionalItems : variant.items;
  const [item, ...others] = shapeOf(rest, place.root).variants;
  if (item.enum && !others.length && !leading.length && item.enum.length <= MAX_CHECKBOXES && item.type !== "boolean") {
    const positions = values.map((value) => asList(item.enum).findIndex((choice) => isSame(choice, value)));
    const isSet = !positions.includes(-1) && new Set(positions).size === positions.length;
    if (isSet && !(variant.minItems > item.enum.length)) return checkboxEditor(item, positions);
  }

  /** @type {(position: () => number) => Pick<Place, "name" | "label">} */
  const at = (position) => ({
    name: () => `${place.name()}[${position()}]`,
    label: () => `${place.label()} ${position() + 1}`,
  });
  const slots = leading.map((schema, i) => place.createChild(schema, values[i], { ...at(() => i), isMember: true }));
  /** @type {ReturnType<typeof rowList<unknown, {field: Field}>>} */
  const list = rowList(
    place.label,
    "Add item",
    (value, position) => ({
      field: place.createChild(rest, value, { ...at(() => leading.length + position()), isItem: true }),
    }),
    values.slice(leading.length),
  );
  list.adder.hidden = rest === false || (leading.length > 0 && !rest);

  const tuple = h("div", { class: "form-grid" }, ...slots.map((slot) => slot.element));
  return {
    element: h("fieldset", {}, tuple, list.element),
    read({ problems, isNeeded }) {
      const head = slots.map((slot) => slot.read(problems, false));
      const tail = list.rows.map(({ field }) => field.read(problems, false)).filter((value) => value !== undefined);
      const used = tail.length ? head.length : head.findLastIndex((value) => value !== undefined) + 1;
      if (!used && !tail.length && !isNeeded) return undefined;
      // A tuple's positions carry meaning, so a blank item cannot simply be dropped.
      const wanted = head.slice(0, Math.max(used, Number.isInteger(variant.minItems) ? variant.minItems : 0));
      return [
        ...wanted.map((value, i) => (value === undefined ? (slots[i].read(problems, true) ?? null) : value)),
        ...tail,
      ];
    },
  };
}

/** @type {(item: Variant, chosen: number[]) => import("./field.js").Editor} */
function checkboxEditor(item, chosen) {
  const choices = asList(item.enum);
  const boxes = choices.map((choice, position) => {
    const box = h("input", { type: "checkbox" });
    box.checked = chosen.includes(position);
    box.addEventListener("input", () => {
      chosen = chosen.filter((other) => other !== position).concat(box.checked ? position : []);
    });
    return h("label", {}, box, choiceLabel(item, choice));
  });
  return {
    element: h("fieldset", { class: "form-checks" }, ...boxes),
    read: ({ isNeeded }) => (chosen.length || isNeeded ? chosen.map((position) => choices[position]) : undefined),
  };
}

/**
 * Rows that the user can add and remove.
 * @template Seed
 * @template {{field: Field}} Row
 * @param {() => string} label
 * @param {string} addText
 * @param {(seed: Seed | undefined, position: () => number) => Row} makeRow
 * @param {Seed[]} seeds
 */
function rowList(label, addText, makeRow, seeds) {
  /** @type {Row[]} */
  const rows = [];
  const adder = button(addText, addBlank, { class: "quiet", "aria-description": label() });
  adder.prepend(icon("M8 3v10M3 8h10"));
  const element = h("div", { class: "form-rows" }, adder);

  /** @param {Seed} [seed] */
  function add(seed) {
    /** @type {Row | undefined} */
    let made;
    const row = (made = makeRow(seed, () => (made ? rows.indexOf(made) : rows.length)));
    const remover = iconButton("Remove", "M4 4l8 8M12 4l-8 8", () => {
      rows.splice(rows.indexOf(row), 1);
      line.remove();
      adder.focus();
      announceEdit(element);
    });
    remover.setAttribute("aria-describedby", row.field.labelId);
    const line = h("div", { class: "form-row" }, row.field.element, remover);
    rows.push(row);
    adder.before(line);
    return line;
  }

  function addBlank() {
    firstControl(add()).focus();
    announceEdit(element);
  }

  for (const seed of seeds) add(seed);
  return { element, adder, rows };
}
