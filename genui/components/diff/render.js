/** @import { Render } from "../../runtime/component.js" */
import { coversParts, Misfit, textOf, titled } from "../../runtime/component.js";
import { h } from "../../runtime/dom.js";
import { leaveOut, MORE_DETAILS } from "../../runtime/ui/compact.js";
import { drawInSteps } from "../../runtime/ui/more.js";
import { textBlock } from "../../runtime/ui/text.js";
import "./style.css";

/** @typedef {{kind: "ins" | "del" | "same" | "hunk" | "meta", text: string, before?: number, after?: number}} Line */
/** @typedef {{name: string, lines: Line[]}} File */

const LINES_PER_STEP = 300;
const FILES_PER_STEP = 20;
const LINES_IN_CARD = 14;
const FILES_IN_CARD = 8;
const MAX_FILES_WITH_LINES = 2;

export const coverage = { ...coversParts("diff"), replacesFallback: true };

/** @type {Render} */
export function render(node, scope) {
  const text = textOf(scope, "diff");
  if (!/^(?:@@|diff |[-+])/m.test(text)) throw new Misfit("It is not a diff.");
  const files = h("div", { class: "stack tight" });
  const parsed = parseDiff(text);
  // The lines of one file would crowd out the names of the others.
  const listsNames = scope.isCard && parsed.length > MAX_FILES_WITH_LINES;
  const isFirstShort = parsed.length <= FILES_IN_CARD / 2 && parsed[0]?.lines.length <= LINES_IN_CARD / 2;
  /** @type {(file: File, index: number) => HTMLElement} */
  const draw = (file, index) =>
    listsNames && file.name && (index > 0 || !isFirstShort)
      ? h("div", { class: "row diff-file" }, headingOf(file))
      : drawFile(file, scope.isCard);
  const more = drawInSteps(files, parsed, FILES_PER_STEP, draw, { rows: FILES_IN_CARD, noun: "file" });
  if (listsNames) leaveOut(files, MORE_DETAILS);
  return titled(node, scope, files, more);
}

/** @param {string} text */
function parseDiff(text) {
  /** @type {File[]} */
  const files = [{ name: "", lines: [] }];
  let [file] = files;
  // Within a hunk's stated length, "--- x" is a removed line and not the start of a file.
  let [before, after, beforeEnd, afterEnd] = [0, 0, 0, 0];
  let isNumbered = false;
  let hasChanges = !/^@@/m.test(text);
  const lines = text.trimEnd().split(/\r?\n/);
  lines.forEach((line, index) => {
    const isInHunk = (before < beforeEnd || after < afterEnd) && /^(?:[-+ ]|$)/.test(line);
    const opener = /^(?:diff (?:.* b\/|)|Index: )(.*)/.exec(line.slice(0, 1000));
    const isOldName = line.startsWith("--- ") && lines[index + 1]?.startsWith("+++ ");
    const isNewName = line.startsWith("+++ ") && lines[index - 1]?.startsWith("--- ");
    if (!isInHunk && (opener || isOldName || isNewName)) {
      if (opener || (isOldName && (hasChanges || !file.name))) files.push((file = { name: "", lines: [] }));
      const name =
        opener?.[1] ??
        line
          .slice(4)
          .split("\t")[0]
          .replace(/^[ab]\//, "");
      if (name !== "/dev/null" || !file.name) file.name = name;
      hasChanges = isNewName;
    } else if (line.startsWith("@@")) {
      const range = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))?/.exec(line);
      const [, from = 0, removed = 1, to = 0, added = 1] = range ?? [];
      [before, after, isNumbered, hasChanges] = [Number(from), Number(to), Boolean(range), true];
      [beforeEnd, afterEnd] = range ? [before + Number(removed), after + Number(added)] : [0, 0];
      file.lines.push({ kind: "hunk", text: line });
    } else if (isInHunk || (hasChanges && /^[-+ ]/.test(line))) {
      const kind = line[0] === "+" ? "ins" : line[0] === "-" ? "del" : "same";
      const numbers = isNumbered && { before: kind === "ins" ? 0 : before++, after: kind === "del" ? 0 : after++ };
      file.lines.push({ kind, text: line.slice(1), ...numbers });
    } else if (!/^(?:index [\da-f]+\.\.|={8,}$)/.test(line)) file.lines.push({ kind: "meta", text: line });
  });
  return files.filter(({ name, lines }) => name || lines.length);
}

/** @param {File} file */
function headingOf({ name, lines }) {
  /** @param {string} wanted */
  const count = (wanted) => lines.filter(({ kind }) => kind === wanted).length;
  return [
    h("code", { class: "grow" }, name || "Changes"),
    h("code", { class: "success" }, `+${count("ins")}`),
    h("code", { class: "danger" }, `−${count("del")}`),
  ];
}

/** @type {(file: File, isCard: boolean) => HTMLElement} */
function drawFile(file, isCard) {
  const { name, lines } = file;
  if (!name && lines.every(({ kind }) => kind === "meta")) return textBlock(lines.map(({ text }) => text).join("\n"));
  const body = h("div", { class: "diff-lines" });
  /** @param {Line} line */
  const draw = ({ kind, text, before, after }) =>
    h(
      "div",
      { class: `diff-${kind}` },
      [before, after].map((number) => h("span", { "aria-hidden": true }, number || "")),
      h(kind === "ins" || kind === "del" ? kind : "code", {}, text),
    );
  const more = drawInSteps(body, lines, LINES_PER_STEP, draw, { rows: LINES_IN_CARD, noun: "line" });
  if (isCard) return h("div", { class: "box diff" }, h("div", { class: "row diff-name" }, headingOf(file)), body);
  return h(
    "details",
    { class: "box fold diff", open: true },
    h("summary", { class: "diff-name" }, headingOf(file)),
    body,
    more,
  );
}
