// Turns entities, base64 and quoted-printable into characters. The embedded engine has no atob or TextDecoder.

const ENTITY = /&(?:#(\d{1,7}|x[\da-f]{1,6})|([a-z]{2,8}\d{0,2}));/gi;
const ENCODED_WORD = /=\?([\w-]{1,30})(?:\*[\w-]{1,20})?\?([bq])\?([^\s?]*)\?=(?:\s+(?==\?))?/gi;
const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/** What Windows-1252 has from 128 to 159. HTML reads those numbers the same way. */
const WINDOWS_1252 = "€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
/** @type {Record<string, number>} */
const ACCENTS = { grave: 768, acute: 769, circ: 770, tilde: 771, uml: 776, ring: 778, caron: 780, cedil: 807 };

/** A number gives the code of the next name, and the names after that count on from it. */
const NAMES = `34 quot 38 amp apos 60 lt 62 gt 160 nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not
shy reg macr deg plusmn sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest 198 AElig
215 times Oslash 223 szlig 230 aelig 240 eth 247 divide oslash 254 thorn 338 OElig oelig 916 Delta 937 Omega 945 alpha
beta gamma delta 955 lambda mu 960 pi 963 sigma 8194 ensp emsp 8201 thinsp 8204 zwnj zwj lrm rlm 8211 ndash mdash
8216 lsquo rsquo sbquo 8220 ldquo rdquo bdquo 8224 dagger 8226 bull 8230 hellip 8242 prime Prime 8249 lsaquo rsaquo
8364 euro 8482 trade 8592 larr uarr rarr darr harr 8658 rArr 8722 minus 8734 infin 8776 asymp 8800 ne 8804 le ge
9829 hearts 10003 check`;

/** @type {Map<string, number>} */
const CODES = new Map();
let nextCode = 0;
for (const word of NAMES.split(/\s/)) {
  if (Number(word)) nextCode = Number(word);
  else CODES.set(word, nextCode++);
}

/** @param {number} code */
const characterAt = (code) =>
  WINDOWS_1252[code - 128] ?? String.fromCodePoint(!code || code > 0x10ffff || code >> 11 === 27 ? 0xfffd : code);

/**
 * An entity that is not known stays as it was written.
 * @param {string} text
 */
export const decodeEntities = (text) =>
  text.replace(ENTITY, (whole, numeral, name) => {
    const code = numeral ? Number(`0${numeral}`) : CODES.get(name);
    if (code !== undefined) return characterAt(code);
    const accent = Object.hasOwn(ACCENTS, name.slice(1)) && ACCENTS[name.slice(1)];
    return accent ? (name[0] + characterAt(accent)).normalize() : whole;
  });

/**
 * Bytes, as one character each. It takes both alphabets of base64.
 * @param {string} text
 */
export function fromBase64(text) {
  const bytes = [];
  let [bits, count] = [0, 0];
  for (const digit of text) {
    const value = digit === "-" ? 62 : digit === "_" ? 63 : BASE64.indexOf(digit);
    if (value < 0) continue;
    bits = (bits << 6) | value;
    count += 6;
    if (count >= 8) bytes.push(String.fromCharCode((bits >> (count -= 8)) & 255));
  }
  return bytes.join("");
}

/**
 * Bytes, as one character each.
 * @param {string} text
 */
export const fromQuotedPrintable = (text) =>
  text.replace(/=(?:\r?\n|([\da-f]{2}))/gi, (_, hex) => (hex ? String.fromCharCode(parseInt(hex, 16)) : ""));

/**
 * Valid UTF-8 is read as such, because mail services convert a body and leave its header as it was.
 * @param {string} bytes
 * @param {string} [charset] The embedded engine reads every other charset as Windows-1252.
 */
export function decodeBytes(bytes, charset = "utf-8") {
  try {
    // These charsets use only bytes that are valid UTF-8 too.
    if (!/2022|utf-16/i.test(charset)) return decodeURIComponent(escape(bytes));
  } catch {
    // The declared charset applies.
  }
  try {
    if (!/[^\0-\xff]/.test(bytes))
      return new TextDecoder(charset).decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
  } catch {
    // There is no decoder for the charset.
  }
  return bytes.replace(/[\x80-\x9f]/g, (byte) => characterAt(byte.charCodeAt(0)));
}

/**
 * Decodes the encoded words (RFC 2047) of a mail's header, such as "=?UTF-8?Q?Caf=C3=A9?=".
 * @param {string} text
 */
export const decodeWords = (text) =>
  text.replace(ENCODED_WORD, (_, charset, encoding, word) =>
    decodeBytes(/b/i.test(encoding) ? fromBase64(word) : fromQuotedPrintable(word.replaceAll("_", " ")), charset),
  );
