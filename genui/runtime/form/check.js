// Says what is wrong with one value. A doubtful value passes, since the server validates it anyway.
import { isRecord, toJson } from "../readers/values.js";
import { asRecord, tagOf } from "./schema.js";

/** @import {Variant} from "./schema.js" */

/** @type {Map<unknown, {example: string, pattern: RegExp}>} */
export const FORMATS = new Map(
  Object.entries({
    date: { example: "2030-01-31", pattern: /^\d{4}-\d\d-\d\d$/ },
    "date-time": { example: "2030-01-31T09:30:00Z", pattern: /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d/i },
    time: { example: "09:30:00", pattern: /^\d\d:\d\d/ },
    duration: { example: "PT30M", pattern: /^-?P\w/ },
    email: { example: "name@example.com", pattern: /.@./ },
    uri: { example: "https://example.com", pattern: /^[a-z][a-z\d+.-]*:/i },
    uuid: { example: "123e4567-e89b-42d3-a456-426614174000", pattern: /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i },
    ipv4: { example: "192.0.2.1", pattern: /^\d{1,3}(\.\d{1,3}){3}$/ },
  }),
);

/** @type {(first: any, second: any) => boolean} */
export const isSame = (first, second) =>
  first === second || (typeof first === "object" && typeof second === "object" && toJson(first) === toJson(second));

/**
 * Whether this variant's control can show the value, within its bounds or not.
 * @type {(variant: Variant, value: unknown) => boolean}
 */
export function canHold(variant, value) {
  if (variant.enum) return variant.enum.some((choice) => isSame(choice, value));
  const type = value === null ? "null" : Array.isArray(value) ? "array" : (typeof value).replace("bigint", "number");
  return !variant.type || variant.type.replace("integer", "number") === type;
}

/**
 * The index of the variant that suits the value best, or -1.
 * @type {(variants: Variant[], value: unknown) => number}
 */
export function bestVariant(variants, value) {
  const record = asRecord(value);
  const scores = variants.map((variant) => {
    if (!canHold(variant, value)) return -Infinity;
    if (!isRecord(value)) return 0;
    const tag = tagOf(variant);
    const known = Object.keys(record).filter((key) => Object.hasOwn(variant.properties, key));
    const missing = variant.required.filter((key) => !Object.hasOwn(record, key));
    return (tag && Object.values(record).includes(tag) ? 100 : 0) + known.length - missing.length;
  });
  const best = Math.max(...scores);
  return best === -Infinity ? -1 : scores.indexOf(best);
}

/**
 * Checks the value itself. What it contains is checked by the fields for those parts.
 * @type {(variant: Variant, value: any) => string | undefined}
 */
export function problemWith(variant, value) {
  if (!canHold(variant, value)) return "This is not one of the allowed values.";
  if (Array.isArray(variant.either)) {
    const problems = variant.either.map((each) => problemWith({ ...each, either: null }, value));
    return problems.every(Boolean) ? problems.at(-1) : undefined;
  }
  if (typeof value === "number") return numberProblem(variant, value);
  if (typeof value === "string") return textProblem(variant, value);
  if (isRecord(value)) return sizeProblem(variant, "Properties", Object.keys(value).length, "field");
  if (!Array.isArray(value)) return undefined;
  if (variant.uniqueItems && new Set(value.map((item) => toJson(item))).size < value.length) return "Remove repeats.";
  return sizeProblem(variant, "Items", value.length, "item");
}

/** @type {(variant: Variant, value: number) => string | undefined} */
function numberProblem(variant, value) {
  /** @type {(keyword: string) => number} */
  const bound = (keyword) => (typeof variant[keyword] === "number" ? variant[keyword] : NaN);
  const [least, most, step] = ["minimum", "maximum", "multipleOf"].map(bound);
  // In draft 4 these two are flags on the ordinary bounds.
  const above = variant.exclusiveMinimum === true ? least : bound("exclusiveMinimum");
  const below = variant.exclusiveMaximum === true ? most : bound("exclusiveMaximum");
  if (variant.type === "integer" && !Number.isInteger(value)) return "Enter a whole number.";
  if (value <= above) return `Enter more than ${above}.`;
  if (value >= below) return `Enter less than ${below}.`;
  if (value < least) return `Enter ${least} or more.`;
  if (value > most) return `Enter ${most} or less.`;
  if (Math.abs(value / step - Math.round(value / step)) > 1e-6) return `Enter a multiple of ${step}.`;
  return undefined;
}

/** @type {(variant: Variant, text: string) => string | undefined} */
function textProblem(variant, text) {
  const format = FORMATS.get(variant.format);
  if (format && !format.pattern.test(text)) return `Enter a value like ${format.example}.`;
  if (!matches(variant.pattern, text)) return `Match the pattern ${variant.pattern}`;
  return sizeProblem(variant, "Length", [...text].length, "character");
}

/** @type {(variant: Variant, keyword: string, size: number, noun: string) => string | undefined} */
function sizeProblem(variant, keyword, size, noun) {
  const [least, most] = [variant["min" + keyword], variant["max" + keyword]];
  const count = (/** @type {number} */ limit) => `${limit} ${noun}${limit === 1 ? "" : "s"}`;
  if (typeof least === "number" && size < least) return `Enter at least ${count(least)}.`;
  return typeof most === "number" && size > most ? `Enter at most ${count(most)}.` : undefined;
}

/**
 * A pattern in another language's dialect passes everything.
 * @type {(pattern: unknown, text: string) => boolean}
 */
export function matches(pattern, text) {
  if (typeof pattern !== "string" || /\\[AZz]|\[:\w+:\]/.test(pattern)) return true;
  try {
    return new RegExp(pattern, /\\p\{|\\u\{|[^ -~]/i.test(pattern) ? "u" : "").test(text);
  } catch {
    return true;
  }
}

/**
 * Whether the value holds a number that a JavaScript host may have rounded on its way in, or would on its way out.
 * @type {(value: unknown) => boolean}
 */
export function isInexact(value) {
  const pending = [value];
  for (const item of pending) {
    const size = typeof item === "number" ? Math.abs(item) : 0;
    // From 1e21 up, a number is written with an exponent and is no id.
    if (typeof item === "bigint" || size === Infinity || (size > Number.MAX_SAFE_INTEGER && size < 1e21)) return true;
    if (item && typeof item === "object") for (const part of Object.values(item)) pending.push(part);
  }
  return false;
}
