// Decides which columns of a text table are numbers, and whether their decimal mark is a point or a comma.

/** @typedef {"." | ","} Mark */
/** @typedef {{name: string, cells: string[]}} Column Its cells leave out the missing values. */

/** @type {(mark: string, groupers: string) => RegExp} */
const numeralWith = (mark, groupers) =>
  new RegExp(
    String.raw`^[-−]?(?:0|[1-9]\d*|[1-9]\d{0,2}([${groupers} '’\u00a0\u202f])\d{3}(?:\1\d{3})*|[1-9]\d?(?:[${groupers}]\d\d)+[${groupers}]\d{3}(?<=,\d{3}))(?:[${mark}]\d+)?(?:[eE][-+]\d+)?$`,
  );
const NUMERAL = { ".": numeralWith(".", ","), ",": numeralWith(",", ".") };
const UNIT = /^-?(?:[$€£¥₹]|[A-Z]{3} ) ?|\s?(?:[$€£¥₹%]|°[CF]|[A-Z]{3}|kg|km)$/g;
const ADDRESS = /^(?:(?:1?\d?\d|2[0-4]\d|25[0-5])(?:\.|$)){4}$/;
const CODE_NAME =
  /(?:^|[^a-z])(?:release|ver|rev(?:ision)?|build|firmware|codes?|id|icd\d*|dx|diagnosis|sku|section|chapter|clause|account|konto|no|nr|ref|phone|tel|fax|zip)$/;
const MEASURE_NAME =
  /price|preis|prix|amount|total|cost|balance|revenue|salary|fee|rate|ratio|score|weight|value|avg|mean|percent|[%$€£]/i;

/**
 * Whether the text is a number in the notation of some country.
 * @param {string} text
 */
export const isNumeral = (text) => NUMERAL["."].test(text) || NUMERAL[","].test(text);

/**
 * A numeral with a decimal point and no grouping.
 * @type {(numeral: string, mark: Mark) => string}
 */
export const plainNumeral = (numeral, mark) =>
  numeral
    .replace(mark === "." ? /[,\s'’]/g : /[.\s'’]/g, "")
    .replace(",", ".")
    .replace("−", "-");

/**
 * The decimal mark of each column of numbers, and undefined for a column that stays text. A column that fits both
 * marks, as "2.155" does, follows the other columns of its table.
 * @param {Column[]} columns
 * @param {string} [separator] What parted the cells. Spreadsheets write ";" where the decimal mark is a comma.
 * @returns {(Mark | undefined)[]}
 */
export function decimalMarksOf(columns, separator) {
  const shown = new Set(columns.map(markShownBy).filter(Boolean));
  return columns.map((column) => {
    const { cells } = column;
    const marks = marksThatFit(cells);
    if (!marks.length || holdsCodes(column)) return undefined;
    const [hasPoints, hasCommas] = [".", ","].map((mark) => cells.some((cell) => cell.includes(mark)));
    if (!hasCommas && (!hasPoints || marks[0] === ",")) {
      // Digits in groups, with no decimals, may be telephone numbers.
      const isGrouped = cells.some((cell) => /[ .]/.test(cell));
      return !isGrouped || shown.has(",") || separator === ";" || MEASURE_NAME.test(column.name) ? marks[0] : undefined;
    }
    if (marks.length === 1) return marks[0];
    if (shown.size) return shown.size === 1 ? [...shown][0] : undefined;
    if (hasPoints && separator !== ";") return ".";
    // Beside 980, the mark in 1,020 parts thousands, unless the separator says otherwise.
    const hasHundreds = cells.some((cell) => /^-?\d{3}$/.test(cell));
    if (!hasHundreds || (hasCommas && separator === ";")) return undefined;
    return hasPoints ? "," : ".";
  });
}

/** @param {string[]} cells */
const marksThatFit = (cells) =>
  /** @type {Mark[]} */ ([".", ","]).filter((mark) => cells.length && cells.every((cell) => NUMERAL[mark].test(cell)));

/**
 * The decimal mark that a column proves its table to have, with or without units: "1,50" or "1,50 €".
 * @param {Column} column
 */
function markShownBy({ name, cells }) {
  const isNumeric = (/** @type {string} */ cell) => cell.length < 40 && isNumeral(cell.replace(UNIT, ""));
  if (!cells.every(isNumeric)) return undefined;
  const numerals = cells.map((cell) => cell.replace(UNIT, ""));
  const marks = marksThatFit(numerals);
  if (marks.length !== 1 || holdsCodes({ name, cells: numerals })) return undefined;
  return marks[0] === "." || numerals.some((numeral) => numeral.includes(",")) ? marks[0] : undefined;
}

/**
 * Whether a column of numerals names things, so that reading it as numbers would change it: 3.9 beside 3.10.
 * @param {Column} column
 */
function holdsCodes({ name, cells }) {
  if (/version/i.test(name) || cells.every((cell) => ADDRESS.test(cell))) return true;
  const words = name.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
  if (CODE_NAME.test(words.replace(/\.$/, ""))) return cells.some((cell) => /\.\d*0$|[ ,]|\..*\./.test(cell));
  if (MEASURE_NAME.test(name) || !cells.every((cell) => /^\d+(?:\.\d{1,3})?$/.test(cell))) return false;
  // A program writes numbers with equally many decimals, or with no zeros at the end.
  const fractions = cells.flatMap((cell) => cell.split(".")[1] ?? []);
  return (
    fractions.some((digits) => /\d0$/.test(digits)) && fractions.some(({ length }) => length !== fractions[0].length)
  );
}
