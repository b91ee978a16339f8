/** @import { Part, Reading, Value } from "./types.js" */
import { BODY_KEY, HEADER_KEY } from "./grids.js";
import { isRecord, isRows, isScalar, toText } from "./values.js";

const ERROR_TEXTS = [
  /^(?:Error|ERROR|[Ff]atal|FATAL)(?: [-\w]*\d+(?: \(\w+\))?)?[:!]\s*\S/,
  /^Error (?:(?!handling|logging|tracking|reporting|monitoring)\w+ing|while|during|occurred|in|from) [^\n]*(?::| - )/,
  /^(?:database|sql\w*|query|mcp|api|http|validation|connection|execution|internal|unexpected|syntax|tool) error\b(?: \[?-?\w*\d\]?)?:/i,
  /^(?:[\w.]*[a-z]Error|[\w.]*Exception): /,
  /^Traceback \(most recent call last\)/,
];
// Prose may open with these words too, so the rest of the text must read like a failure.
const FAILURE_OPENING =
  /^(?:Failed to |An (?:unexpected )?error occurred|(?:[Qq]uery|[Rr]equest|[Oo]peration|[Cc]ommand|[Ee]xecution) [Ff]ailed\b)/;
// These are more common still, so they also count only in a result that says little else.
const BRIEF_OPENING =
  /^(?:❌|(?:Could not|Couldn't|Cannot|Unable to|Invalid|Unknown (?:tool|command|\w+:)|(?:Access|Permission) denied)\b|(?:Unauthorized|Forbidden)(?! (?!to |access\b|request\b)\w))/;
const CLAUSE_END = /:|[.,;!?](?:\s|$)|\n| [-–—(]| (?:because|since|as|when|while|that|which|what|who|if|due to) /;
const MAIN_VERB = / (?:is|are|was|were|means|refers|describes|remains|tells|has been|have been) /;
const TROUBLE =
  /error|exception|fail|invalid|denied|refused|reject|missing|unavailable|unreachable|unknown|unable|cannot|n't|expired|exceed|limit|timed? ?out|permission|offline|locked|already|required|expected|\b(?:not?|try|retry|please|check|ensure|make sure|verify|use|must|down|status|code|server|[45]\d\d)\b/i;
const EMPTY_TEXTS = [
  /^(?:no|0) (?!error|issue|problem|conflict)(?:\S+ ){1,5}(?:found|returned|matched|available)\b/i,
  /^[([]?(?:(?:no|0) (?:results?|rows|matches|data|records|items|output)|empty(?: set| list| array| result)?|nil|null|none)[)\].]?$/i,
  /(?:^|\b(?:query|search|lookup|request|filter|command|I|we)\b.* |\b(?=\w+ (?:in )?0 ))(?:found|returned|resulted in) (?:0|no) (?!error|issue|problem|conflict)[a-z]+/i,
  /^[^.:]+ (?:does not exist|not found)\.?$/,
  /^there (?:are|were|is(?= (?:currently )?no (?:data|result|record|match|such|output|content))) (?:currently )?no (?!error|issue|problem|conflict)/i,
  /^(?:nothing (?:found|matched)|no (?!error|issue|problem|conflict|change)\w+s (?:in|for|match|exist|yet))\b/i,
  /^[^:]+:$/,
];
// What may stand before the words that nothing was found: a heading, other searches to try, a rule and a pictogram.
const PREFACE =
  /^(?:#{1,6} .*\n+)?(?:(?:Suggestions?:|Did you mean).*\n+)?(?:-{3,}\n+)?(?:(?!❌)\p{Extended_Pictographic}\uFE0F? +)?/u;
const ERROR_KEY =
  /^(?:success|ok|status|is_?error|error.*|message|msg|code|status_?code|details?|type|object|hint|reason|request_?id|timestamp)$/i;
// These three match a key in lower case, without its underscores and hyphens.
// Where a page lies in its list, and how the answer was made.
const PAGING_KEY =
  /^(?:page(?:size|number|index)?|(?:per|current|first|last|total)pages?|pagecount|limit|offset|skip|start(?:at|index)?|maxresults|.*(?:cursor|pagetoken)|has(?:more|next|prev).*|more|islast.*|truncated|incomplete.*|took|(?:elapsed|execution|query)(?:time)?(?:ms|seconds)?|durationms|requestid|q|query|search(?:term|query)?)$/;
const COUNT_KEY =
  /^(?:.*count|total(?:size|results|items|rows|records|hits|matches|found)?|size|length|n|num.*|.*rows.*|found|returned|matched)$/;
// What a query ran on. Beside anything but its rows, these may be the answer itself.
const ECHO_KEY =
  /^(?:sql|statement|source.*|database|schema|table|duration.*|elapsed.*|execution.*|column.*|meta.*|statistics)$/;
const LIST_KEY = /^(?:items|hits|matches|entries|documents|edges|nodes|tables)$/i;
const ENVELOPE_KEY = /^(?:meta(?:data)?|_meta|response_?metadata|pag(?:e|ing|ination)|page_?info)$/i;
// That there are none of these is good news, and no empty result.
const FINDINGS_KEY = /^(?:errors|warnings|problems|violations|conflicts|failures|reasons)$/i;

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
  const isArticle = /^\s*# .*\n[^]*^## /m.test(opening.slice(0, 5000)) && opening.trimStart()[0] === "#";
  const opensAsError =
    ERROR_TEXTS.some((pattern) => pattern.test(start)) || (FAILURE_OPENING.test(start) && readsAsFailure(start));
  if (opensAsError && !isArticle && !values.some(isRows)) return "error";
  if (parts.length === 1 && values.some(reportsError)) return "error";
  const isRemark = (/** @type {string} */ text) => text.length <= 200 && !text.includes("\n");
  const remarks = texts.map((text) => text.replace(PREFACE, ""));
  if (!remarks.every(isRemark) || !values.every(holdsNothing)) return "ok";
  const countsSomething = (/** @type {string} */ text) => /\b[1-9]\d* (?!ms|(?:milli)?sec)[a-z]{3}/.test(text);
  if (remarks.every((text) => saysNothing(text) || (values.length && !countsSomething(text)))) return "empty";
  return parts.length === 1 && BRIEF_OPENING.test(opening) && readsAsFailure(start) ? "error" : "ok";
}

/**
 * Whether a text that opens like a failure goes on like one. Its first clause is no statement about something, as in
 * "Failed to Thrive is a film", and what follows is a cause or advice.
 * @param {string} text
 */
function readsAsFailure(text) {
  const { 0: end = "", index = text.length } = CLAUSE_END.exec(text) ?? {};
  const [clause, rest] = [text.slice(0, index), text.slice(index + end.length).trim()];
  if (MAIN_VERB.test(clause)) return false;
  const isOneSentence = !/[.!?]\s+\S/.test(rest);
  const givesCause = end === ":" || (isOneSentence && /^ [^(]/.test(end));
  return !rest || givesCause || TROUBLE.test(rest) || rest.split(" ").length < 4;
}

/** @param {string} remark */
function saysNothing(remark) {
  const text = remark.replace(/^Query (?:executed|completed|ran)(?: successfully)?[.,] /i, "");
  // "Found 0 tables and 3 views" has found something, and so may any second sentence that is not advice.
  const goesOn =
    /(?:,|\band) [1-9]|\bbut (?!found|returned|no)|\. (?!Try|Please|Check|Use|Make sure|You can|To \w[^.]*, (?:use|call|run) |Returning 0)/.test(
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
  const hasData = Object.entries(value).some(([key, member]) => !ERROR_KEY.test(key) && isRows(member));
  if (!hasData && (success === false || ok === false) && (hasCause || message)) return true;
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
  const hasNoRows = entries.some(
    ([key, member]) => (BODY_KEY.test(key) || LIST_KEY.test(key)) && !isScalar(member) && holdsNothing(member),
  );
  const found = entries.filter(
    ([key, member]) => !isFormality(key, member) && !(hasNoRows && describesQuery(key, member)),
  );
  return (
    (found.length > 0 || !entries.length) && found.every(([, member]) => !isScalar(member) && holdsNothing(member))
  );
}

/** @param {string} key */
const bare = (key) => key.toLowerCase().replace(/[-_]/g, "");

/**
 * Whether a member says nothing that a person asked for. A `false` or a 0 does, unless it is about paging.
 * @param {string} key
 * @param {Value} value
 * @returns {boolean}
 */
function isFormality(key, value) {
  if (FINDINGS_KEY.test(key)) return holdsNothing(value);
  if (isRecord(value)) return ENVELOPE_KEY.test(key) && Object.entries(value).every((entry) => isFormality(...entry));
  if (Array.isArray(value)) return false;
  if (/^(?:success|ok|status)$/.test(key)) return /^(?:true|ok|success)$/i.test(toText(value));
  if (value === null || value === "" || PAGING_KEY.test(bare(key))) return true;
  if (value === false) return /^(?:is_?)?error$/i.test(key);
  return value === 0 ? COUNT_KEY.test(bare(key)) : key === "message" && saysNothing(toText(value));
}

/**
 * Whether a member beside an empty list of rows only says what was asked, or which columns the rows would have had.
 * @param {string} key
 * @param {Value} value
 */
function describesQuery(key, value) {
  if (isRecord(value) && /^meta/i.test(key)) return !["title", "name", "description"].some((name) => name in value);
  return HEADER_KEY.test(key) || ECHO_KEY.test(bare(key));
}
