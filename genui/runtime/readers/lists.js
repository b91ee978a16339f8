// Lists that are written for people to read, in Markdown or in blocks of text. They become rows, and the sentences
// around them stay text.

/** @import { Item, Line } from "./item.js" */
/** @import { Piece } from "./types.js" */
import { typedRows } from "./cells.js";
import { messageIn, readHeadline } from "./headline.js";
import { isGap, labelsIn, OF_A_THING, readItem, sourceOf, tally } from "./item.js";
import { dataPart, isCaption } from "./lines.js";

const MARKERS = ["#", "##", "###", "####", "#######", "1", "*", "-", "+"];
const MAX_LABELS = 60;
const MAX_PIECES = 7;

/**
 * Tries each kind of line that may open an item: a message's, one with a marker, one with a certain label, and a
 * plain title above facts.
 * @param {Line[]} lines
 * @returns {Piece[] | null}
 */
export function readList(lines) {
  const labels = labelsIn(lines);
  const firstLabels = lines.map(({ facts: [fact] }, at) => {
    const followsGap = !at || isGap(lines[at - 1]) || isCaption(lines[at - 1].source);
    return followsGap && fact?.[1] ? fact[0] : "";
  });
  const [opener] = [...tally(firstLabels)].find(([label, count]) => label && count > 1) ?? [];
  /** @type {(kind: string) => (line: Line, at: number) => unknown} */
  function opens(kind) {
    if (kind === "message") return ({ text }) => messageIn(text);
    if (kind === "label") return (_, at) => firstLabels[at] === opener;
    if (kind === "title")
      return ({ marker, facts }, at) =>
        !marker &&
        !facts[0]?.[1] &&
        !isGap(lines[at]) &&
        lines[at].text &&
        (!at || isGap(lines[at - 1])) &&
        lines[at + 1]?.facts.length;
    const least = lines.reduce((found, { marker, indent }) => (marker === kind ? Math.min(found, indent) : found), 9);
    // Numbers may be aligned on the right.
    return ({ marker, indent }) => marker === kind && indent <= least + 1;
  }
  // Of the kinds that fit, the one that starts first is the outer list, and any other lies in its bodies.
  const [items] = ["message", ...MARKERS, "label", "title"]
    .map((kind) => {
      const isStart = opens(kind);
      const starts = lines.flatMap((line, at) => (isStart(line, at) ? at : []));
      return starts.length ? itemsAt(lines, starts, kind, labels) : [];
    })
    .filter(({ length }) => length)
    .sort((a, b) => a[0].start - b[0].start);
  const pieces = items && toPieces(lines, items);
  // Items that text keeps interrupting belong to a document.
  return pieces?.length <= MAX_PIECES ? pieces : null;
}

/**
 * The items that start at these lines, or none if they are not alike enough, or are only an aside in the text.
 * @type {(lines: Line[], starts: number[], kind: string, labels: Map<string, number>) => Item[]}
 */
function itemsAt(lines, starts, kind, labels) {
  /** @param {string} label */
  const isUsual = (label) => Number(labels.get(label)) >= Math.max(2, starts.length / 2);
  /** @type {(start: number, limit: number) => Item} */
  function read(start, limit) {
    const { text, facts } = lines[start];
    const isLabelled = kind === "label" || (isUsual(facts[0]?.[0]) && !/^\w+: "/.test(text));
    const head = kind === "message" ? messageIn(text) : isLabelled ? null : readHeadline(text);
    return readItem(lines, start, limit, head, isUsual);
  }
  /** @type {(first: Line, at: number) => boolean} */
  function isPast({ marker, indent }, at) {
    const line = lines[at];
    if (line.marker[0] === "#") return marker[0] === "#" ? line.marker <= marker : kind !== "label";
    if (kind === "label" || !/[-1]/.test(marker) || isGap(line) || line.indent > indent) return false;
    // A line that is not indented under its item belongs to it only as a fact or an address.
    const isFact = line.facts.length > 0 && (isUsual(line.facts[0][0]) || (starts.length < 2 && !isGap(lines[at - 1])));
    return !isFact && !/^https?:/.test(line.text);
  }
  let items = starts.map((start, index) => {
    let limit = start + 1;
    while (limit < (starts[index + 1] ?? lines.length) && !isPast(lines[start], limit)) limit++;
    return read(start, limit);
  });

  const counts = tally(items.flatMap(({ facts }) => [...facts.keys()]));
  /** @type {(label: string, least: number) => boolean} */
  const isFactOfMany = (label, least) => !/^(?:Title|Text|Done)$/.test(label) && Number(counts.get(label)) >= least;
  // A section that has none of the facts, such as "Next steps", is text. In a list, an item may just lack them.
  if (/[#*]/.test(kind)) {
    const least = starts.length > 2 ? 2 : 1;
    items = items.filter(({ facts }) => [...facts.keys()].some((label) => isFactOfMany(label, least)));
  }
  const shared = [...counts.keys()].filter((label) => isFactOfMany(label, items.length / 2 + 0.1));
  const [last, previous] = [items.at(-1), items.at(-2)];
  if (!last || !shared.length || counts.size > MAX_LABELS) return [];
  if (kind === "message") return isConversation(lines, items) ? items : [];

  // What follows the last item's facts is its body only as far as the other items have such a body too.
  const hasBodies = items.some((item) => item !== last && item.end > item.headEnd);
  if (previous) {
    const areRuled = lines.slice(previous.end, last.start).some(({ isRule }) => isRule);
    const rule = lines.findIndex(({ isRule }, at) => areRuled && isRule && at > last.start && at < last.end);
    items = items.with(-1, read(last.start, !hasBodies ? last.headEnd : rule < 0 ? last.end : rule));
  }
  return isList(lines, items, shared, hasBodies) ? items : [];
}

/**
 * How much of the text the items make up.
 * @type {(lines: Line[], items: Item[]) => number}
 */
const shareOf = (lines, items) =>
  sourceOf(items.flatMap(({ start, end }) => lines.slice(start, end))).length / sourceOf(lines).length;

/**
 * A name and a time also head a release or an event, so messages need another sign.
 * @type {(lines: Line[], items: Item[]) => boolean}
 */
function isConversation(lines, items) {
  const [{ start }] = items;
  const authors = new Set(items.map(({ facts }) => String(facts.get("Author"))));
  const opening = sourceOf(lines.slice(0, start)) + lines[start].text.slice(0, 8);
  const takeTurns = authors.size > 1 && (authors.size < items.length || lines[start].text[0] === "[");
  // A log names levels, and a changelog names versions.
  const arePeople = ![...authors].some((name) => /^[A-Z]{4,}\b|\d\.\d/.test(name));
  const isAnnounced = /comment|message|repl[iy]|thread|conversation/i.test(opening);
  return (isAnnounced || takeTurns) && arePeople && shareOf(lines, items) > 0.4;
}

/**
 * The fewer facts the items share, the more of the text they must make up, unless the text counts them.
 * @type {(lines: Line[], items: Item[], shared: string[], hasBodies: boolean) => boolean}
 */
function isList(lines, items, shared, hasBodies) {
  const [before, share] = [sourceOf(lines.slice(0, items[0].start)), shareOf(lines, items)];
  const isCounted = before.length < 1000 && new RegExp(`(?:^|[ (*])${items.length}[ )*]`).test(before.slice(-200));
  // "Default URL" beside "Default" is only a link in that value.
  const areThings = shared.some((label) => OF_A_THING.test(label) && !shared.includes(label.slice(0, -" URL".length)));
  // Labels in lower case are a program's, as in YAML, and a title with links in it is a sentence.
  if (shared.every((label) => /^\p{Ll}/u.test(label))) return false;
  if (items.some(({ facts }) => facts.get("Title")?.includes("]("))) return false;
  if (areThings && isCounted) return true;
  if (items.length < 2) return false;
  if (areThings) return shared.length > 1 ? share > 0.3 : share > 0.7 && !hasBodies;
  const areRuled = items
    .slice(1)
    .every(
      ({ start }, index) => lines.slice(items[index].start, start).findLast((line) => line.text || line.isRule)?.isRule,
    );
  const spanLines = items.some(({ facts }) => [...facts.values()].join().includes("\n"));
  return shared.length > 1 && share > 0.5 && (areRuled || !spanLines);
}

/**
 * Items that follow each other make one table. So do groups under a heading each, which becomes their "Section".
 * @type {(lines: Line[], items: Item[]) => Piece[]}
 */
function toPieces(lines, items) {
  const gaps = [...items, { start: lines.length }].map(({ start }, index) => {
    const between = lines.slice(items[index - 1]?.end ?? 0, start);
    return between.slice(
      between.findIndex((line) => !isGap(line)),
      between.findLastIndex((line) => !isGap(line)) + 1,
    );
  });
  const inner = gaps.slice(1, -1).filter(({ length }) => length);
  /** @param {Line} [line] */
  const isHeading = (line) => line && (line.marker === "*" || isCaption(line.source));
  const areGrouped =
    inner.length > 0 && isHeading(gaps[0].at(-1)) && inner.every(([line, other]) => !other && isHeading(line));
  /** @type {(string | Item[])[]} */
  const runs = [];
  let section = "";
  items.forEach((item, index) => {
    if (areGrouped) item.facts.set("Section", (section = gaps[index].pop()?.text.replace(/\*\*|:$/g, "") ?? section));
    if (gaps[index].length || !index) runs.push(sourceOf(gaps[index]), []);
    /** @type {Item[]} */ (runs.at(-1)).push(item);
  });
  return [...runs, sourceOf(gaps[items.length])].map((run) => {
    if (typeof run === "string") return run;
    const header = [...new Set(run.flatMap(({ facts }) => [...facts.keys()]))];
    return dataPart(
      typedRows(
        header,
        run.map(({ facts }) => header.map((label) => facts.get(label) ?? "")),
      ),
    );
  });
}
