/** @import { Render, Source } from "../../runtime/component.js" */
/** @import { LogEntry, Value } from "../../runtime/readers/types.js" */
import { coversParts, Misfit, titled } from "../../runtime/component.js";
import { fill, h } from "../../runtime/dom.js";
import { toneOf } from "../../runtime/fields/states.js";
import { counted, searchable } from "../../runtime/format.js";
import { entriesOf, isRecord, toText } from "../../runtime/readers/values.js";
import { countRows, firstFew, troubleIn } from "../../runtime/ui/compact.js";
import { drawInSteps } from "../../runtime/ui/more.js";
import "./style.css";

const ENTRIES_PER_STEP = 200;
const ENTRIES_IN_CARD = 8;
const ERRORS_IN_CARD = 3;
const MAX_ENTRIES_UNSEARCHED = 8;

export const coverage = { ...coversParts("log"), replacesFallback: true };

/** @type {Render} */
export function render(node, scope) {
  const entries = entriesIn(scope);
  if (scope.isCard) {
    const trouble =
      entries.length > ENTRIES_IN_CARD + 1 &&
      troubleIn(entries.map(({ level = "" }) => ({ text: level, tone: toneOf(level) })));
    return titled(node, scope, trouble, drawGlance(entries));
  }
  const { memory } = scope;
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
    count.textContent = counted(matching.length, "line");
    fill(output, matching.length > 0 && drawEntries(matching));
  }

  function oninput() {
    memory.set("search", search.value || undefined);
    memory.set("level", levels[select.selectedIndex - 1]);
    draw();
  }

  search.value = memory.get("search") ?? "";
  select.selectedIndex = levels.indexOf(memory.get("level")) + 1;
  draw();
  const toolbar = h("div", { class: "row", oninput }, search, levels.length > 1 && select, count);
  return titled(node, scope, entries.length > MAX_ENTRIES_UNSEARCHED && toolbar, output);
}

/** @param {LogEntry[]} entries */
function drawEntries(entries) {
  const list = createList();
  return [list, drawInSteps(list, entries, ENTRIES_PER_STEP, drawEntry)];
}

/**
 * The first lines, and then the first errors that come later, with a mark where lines are skipped.
 * @param {LogEntry[]} entries
 */
function drawGlance(entries) {
  const first = firstFew([...entries.keys()], ENTRIES_IN_CARD);
  const errors = [...entries.keys()]
    .filter((index) => toneOf(entries[index].level ?? "") === "danger")
    .slice(0, ERRORS_IN_CARD);
  const later = errors.filter((index) => index >= first.length);
  const shown = [...new Set([...first.slice(0, first.length - later.length), ...errors])].sort((a, b) => a - b);
  const lines = shown.flatMap((index, position) => [
    position > 0 &&
      index > shown[position - 1] + 1 &&
      h("li", { class: "muted", "aria-label": "Lines are skipped" }, "⋯"),
    drawEntry(entries[index]),
  ]);
  return countRows(fill(createList(), lines), entries.length, "line");
}

const createList = () => h("ol", { class: "block log", tabindex: 0, "aria-label": "Log" });

/** @param {LogEntry} entry */
const drawEntry = ({ time, level, message }) =>
  h(
    "li",
    { "data-row": true },
    time && h("span", { class: "muted" }, time),
    level && h("b", { class: toneOf(level) }, level),
    h("span", { class: "prose" }, message),
  );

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
