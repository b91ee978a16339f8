/** @import { Entry, Value } from "./types.js" */
import { construct } from "./constructors.js";
import { checkDepth, closingQuote, exactNumber, keepSpelling, toRecord } from "./values.js";

const TOKEN =
  /\s*([bu]?["']|[-+]?\d+(?:\.\d*)?(?:[eE][-+]?\d+)?n?|(?:new )?-?[A-Za-z_$][\w$.]*|<[^<>\n]{1,200}>|\S|$)/y;
const ESCAPE = /\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-f]|10)[\da-f]{4}|[^])/g;
/** @type {Record<string, string>} */
const ESCAPED = { n: "\n", r: "\r", t: "\t", b: "\b", f: "\f", "\\": "\\", "/": "/", '"': '"', "'": "'" };
/** @type {Record<string, string>} */
const CLOSER = { "[": "]", "{": "}", "(": ")" };
const NOT_A_LITERAL = Symbol();

/**
 * Reads one value as JSON, Python's repr, Node's console or the Mongo shell writes it. Nothing is evaluated.
 * @param {string} text
 * @param {number} start
 * @returns {{value?: Value, end: number}} With no value, `end` is how far the text made sense.
 */
export function parseLiteral(text, start) {
  let end = start;
  let openCalls = 0;

  function peek() {
    TOKEN.lastIndex = end;
    return /** @type {RegExpExecArray} */ (TOKEN.exec(text))[1];
  }

  function take() {
    const token = peek();
    end = TOKEN.lastIndex;
    return token;
  }

  /** @param {string} token */
  function accept(token) {
    return peek() === token && Boolean(take());
  }

  /**
   * @param {number} depth
   * @returns {Value}
   */
  function readValue(depth) {
    const token = take();
    const from = end - token.length;
    if (/^[bu]?["']$/.test(token)) return readString(token);
    if (/^[-+]?\d/.test(token)) return /^-?0\d/.test(token) ? token : exactNumber(token.replace("n", ""));
    if (/^[[{(]$/.test(token)) return readCollection(token, depth);
    if (/^<./.test(token)) return token;
    if (!/^-?[\w$]/.test(token)) throw NOT_A_LITERAL;
    if (accept("(")) {
      openCalls++;
      const { items, entries } = readMembers("(", depth);
      openCalls--;
      return construct(token, items, entries) ?? text.slice(from, end);
    }
    if (/^(?:None|null|undefined)$/.test(token)) return null;
    if (/^(?:[Tt]rue|[Ff]alse)$/.test(token)) return /^t/i.test(token);
    // Elsewhere, a bare word means that this is prose in brackets.
    if (openCalls || peek() === ":" || /^-?(?:nan|NaN|NaT|inf|Infinity)$/.test(token)) return token;
    throw NOT_A_LITERAL;
  }

  /** @param {string} opening */
  function readString(opening) {
    const from = end;
    const close = closingQuote(text, end - 1);
    end = close < 0 ? text.length : close + 1;
    const source = text.slice(from, close);
    if (close < 0 || source.includes("\n")) throw NOT_A_LITERAL;
    if (!source.includes("\\")) return source;
    if (opening[0] === "b") return text.slice(from - 2, end);
    return source.replace(ESCAPE, (whole, code) =>
      code[1] ? String.fromCodePoint(parseInt(code.slice(1), 16)) : (ESCAPED[code] ?? whole),
    );
  }

  /**
   * @param {string} opener
   * @param {number} depth
   */
  function readCollection(opener, depth) {
    const { items, entries } = readMembers(opener, depth);
    if (entries.length && (items.length || opener !== "{")) throw NOT_A_LITERAL;
    return opener === "{" && !items.length ? toRecord(entries) : items;
  }

  /**
   * @param {string} opener
   * @param {number} depth
   */
  function readMembers(opener, depth) {
    checkDepth(depth);
    /** @type {{items: Value[], entries: Entry[]}} */
    const members = { items: [], entries: [] };
    while (!accept(CLOSER[opener])) {
      const from = end;
      const first = readValue(depth + 1);
      // A key that is not text, such as a tuple, is named by its source.
      const key = typeof first === "string" ? first : text.slice(from, end).trim();
      if (accept(opener === "(" ? "=" : ":")) {
        const start = end;
        const value = readValue(depth + 1);
        members.entries.push([key, value, typeof value === "number" ? text.slice(start, end).trim() : undefined]);
      } else keepSpelling(members.items, members.items.push(first) - 1, key);
      if (!accept(",") && peek() !== CLOSER[opener]) throw NOT_A_LITERAL;
    }
    return members;
  }

  try {
    return { value: readValue(0), end };
  } catch (error) {
    if (error === NOT_A_LITERAL) return { end };
    throw error;
  }
}
