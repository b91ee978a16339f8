// The part that each field plays in a thing: its title, its state, who it is about, and so on.

/** @import { Group } from "../fields/groups.js" */
/** @import { ColumnSpec, Field, FieldSettings, Role } from "../fields/types.js" */
/** @import { Fields } from "../readers/types.js" */
/** @import { Guess } from "./guess.js" */
/** @import { Leaf } from "./leaves.js" */
import { asColumnSpec, describeField } from "../fields/describe.js";
import { groupOf, nounOf } from "../fields/groups.js";
import { settingsInView } from "../fields/settings.js";
import { wordsOf } from "../fields/vocabulary.js";
import { humanize } from "../format.js";
import { stepsOf } from "../readers/values.js";
import { guessRoles } from "./guess.js";
import { isBlank, leavesOf } from "./leaves.js";

/** @typedef {Field & {leaf: Leaf}} Member A field, with where it lies and a sample of its values. */

/**
 * The fields of each role, the best first. `others` have no role, and are no plumbing.
 * @typedef {Record<Role | "others", Member[]>} Roles
 */

const ROLES = `title reference state priority author assignee amount progress time due start end labels link body error
  plumbing others`.split(/\s+/);
/** @type {Record<string, string>} */
const FORMATS = { state: "status", priority: "status", author: "person", assignee: "person", labels: "labels" };
const ROWS_LOOKED_AT = 5000;

/** @type {WeakMap<Group, {sample: Fields[], guesses: Guess[], known: Map<string, Roles>}>} */
const analysed = new WeakMap();

/**
 * The roles of some rows' fields. All the rows at one place in a result get the same answer.
 * @param {Fields[]} rows
 * @param {(string | ColumnSpec)[]} [chosen] Only these, of which none counts as plumbing. Every field, if left out.
 * @returns {Roles}
 */
export function rolesOf(rows, chosen) {
  const group = groupOf(rows);
  const analysis = analysed.get(group) ?? analyse(group);
  analysed.set(group, analysis);
  const id = JSON.stringify(chosen ?? null);
  const roles = analysis.known.get(id) ?? sortIntoRoles(group, chosen ? choose(analysis, chosen) : analysis.guesses);
  analysis.known.set(id, roles);
  return roles;
}

/** @param {Group} group */
function analyse(group) {
  const stride = Math.ceil(group.records.length / ROWS_LOOKED_AT);
  const sample = group.records.filter((_, index) => index % stride === 0);
  /** @param {Leaf} leaf */
  const statedRole = ({ field, key }) => (settingsInView(field) ?? settingsInView(key))?.role;
  return {
    sample,
    guesses: guessRoles(group, sample, leavesOf(sample, nounOf(group)), statedRole),
    known: new Map(),
  };
}

/**
 * The guesses for the fields that a component names. A role that it states for one field is no other field's.
 * @type {(analysis: {sample: Fields[], guesses: Guess[]}, chosen: (string | ColumnSpec)[]) => Guess[]}
 */
function choose({ sample, guesses }, chosen) {
  const columns = chosen.map(asColumnSpec);
  return columns.map((column) => {
    const guess = guessFor(sample, guesses, column.field);
    const stated = column.role ?? settingsInView(column.field)?.role;
    const keepsRole = guess.role !== "plumbing" && !columns.some(({ role }) => role === guess.role);
    const role = stated ?? (keepsRole ? guess.role : "others");
    return { leaf: guess.leaf, role, settings: role === guess.role ? guess.settings : {}, column };
  });
}

/**
 * A spec may name a wrapper, a member of a person, or a field that lies deeper than any guess goes.
 * @type {(sample: Fields[], guesses: Guess[], field: string) => Guess}
 */
function guessFor(sample, guesses, field) {
  const pointer = field[0] === "/" ? field : `/${field}`;
  const found =
    guesses.find(({ leaf }) => leaf.field === field) ??
    guesses.find(({ leaf }) => leaf.field.startsWith(`${pointer}/`) && leaf.key === stepsOf(pointer).at(-1));
  if (found) return found;
  const { name, label, value } = describeField(sample, field);
  const values = sample.map(value).filter((each) => !isBlank(each));
  const ownerKey = /^(?:(?:display |full )?name|login|email)$/.test(name) && stepsOf(pointer).at(-2);
  const owner = ownerKey && guesses.find(({ leaf }) => leaf.name === wordsOf(ownerKey));
  const leaf = { field, key: field, name, label: owner ? owner.leaf.label : label, values, depth: 0, isPrivate: false };
  return { leaf, role: owner && owner.role !== "plumbing" ? owner.role : "others" };
}

/** @type {(group: Group, guesses: Guess[]) => Roles} */
function sortIntoRoles({ records }, guesses) {
  const roles = /** @type {Roles} */ (Object.fromEntries(ROLES.map((role) => [role, /** @type {Member[]} */ ([])])));
  for (const { leaf, role, settings, column } of guesses) {
    /** @type {FieldSettings} */
    const guess = { format: FORMATS[role], ...(role !== "others" && { role }), ...settings };
    // A nested field's own key may not say whose it is.
    if (leaf.label !== humanize(leaf.field[0] === "/" ? (stepsOf(leaf.field).at(-1) ?? "") : leaf.field))
      guess.label = leaf.label;
    roles[role].push({ ...describeField(records, { ...column, field: leaf.field }, guess), leaf });
  }
  return roles;
}
