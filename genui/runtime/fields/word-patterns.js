// Makes the vocabulary's patterns from lists of words.
// Words are separated by white space. An underscore stands for a space, and each word may be a pattern itself.

/** Groups, classes, escapes, counts, and any character that may be left out. */
const NOT_LITERAL = /\(.*\)|\[.*\]|\\.|\{.*\}|.(?=[?*{])/g;

/** @param {string} words */
const split = (words) => words.trim().split(/\s+/);
/** Letters that every match of a word holds, if there are any. @param {string} word */
const stemOf = (word) => /[a-z]+/.exec(word.replace(NOT_LITERAL, " "))?.[0] ?? "";

/** @param {string} words */
export const oneOf = (words) => `(?:${split(words).join("|").replaceAll("_", " ")})`;

/** Compiling every pattern would delay the first paint, so one is run only on a name that holds one of its stems. */
class WordPattern extends RegExp {
  #words;
  /** @type {string[] | undefined} */
  #stems;

  /**
   * @param {string} before
   * @param {string} words
   * @param {string} after
   */
  constructor(before, words, after) {
    super(before + oneOf(words) + after);
    this.#words = words;
  }

  /** @param {string} name */
  test(name) {
    const text = String(name);
    this.#stems ??= split(this.#words).map(stemOf);
    return this.#stems.some((stem) => text.includes(stem)) && super.test(text);
  }
}

/** @type {(words: string) => RegExp} */
export const has = (words) => new WordPattern("(?:^| )", words, "(?: |$)");
/** @type {(words: string) => RegExp} */
export const endsWith = (words) => new WordPattern("(?:^| )", words, "$");
/** @type {(words: string) => RegExp} */
export const is = (words) => new WordPattern("^", words, "$");
