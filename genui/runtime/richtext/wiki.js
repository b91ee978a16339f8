// Rewrites Textile, and the wiki markup that trackers derived from it, as Markdown.

const SIGN = /^h[1-6]\. \S|^\{(?:code(?::[^}\n]*)?|noformat|quote)\}|^\|\|.+\|\|\s*$|\[[^[\]|\n]+\|https?:[^\s\]]+\]/m;
const CODE_BLOCK = /\{(?:code(?::[^}\n]*)?|noformat)\}|<\/?pre>/;

/** @type {[RegExp, string | ((...groups: string[]) => string)][]} */
const RULES = [
  [/^([#*]{1,6}) /gm, (_, marks) => "   ".repeat(marks.length - 1) + (marks.endsWith("#") ? "1. " : "- ")],
  [/^h([1-6])\. /gm, (_, level) => `${"#".repeat(Number(level))} `],
  [/^bq\. /gm, "> "],
  [
    /^\|\|(.+)\|\|[ \r]*$/gm,
    (_, cells) => `|${cells.replaceAll("||", "|")}|\n|${"---|".repeat(cells.split("||").length)}`,
  ],
  [/(?<![\w*])\*(?![\s*])([^*\n]{1,300})(?<!\s)\*(?![\w*])/g, "**$1**"],
  [/\{\{([^{}\n]{1,200})\}\}|(?<!\w)@([^@\s]{1,200})@(?!\w)/g, "`$1$2`"],
  [/\[([^[\]|\n]{1,200})\|(https?:[^\s\]]+)\]/g, "[$1]($2)"],
  [/"([^"\n]{1,200})":(https?:\S*[\w/])/g, "[$1]($2)"],
  [/\[~([^\]\s]{1,100})\]/g, "@$1"],
  [/\{(?:quote|(?:color|panel)(?::[^}\n]*)?)\}/g, ""],
];

/**
 * Only a mark that Markdown lacks tells the two apart.
 * @param {string} text
 */
export const isWikiMarkup = (text) => SIGN.test(text) && !text.includes("```");

/** @param {string} text */
export const wikiToMarkdown = (text) =>
  text
    .split(CODE_BLOCK)
    .map((piece, index) =>
      index % 2
        ? `\n\`\`\`\n${piece.replace(/^\r?\n/, "").trimEnd()}\n\`\`\`\n`
        : RULES.reduce((done, [mark, rewrite]) => done.replace(mark, /** @type {string} */ (rewrite)), piece),
    )
    .join("");
