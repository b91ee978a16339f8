// Markdown's inline marks, which the markdown component draws and an excerpt leaves out.

import { emojiFor, SHORT_CODE } from "./emoji.js";
import { decodeEntities } from "./encodings.js";

// Every span is bounded or stops at its own marker, so that no text takes more than linear time.
export const SPAN = new RegExp(
  [
    /\\(?<escaped>[!-/:-@[-`{-~])/,
    /(?<ticks>``?)(?<code>[^`].{0,1000}?)\k<ticks>/,
    // A link to another note, which only that note's own program can follow.
    /\[\[(?=[A-Z])(?:[^[\]|\n]{1,200}\|)?(?<note>[^[\]|,\n]{1,200})\]\](?!\()/,
    /(?<bang>!?)\[(?<label>(?:\\.|[^\\[\]]|\[[^[\]]{0,200}\]){0,500})\]\((?<url>data:[^\s()[]+|(?:[^\s()[]|\([^\s()]{0,200}\)){0,2000})(?: "[^"]{0,200}")?\)/,
    /<(?<address>(?:https?:|mailto:)[^\s<>]+)>/,
    /(?<bare>https?:\/\/(?:[^\s<>*`\\~]|~(?!~)){1,2000})/,
    // The marks in a*b*c and __init__ are more likely meant as written.
    /(?<marks>\*\*\*|\*\*|~~|(?<!\w)(?:[*_]|__(?!\w{1,99}__)))(?![\s*_~])(?<inner>(?:\\.|[^\\]){1,502}?)(?<!\s)\k<marks>(?!(?<=_)\w|(?<=\*)\*)/,
    /<(?<tag>em|strong|mark)>(?<highlight>[^<]{1,200})<\/\k<tag>>/,
    /(?<entity>&#?\w{1,10};)/,
    SHORT_CODE,
    /<!---->/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gs",
);
export const MAX_SPAN_DEPTH = 4;

/**
 * A line of Markdown without its emphasis, and with only the labels of its links.
 * @param {string} text
 * @returns {string}
 */
export const stripSpans = (text, depth = 0) =>
  text.replace(SPAN, (...match) => {
    const { escaped, code, label, url, address, bare, note, inner, highlight, emoji, entity = "" } = match.at(-1);
    if (emoji) return emojiFor(emoji);
    const nested = inner ?? highlight ?? label;
    if (nested) return depth < MAX_SPAN_DEPTH ? stripSpans(nested, depth + 1) : nested;
    return escaped ?? note ?? code ?? address ?? bare ?? url ?? decodeEntities(entity);
  });

/**
 * The words of a Markdown text, line by line.
 * @param {string} text
 */
export const stripMarkdown = (text) =>
  text
    .split(/^ {0,8}```[\w+#-]*\r?$/m)
    .map((piece, index) =>
      index % 2
        ? piece
        : stripSpans(
            piece
              .replace(/^[-=*_|: ]{3,}\r?$/gm, "")
              .replace(/^ {0,8}(?:> ?){0,5}(?:#{1,6} |[-*+] (?:\[[ xX]\] )?)?/gm, ""),
          ),
    )
    .join("")
    .trim();
