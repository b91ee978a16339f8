/** @import { Render, Source } from "../../runtime/component.js" */
/** @import { LogEntry, Value } from "../../runtime/readers/types.js" */
import { coversParts, Misfit, titled } from "../../runtime/component.js";
import { fill, h } from "../../runtime/dom.js";
import { counted, searchable } from "../../runtime/format.js";
import { entriesOf, isRecord, toText } from "../../runtime/readers/values.js";
import { toneOf } from "../../runtime/ui/badge.js";
import { drawInSteps } from "../../runtime/ui/more.js";
import "./style.css";

const ENTRIES_PER_STEP = 200;
const MAX_ENTRIES_UNSEARCHED = 8;

export const coverage = { ...coversParts("log"), replacesFallback: true };

/** @type {Render} */
export function render(node, scope) {
  const entries = entriesIn(scope);
  const levels = [...new Set(entries.flatMap(({ level }) => level || []))];
  const search = h("input", { type: "search", placeholder: "Search", "aria-label": "Search the log" });
  const options = ["All levels", ...levels].map((name) => h("option", {}, name));
  const select = h("select", { "aria-label": "Level" }, options);
  const count = h("span", { class: "muted", "aria-live": "polite" });
  const output = h("div", { class: "stack tight" });

  function draw() {
    const wanted = searchable(search.value);
    const matching = entries.filter(
      ({ time = "", level, message }) =>
        (!select.selectedIndex || level === levels[select.selectedIndex - 1]) &&
        (!wanted || searchable(`${time} ${message}`).includes(wanted)),
    );
    const list = h("ol", { class: "block log", tabindex: 0, "aria-label": "Log" });
    const more = drawInSteps(list, matching, ENTRIES_PER_STEP, ({ time, level, message }) =>
      h(
        "li",
        {},
        time && h("span", { class: "muted" }, time),
        level && h("b", { class: toneOf(level) }, level),
        h("span", { class: "prose" }, message),
      ),
    );
    count.textContent = counted(matching.length, "line");
    fill(output, matching.length > 0 && list, more);
  }

  draw();
  const toolbar = h("div", { class: "row", oninput: draw }, search, levels.length > 1 && select, count);
  return titled(node, scope, entries.length > MAX_ENTRIES_UNSEARCHED && toolbar, output);
}

/** @type {(source: Source) => LogEntry[]} */
export function entriesIn({ parts, data }) {
  const entries = parts.flatMap((part) => (part.kind === "log" ? part.entries : []));
  if (entries.length) return entries;
  const lines = typeof data === "string" ? data.trimEnd().split(/\r?\n/) : data;
  if (!Array.isArray(lines)) throw new Misfit("It is not a log.");
  return lines.map(toEntry);
}

/** @type {(line: Value) => LogEntry} */
function toEntry(line) {
  if (!isRecord(line)) return { message: toText(line) };
  const others = entriesOf(line);
  /** @param {RegExp} name */
  const take = (name) => {
    const index = others.findIndex(([key]) => name.test(key));
    return index < 0 ? "" : toText(others.splice(index, 1)[0][1]);
  };
  const [time, level, message] = [/^@?(?:time|ts|date)/i, /^(?:level|severity)/i, /^(?:message|msg|text)$/i].map(take);
  return { time, level, message: [message, ...others.map(([key, value]) => `${key}=${toText(value)}`)].join(" ") };
}
