/** @import { Part, Reading, Value } from "./types.js" */
import { isRecord, isRows, isScalar, toText } from "./values.js";

const ERROR_TEXTS = [
  /^(?:Error|ERROR|[Ff]atal|FATAL)(?: [-\w]*\d+(?: \(\w+\))?)?[:!]\s*\S/,
  /^Error (?:(?!handling|logging|tracking|reporting|monitoring)\w+ing|while|during|occurred|in|from) [^\n]*(?::| - )/,
  /^(?:database|sql\w*|query|mcp|api|http|validation|connection|execution|internal|unexpected|syntax|tool) error\b(?: \[?-?\w*\d\]?)?:/i,
  /^(?:[\w.]*[a-z]Error|[\w.]*Exception): /,
  /^(?:Failed to |An (?:unexpected )?error occurred|Traceback \(most recent call last\))/,
  /^(?:query|request|operation|command|execution) failed\b/i,
];
// A document may open with these words too, so they count only in a result that says little else.
const BRIEF_ERROR =
  /^(?:❌|(?:Could not|Couldn't|Cannot|Unable to|Invalid|Unknown (?:tool|command|\w+:)|(?:Access|Permission) denied|Unauthorized|Forbidden)\b)/;
const EMPTY_TEXTS = [
  /^(?:no|0) (?!error|issue|problem|conflict)(?:\S+ ){1,5}(?:found|returned|matched|available)\b/i,
  /^[([]?(?:(?:no|0) (?:results?|rows|matches|data|records|items|output)|empty(?: set| list| array| result)?|nil|null|none)[)\].]?$/i,
  /\b(?:found|returned|resulted in) (?:0|no) (?!error|issue|problem|conflict)[a-z]+/i,
  /^[^.:]+ (?:does not exist|not found)\.?$/,
  /^there (?:are|is|were) (?:currently )?no (?!error|issue|problem|conflict)/i,
  /^(?:nothing (?:found|matched)|no (?!error|issue|problem|conflict|change)\w+s (?:in|for|match|exist|yet))\b/i,
  /^[^:]+:$/,
];
const ERROR_KEY =
  /^(?:success|ok|status|is_?error|error.*|message|msg|code|status_?code|details?|type|object|hint|reason|request_?id|timestamp)$/i;
// What an answer says about its query, as opposed to what it found.
const BOOKKEEPING_KEY =
  /^(?:query|sql|columns?.*|fields|meta.*|page.*|per_?page|limit|offset|.*cursor|source.*|database|schema|took|elapsed.*|duration.*|execution.*)$/i;

/**
 * Some servers report failure without `isError`, and emptiness in words. Only the plain cases are taken as such.
 * @param {Part[]} parts
 * @param {string} opening The result's first text.
 * @returns {Reading["status"]}
 */
export function judgeStatus(parts, opening) {
  const values = parts.flatMap((part) => (part.kind === "data" ? [part.value] : []));
  const texts = parts.flatMap((part) => (part.kind === "text" || part.kind === "markdown" ? part.text : []));
  if (values.length + texts.length < parts.length) return "ok";
  const start = opening
    .trimStart()
    .slice(0, 300)
    .replace(/^(?:❌|#{1,6}) ?/, "");
  if (!values.some(isRows) && ERROR_TEXTS.some((pattern) => pattern.test(start))) return "error";
  if (parts.length === 1 && values.some(reportsError)) return "error";
  const isRemark = (/** @type {string} */ text) => text.length <= 200 && !text.includes("\n");
  const remarks = texts.map((text) => text.replace(/^#{1,6} .*\n+/, ""));
  if (!remarks.every(isRemark) || !values.every(holdsNothing)) return "ok";
  if (values.length || remarks.every(saysNothing)) return "empty";
  return parts.length === 1 && BRIEF_ERROR.test(opening) ? "error" : "ok";
}

/** @param {string} remark */
function saysNothing(remark) {
  const text = remark.replace(/^Query (?:executed|completed|ran)(?: successfully)?[.,] /i, "");
  // "Found 0 tables and 3 views" has found something, and so may any second sentence that is not advice.
  const goesOn =
    /(?:,|\band|\bbut) [1-9]|\. (?!Try|Please|Check|Use|Make sure|You can|To \w[^.]*, (?:use|call|run) |Returning 0)/.test(
      text,
    );
  return text.length <= 200 && !goesOn && EMPTY_TEXTS.some((pattern) => pattern.test(text));
}

/**
 * Whether this is an envelope that reports its own failure, and not a record about something that failed.
 * @param {Value} value
 */
function reportsError(value) {
  if (!isRecord(value)) return false;
  const { error, errors, message, success, ok, status } = value;
  const hasCause = Boolean(error) || (Array.isArray(errors) && errors.length > 0);
  if ((success === false || ok === false) && (hasCause || message)) return true;
  const isBare = Object.keys(value).every((key) => ERROR_KEY.test(key) || value[key] === null);
  return (
    isBare &&
    ((hasCause && typeof error !== "number") ||
      ([status, value.object, value.type].some(namesFailure) && Boolean(message)))
  );
}

/** @param {Value} status */
const namesFailure = (status) =>
  typeof status === "string" && /^(?!no_)(?:[a-z]{1,30}_){0,3}(?:error|not_found)$/i.test(status);

/**
 * Whether this is an empty list, or an envelope around nothing else.
 * @param {Value} value
 * @returns {boolean}
 */
function holdsNothing(value) {
  if (!isRecord(value)) return Array.isArray(value) ? !value.length : value === null;
  const entries = Object.entries(value);
  const found = entries.filter(([key, member]) => !BOOKKEEPING_KEY.test(key) && !isFormality(key, member));
  return (
    (found.length > 0 || !entries.length) && found.every(([, member]) => !isScalar(member) && holdsNothing(member))
  );
}

/**
 * @param {string} key
 * @param {Value} value
 */
function isFormality(key, value) {
  if (/^(?:errors|warnings)$/.test(key)) return holdsNothing(value);
  if (!isScalar(value)) return false;
  if (/^(?:success|ok|status)$/.test(key)) return /^(?:true|ok|success)$/i.test(toText(value));
  return !value || (key === "message" && saysNothing(toText(value)));
}
