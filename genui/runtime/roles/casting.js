// Hands out roles to fields, each to the field whose name suits it best.

/** @import { Group } from "../fields/groups.js" */
/** @import { FieldSettings, Role } from "../fields/types.js" */
/** @import { Fields } from "../readers/types.js" */
/** @import { Guess } from "./guess.js" */
/** @import { Leaf } from "./leaves.js" */
import { describeField } from "../fields/describe.js";
import { HANDLE } from "../fields/vocabulary.js";
import { holds, isMailbox } from "./signs.js";

/** @typedef {(leaf: Leaf) => unknown} Test */

/** A field one record further in comes after this many worse names. */
const TIERS_PER_DEPTH = 5;

/**
 * The fields that have no role yet, and the means to give them one.
 * @param {Group} group
 * @param {Fields[]} sample
 * @param {Leaf[]} leaves
 */
export function createCasting(group, sample, leaves) {
  /** @type {Guess[]} */
  const guesses = [];
  const free = new Set(leaves);

  /** @param {string[]} roles */
  const leavesIn = (...roles) => guesses.flatMap(({ role, leaf }) => (roles.includes(role) ? leaf : []));
  /** @param {string[]} roles */
  const has = (...roles) => leavesIn(...roles).length > 0;

  /** @type {(role: Role | "others", leaf: Leaf | undefined, settings?: FieldSettings) => void} */
  function give(role, leaf, settings) {
    if (leaf && free.delete(leaf)) guesses.push({ leaf, role, settings });
  }

  /**
   * The free fields that have one of these names and pass the test, the best first.
   * @type {(tiers: RegExp[], test: Test, maxDepth?: number) => Leaf[]}
   */
  function find(tiers, test, maxDepth = 0) {
    const ranked = [...free].flatMap((leaf) => {
      const { name, type, depth, values } = leaf;
      const tier = depth > maxDepth ? -1 : tiers.findIndex((names) => names.test(name) || (type && names.test(type)));
      if (tier < 0) return [];
      const isSecondBest = !values.length || holds(leaf, isMailbox);
      return {
        leaf,
        rank: tier + depth * TIERS_PER_DEPTH + (isSecondBest ? tiers.length : HANDLE.test(name) ? 0.5 : 0),
      };
    });
    return ranked.sort((a, b) => a.rank - b.rank).flatMap(({ leaf }) => (test(leaf) ? leaf : []));
  }

  /**
   * Gives a role to the best field for it, unless another has it already.
   * @type {(role: Role, tiers: RegExp[], test: Test, maxDepth?: number, settingsFor?: (leaf: Leaf) => FieldSettings) => void}
   */
  function cast(role, tiers, test, maxDepth, settingsFor) {
    const [best] = has(role) ? [] : find(tiers, test, maxDepth);
    if (best) give(role, best, settingsFor?.(best));
  }

  /** @type {(leaf: Leaf, guess?: FieldSettings) => ReturnType<typeof describeField>} */
  const describe = ({ field }, guess) => describeField(group.records, field, guess);
  /** @param {Leaf} leaf */
  const isFilled = ({ values }) => values.length * 2 >= sample.length;

  return { group, sample, leaves, guesses, free, leavesIn, has, give, find, cast, describe, isFilled };
}

/** @typedef {ReturnType<typeof createCasting>} Casting */
