// The functions that Python calls, through the embedded engine in genui/engine.py.

/** @import { Notes } from "./fields/groups.js" */
/** @import { Field } from "./fields/types.js" */
/** @import { Fields, Value } from "./readers/types.js" */
import { findPlaces } from "../components/map/places.js";
import { fieldsForMessages, fieldsForPage, fieldsForRows } from "./design/fields.js";
import { mayBeThings } from "./design/kinds.js";
import { autoForSamples } from "./design/samples.js";
import { groupRecords } from "./fields/groups.js";
import { profileOf } from "./fields/profile.js";
import { view } from "./fields/settings.js";
import { ADDS_UP } from "./fields/vocabulary.js";
import { region } from "./format.js";
import { outlineResult } from "./outline/index.js";
import { plainIntl } from "./outline/intl.js";
import { readResult } from "./readers/index.js";
import { parseJson, toJson } from "./readers/values.js";
import { toMarkdown } from "./richtext/index.js";
import { rolesOf } from "./roles/index.js";

// The engine has no Intl, and knows no user's time zone.
Object.assign(globalThis, { Intl: globalThis.Intl ?? plainIntl });
region.timeZone = "UTC";

/**
 * Gives data what is known of it besides: the notes of the tool's output schema, a spec's "fields", and the
 * record that holds the data under a key.
 * @template {Value} T
 * @param {T} data
 * @param {{notes?: Notes, settings?: typeof view.fields, holder?: [Fields, string]}} [known]
 */
function withEvidence(data, { notes, settings, holder } = {}) {
  view.fields = settings ?? {};
  groupRecords(holder ? { ...holder[0], [holder[1]]: data } : data, notes);
  return data;
}

/**
 * A column as plain data. `genui.reading.Profile` describes its members.
 * @type {(column: Field & {distinct?: number}, rows: Fields[]) => object}
 */
function plainColumn({ field, name, kind, distinct, meaning, unit }, rows) {
  const [first, other] = new Set(rows.map(unit).filter(Boolean));
  const { combines = null, mayBeIdentifier = false, needsScale = [] } = meaning;
  const isKnownToAdd = combines === "sum" && ADDS_UP.test(name);
  const units = first && !other && { [meaning.unitOf ? "unit" : "currency"]: first };
  return { key: field, kind, distinct, combines, isKnownToAdd, mayBeIdentifier, needsScale, ...units };
}

/** @param {Fields[]} rows */
function plainProfile(rows) {
  const { columns, ...figures } = profileOf(rows);
  return { columns: columns.map((column) => plainColumn(column, rows)), ...figures };
}

/**
 * What `genui.reading.Things` describes.
 * @param {Fields[]} rows
 */
function plainThings(rows) {
  const roles = rolesOf(rows);
  const members = Object.values({ ...roles, plumbing: [] }).flat();
  const inner = members.filter(({ field, leaf }) => field[0] === "/" && leaf.values.length);
  const listed = fieldsForRows(rows);
  return {
    may_be_things: mayBeThings(rows),
    roles: Object.fromEntries(Object.entries(roles).flatMap(([role, all]) => all.map(({ field }) => [field, role]))),
    inner_columns: inner.map((member) => plainColumn(member, rows)),
    chosen: { items: listed, agenda: listed, thread: fieldsForMessages(rows), item: fieldsForPage(rows[0]) },
  };
}

/** @type {Record<string, (...args: any[]) => any>} */
const FUNCTIONS = {
  autoForSamples: (samples, known) => autoForSamples(withEvidence(samples, known)),
  countPlaces: (data, keys) => findPlaces(data, keys).places.length,
  describeThings: (rows, known) => plainThings(withEvidence(rows, known)),
  outlineResult,
  profileRows: (rows, known) => plainProfile(withEvidence(rows, known)),
  readResult,
  toMarkdown,
};

/**
 * Arguments and answers cross as JSON text, so that large integers and the order of keys survive.
 * @param {string} name
 * @param {string} argumentsAsJson
 */
export function call(name, argumentsAsJson) {
  const answer = FUNCTIONS[name](.../** @type {any[]} */ (parseJson(argumentsAsJson)));
  // The Python binding cannot take a string that the engine still holds in pieces, and toWellFormed joins them.
  return /** @type {any} */ (toJson(answer)).toWellFormed();
}
