/** @import { Fields, Value } from "./types.js" */
import { exactNumber, isRecord, toNumber } from "./values.js";

/**
 * The plain value of one in MongoDB's Extended JSON, such as `{"$oid": "..."}`, if the record is one.
 * @param {Fields} record
 * @returns {Value | undefined}
 */
export function fromExtendedJson(record) {
  const [tag, other] = Object.keys(record);
  if (tag?.[0] !== "$" || other !== undefined) return undefined;
  const value = record[tag];
  if (tag === "$date") {
    const time = isRecord(value) ? value.$numberLong : value;
    const date = new Date(toNumber(time) ?? NaN);
    if (!Number.isNaN(date.getTime())) return date.toISOString();
  }
  if (typeof value !== "string") return undefined;
  if (/^\$number(?:Int|Long|Double)$/.test(tag)) return toNumber(value) === null ? value : exactNumber(value);
  return /^\$(?:oid|uuid|date|numberDecimal|symbol)$/.test(tag) ? value : undefined;
}
