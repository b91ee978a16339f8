/** @import { LogEntry, Reader } from "./types.js" */

const TIME =
  /^\[?((?:\d{4}[-/]\d\d[-/]\d\d[T ]|\d\d?\/\d\d?\/\d{4},? |[A-Z][a-z]{2} [ \d]\d )?\d?\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z| [AP]M| UTC| ?[-+]\d\d:?\d\d)?)\]?:? +(?:[-|] )?/;
const SOURCE = /^\[[a-z][\w.-]{0,30}\] (?=\[\d)/;
const PICTOGRAPH = /^(\p{Extended_Pictographic})\uFE0F? +/u;
const LEVELS_OF_MARKS = new Map(Object.entries({ "❌": "ERROR", "⚠": "WARN" }));
const LEVELS = "TRACE|DEBUG|INFO|LOG|NOTICE|WARN|WARNING|ERROR|FATAL|CRITICAL";
const BRACKETED_LEVEL = new RegExp(String.raw`^\[(${LEVELS}) ?\]:? *`, "i");
const BARE_LEVEL = new RegExp(String.raw`^(${LEVELS})(?::| +(?:[-|] )?) *`);
const LATER_LEVEL = new RegExp(String.raw`^(?:\S{1,60} +){1,3}\[?(${LEVELS})\b`);

/**
 * Lines that start with a time or a level. Other lines, such as a stack trace, belong to the entry above.
 * @type {Reader}
 */
export function readLog(text) {
  /** @type {LogEntry[]} */
  const entries = [];
  let strays = 0;
  for (const line of text.trim().split("\n")) {
    const entry = readEntry(line);
    if (entry) entries.push(entry);
    else if (!entries.length) return null;
    else {
      entries[entries.length - 1].message += `\n${line}`;
      strays += Number(/^\S/.test(line));
    }
  }
  return entries.length > 1 && strays <= entries.length ? [{ kind: "log", entries }] : null;
}

/**
 * @param {string} line
 * @returns {LogEntry | null}
 */
function readEntry(line) {
  const [source] = SOURCE.exec(line) ?? [""];
  const [stamp = "", time] = TIME.exec(line.slice(source.length)) ?? [];
  const rest = time ? line.slice(source.length + stamp.length) : line;
  const [mark, pictograph] = (time && PICTOGRAPH.exec(rest)) || [];
  if (mark)
    return {
      time,
      ...(LEVELS_OF_MARKS.has(pictograph) && { level: LEVELS_OF_MARKS.get(pictograph) }),
      message: source + rest.slice(mark.length),
    };
  const [label = "", leading] = BRACKETED_LEVEL.exec(rest) ?? BARE_LEVEL.exec(rest) ?? [];
  const level = leading ?? (time && LATER_LEVEL.exec(rest)?.[1]);
  return time || level
    ? { ...(time && { time }), ...(level && { level }), message: (time ? source : "") + rest.slice(label.length) }
    : null;
}
