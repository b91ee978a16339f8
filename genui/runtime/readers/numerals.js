// Decides which columns of a text table are numbers, and whether their decimal mark is a point or a comma.

/** @typedef {"." | ","} Mark */
/** @typedef {{name: string, cells: string[]}} Column Its cells leave out the missing values. */

/** @type {(mark: string, grouped: string) => RegExp} */
const numeralWith = (mark, grouped) =>
  new RegExp(String.raw`^-?(?:0|[1-9]\d*|${grouped})(?:[${mark}]\d+)?(?:[eE][-+]\d+)?$`);
/** @param {string} mark */
const thousands = (mark) => String.raw`[1-9]\d{0,2}([${mark} '’\u00a0\u202f])\d{3}(?:\1\d{3})*`;
const LAKHS = String.raw`[1-9]\d?(?:,\d\d)+,\d{3}`;
const NUMERAL = { ".": numeralWith(".", `${thousands(",")}|${LAKHS}`), ",": numeralWith(",", thousands(".")) };
const UNIT = /^-?(?:[$€£¥₹]|[A-Z]{3} ) ?|\s?(?:[$€£¥₹%]|°[CF]|[A-Z]{3}|kg|km)$/g;
const ADDRESS = /^(?:(?:1?\d?\d|2[0-4]\d|25[0-5])(?:\.|$)){4}$/;
const CODE_NAME =
  /(?:^|[^a-z])(?:release|ver|rev(?:ision)?|build|firmware|codes?|id|icd\d*|dx|diagnosis|sku|section|chapter|clause|account|konto|no|nr|ref|phone|tel|fax|zip)$/;
const MEASURE_NAME =
  /price|preis|prix|amount|total|cost|balance|revenue|salary|weight|percent|[%$€£]|(?:^|[^a-z])(?:fee|rate|ratio|score|avg|mean)/i;

/**
 * A numeral with ASCII digits and its minus in front. Ledgers write "(45.25)" and "45.25-".
 * @param {string} cell
 */
const inAscii = (cell) =>
  /^[-\d.,]*\d$/.test(cell)
    ? cell
    : cell
        .replace(/[０-９．，－]/g, (wide) => wide.normalize("NFKC"))
        .replace("−", "-")
        .replace(/^\((\d+[.,][\d.,]+)\)$|^(\d+[.,][\d.,]+)-$/, "-$1$2");

/**
 * Whether the text is a number in the notation of some country.
 * @param {string} text
 */
export const isNumeral = (text) => marksThatFit([inAscii(text)]).length > 0;

/**
 * A numeral with a decimal point and no grouping.
 * @type {(numeral: string, mark: Mark) => string}
 */
export const plainNumeral = (numeral, mark) =>
  inAscii(numeral)
    .replace(mark === "." ? /[,\s'’]/g : /[.\s'’]/g, "")
    .replace(",", ".");

/**
 * The decimal mark of each column of numbers, and undefined for a column that stays text. A column that fits both
 * marks, as "2.155" does, follows the other columns of its table.
 * @param {Column[]} columns
 * @param {string} [separator] What parted the cells. Spreadsheets write ";" where the decimal mark is a comma.
 * @returns {(Mark | undefined)[]}
 */
export function decimalMarksOf(columns, separator) {
  const numeric = columns.map(({ name, cells }) => ({ name, cells: cells.filter(hasDigits).map(inAscii) }));
  const shown = new Set(numeric.flatMap((column) => markShownBy(column) ?? []));
  return numeric.map((column, index) => {
    const mark = decimalMarkOf(column, shown, separator);
    const { cells } = columns[index];
    if (!mark || column.cells.length === cells.length) return mark;
    // Among words such as "n/a", numerals are only converted if they would be misread as they stand.
    const isPlain = cells.every((cell) => !hasDigits(cell) || plainNumeral(cell, mark) === cell);
    return isPlain || column.cells.length * 2 < cells.length ? undefined : mark;
  });
}

/** @param {string} cell */
export const hasDigits = (cell) => /[\d０-９]/.test(cell);

/**
 * @param {Column} column
 * @param {Set<Mark>} shown The marks that the table's columns prove.
 * @param {string} [separator]
 * @returns {Mark | undefined}
 */
function decimalMarkOf(column, shown, separator) {
  const { name, cells } = column;
  const marks = marksThatFit(cells);
  if (!marks.length || holdsCodes(column)) return undefined;
  const [hasPoints, hasCommas] = [".", ","].map((mark) => cells.some((cell) => cell.includes(mark)));
  if (!hasCommas && (!hasPoints || marks[0] === ",")) {
    // Digits in groups, with no decimals, may be telephone numbers.
    const isGrouped = cells.some((cell) => /[ .]/.test(cell));
    return !isGrouped || shown.has(",") || separator === ";" || MEASURE_NAME.test(name) ? marks[0] : undefined;
  }
  if (marks.length === 1) return marks[0];
  if (shown.size) return shown.size === 1 ? [...shown][0] : undefined;
  if (hasPoints && separator !== ";") return ".";
  // Beside 980, the mark in 1,020 parts thousands, unless the separator says otherwise.
  const hasHundreds = cells.some((cell) => /^-?\d{3}$/.test(cell));
  if (!hasHundreds || (hasCommas && separator === ";")) return undefined;
  return hasPoints ? "," : ".";
}

/** @param {string[]} cells */
const marksThatFit = (cells) =>
  /** @type {Mark[]} */ ([".", ","]).filter((mark) => cells.length && cells.every((cell) => NUMERAL[mark].test(cell)));

/**
 * The decimal mark that a column proves its table to have, with or without units: "1,50" or "1,50 €".
 * @param {Column} column
 */
function markShownBy({ name, cells }) {
  if (!cells.length || !isNumeral(cells[0].replace(UNIT, ""))) return undefined;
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
