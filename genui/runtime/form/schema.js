// Turns a JSON Schema, however it is composed, into a flat list of alternatives that each suit one kind of control.
import { isRecord, resolvePointer } from "../readers/values.js";

/** @typedef {Record<string, any>} Schema A schema object as published: any keyword may hold anything. */

/**
 * One alternative: no references or combinators, and sound `type`, `enum`, `properties` and `required` keywords.
 * Without a type or an enum, it takes any JSON.
 * @typedef {Schema & {type?: string, enum?: unknown[], properties: Schema, required: string[]}} Variant
 */

/** @typedef {{title?: string, description?: string, default?: unknown, variants: Variant[]}} Shape */

const TYPES = ["string", "number", "integer", "boolean", "array", "object", "null"];
const TYPE_BY_KEYWORD = {
  properties: "object",
  additionalProperties: "object",
  items: "array",
  prefixItems: "array",
  minimum: "number",
  maximum: "number",
  pattern: "string",
};
// Nested combinators multiply the alternatives. Past these limits a schema is edited as JSON.
const MAX_STEPS = 2000;
const MAX_NESTING = 32;

/** @type {(value: unknown) => any[]} */
export const asList = (value) => (Array.isArray(value) ? value : []);
/** @type {(value: unknown) => Schema} */
export const asRecord = (value) => (isRecord(value) ? /** @type {Schema} */ (value) : {});
/** @type {(value: unknown) => string | undefined} */
const asText = (value) => (typeof value === "string" && value.trim()) || undefined;

/**
 * Children stay unresolved until their own shape is asked for, so recursive schemas end.
 * @param {unknown} schema
 * @param {unknown} root The schema that references point into.
 * @returns {Shape}
 */
export function shapeOf(schema, root) {
  const branches = branchesOf(schema, root);
  const variants = simplify(branches.flatMap(splitByType));
  const only = branches.filter((branch) => branch.type !== "null");
  const notes = { ...(only.length === 1 && only[0]), ...follow(asRecord(schema).$ref, root), ...asRecord(schema) };
  return {
    // A referenced model's title names its class, not this argument.
    title: asText(asRecord(schema).title),
    description: asText(notes.description),
    default: notes.default,
    variants,
  };
}

/**
 * One object with the properties of all these, requiring what each of them requires.
 * @param {Variant[]} objects
 * @returns {Variant}
 */
export function joinObjects(objects) {
  const keys = new Set(objects.flatMap((object) => Object.keys(object.properties)));
  const properties = [...keys].map((key) => {
    const holders = objects.filter((object) => Object.hasOwn(object.properties, key));
    const anyOf = [...new Set(holders.map((object) => object.properties[key]))];
    return [key, anyOf.length > 1 ? { anyOf } : anyOf[0]];
  });
  const required = objects[0]?.required.filter((key) => objects.every((object) => object.required.includes(key)));
  return { ...objects[0], type: "object", properties: Object.fromEntries(properties), required: required ?? [] };
}

/** @type {(reference: unknown, root: unknown) => Schema | undefined} */
function follow(reference, root) {
  if (typeof reference !== "string" || reference[0] !== "#") return undefined;
  try {
    return asRecord(resolvePointer(/** @type {any} */ (root), decodeURIComponent(reference.slice(1))));
  } catch {
    return undefined;
  }
}

/** @type {(schema: unknown, root: unknown) => Schema[]} */
function branchesOf(schema, root) {
  let steps = 0;
  /** @type {(node: unknown, above: unknown[]) => Schema[]} */
  function expand(node, above) {
    if (++steps > MAX_STEPS || above.length > MAX_NESTING || above.includes(node)) return [{}];
    const { $ref, allOf, anyOf, oneOf, ...own } = asRecord(node);
    if ("const" in own) own.enum = [own.const];
    const below = (/** @type {unknown} */ child) => expand(child, [...above, node]);
    const parts = [follow($ref, root) ?? [], asList(allOf)].flat().map(below);
    parts.push(asList(anyOf).flatMap(below), asList(oneOf).flatMap(below), [withConditionals(own)]);
    return parts.reduce(
      (merged, part) => {
        if (!part.length || (steps += merged.length * part.length) > MAX_STEPS) return merged;
        return merged.flatMap((first) => part.map((second) => merge(first, second)));
      },
      [{}],
    );
  }
  const branches = expand(schema, []);
  return steps > MAX_STEPS ? [{}] : branches;
}

/**
 * Offers the properties that only some condition brings in, and leaves the condition to the server.
 * @type {(schema: Schema) => Schema}
 */
function withConditionals(schema) {
  const conditionals = [schema.then, schema.else, ...Object.values(asRecord(schema.dependentSchemas))];
  const offered = conditionals.flatMap((branch) => Object.entries(asRecord(asRecord(branch).properties)));
  const own = asRecord(schema.properties);
  return offered.length ? { ...schema, properties: { ...own, ...Object.fromEntries(offered), ...own } } : schema;
}

/** @type {(first: Schema, second: Schema) => Schema} */
function merge(first, second) {
  const shared = Object.keys(first).filter((keyword) => Object.hasOwn(second, keyword));
  const combined = shared.map((keyword) => [keyword, combine(keyword, first[keyword], second[keyword])]);
  return { ...first, ...second, ...Object.fromEntries(combined) };
}

/** @type {(keyword: string, first: any, second: any) => unknown} */
function combine(keyword, first, second) {
  if (/^min|Minimum/.test(keyword)) return first > second ? first : second;
  if (/^max|Maximum/.test(keyword)) return first < second ? first : second;
  if (keyword === "required") return [...asList(first), ...asList(second)];
  if (keyword === "items" && isRecord(first)) return { allOf: [first, second] };
  if (keyword === "type" || keyword === "enum") {
    const common = [first].flat().filter((item) => [second].flat().includes(item));
    return common.length ? common : first === "number" ? second : first;
  }
  if (keyword !== "properties") return second;
  const [left, right] = [asRecord(first), asRecord(second)];
  const shared = Object.keys(left).filter((key) => Object.hasOwn(right, key));
  return { ...left, ...right, ...Object.fromEntries(shared.map((key) => [key, { allOf: [left[key], right[key]] }])) };
}

/** @type {(branch: Schema) => Variant[]} */
function splitByType(branch) {
  const required = asList(branch.required).filter((key) => typeof key === "string");
  const base = { ...branch, properties: asRecord(branch.properties), required, type: undefined, enum: undefined };
  const types = [branch.type].flat().filter((type) => TYPES.includes(type));
  if (asList(branch.enum).length) {
    const labels = branch.enum.length === 1 ? [branch.title] : asList(branch.enumNames);
    return [{ ...base, enum: branch.enum, labels }];
  }
  const implied = Object.entries(TYPE_BY_KEYWORD).find(([keyword]) => keyword in branch)?.[1];
  return [...(types.length ? types : [implied]), ...(branch.nullable === true ? ["null"] : [])].map((type) =>
    type === "boolean" ? { ...base, type, enum: [true, false], labels: ["Yes", "No"] } : { ...base, type },
  );
}

/**
 * Joins the alternatives that one control can serve, so that nobody has to choose between "Text" and "Text".
 * @type {(variants: Variant[]) => Variant[]}
 */
function simplify(variants) {
  const takesText = variants.some(({ type }) => type === "string");
  /** @type {(variant: Variant) => unknown} */
  const controlOf = (variant) => {
    if (variant.enum) return takesText && variant.enum.every((item) => typeof item === "string") ? "string" : "enum";
    if (variant.type === "object") return JSON.stringify(Object.keys(variant.properties)) + tagOf(variant);
    return variant.type === "array" ? variant : variant.type?.replace("integer", "number");
  };
  const controls = variants.map(controlOf);
  return [...new Set(controls)].map((control) => {
    const group = variants.filter((_, index) => controls[index] === control);
    if (group.length === 1) return group[0];
    if (group[0].type === "object") return joinObjects(group);
    const choices = group.flatMap((variant) => variant.enum ?? []);
    const base = { properties: {}, required: [] };
    if (control !== "enum") return { ...base, type: /** @type {string} */ (control), either: group, examples: choices };
    return { ...base, enum: choices, labels: group.flatMap((each) => asList(each.enum).map((_, i) => each.labels[i])) };
  });
}

/**
 * The constant that tells one object of a union from the others.
 * @type {(variant: Variant) => string | undefined}
 */
export function tagOf(variant) {
  const constants = Object.values(variant.properties)
    .map(asRecord)
    .map((property) => property.const ?? (property.enum?.length === 1 ? property.enum[0] : undefined));
  return constants.find((constant) => typeof constant === "string");
}

/**
 * A tool's arguments, with those of every alternative. Which ones go together is for the server to say.
 * @param {unknown} inputSchema
 */
export function argumentsOf(inputSchema) {
  const objects = shapeOf(inputSchema, inputSchema).variants.filter(({ type }) => type === "object");
  const declared = { properties: asRecord(asRecord(inputSchema).properties), required: [] };
  return joinObjects(objects.length ? objects : [declared]);
}
