const ACRONYMS = /\b(?:id|url|uri|ip|api|sql|sku|uuid|http|html|json|csv|cpu|ttl|dns|sla|utc|usd|eur|gbp)\b/g;

/**
 * The host's locale and time zone. The browser's own apply where these are undefined.
 * @type {{locale?: string, timeZone?: string}}
 */
export const region = {};

/**
 * Making a formatter takes far longer than using one.
 * @type {Map<string, any>}
 */
const formatters = new Map();

/**
 * Sets the locale and time zone to the host's, ignoring a value that is not valid.
 * @param {string | undefined} locale
 * @param {string | undefined} timeZone
 * @returns {boolean} Whether anything changed.
 */
export function setRegion(locale, timeZone) {
  const before = JSON.stringify(region);
  region.locale = ifAccepted(locale?.replaceAll("_", "-"), (tag) => new Intl.Locale(tag));
  region.timeZone = ifAccepted(timeZone, (zone) => new Intl.DateTimeFormat("en", { timeZone: zone }));
  formatters.clear();
  return JSON.stringify(region) !== before;
}

/** @type {(setting: string | undefined, use: (setting: string) => unknown) => string | undefined} */
function ifAccepted(setting, use) {
  try {
    return setting && use(setting) ? setting : undefined;
  } catch {
    return undefined;
  }
}

/** @type {(kind: "NumberFormat" | "DateTimeFormat" | "RelativeTimeFormat", options: object, locale?: string) => {format: (...args: any[]) => string}} */
function formatter(kind, options, locale = region.locale) {
  const key = kind + locale + JSON.stringify(options);
  if (!formatters.has(key)) formatters.set(key, new /** @type {any} */ (Intl)[kind](locale, options));
  return formatters.get(key);
}

/**
 * Without options, it keeps four decimals, or four digits of a small number. Numerals in text keep all their digits.
 * @param {number | bigint | string} value
 * @param {Intl.NumberFormatOptions} [options]
 */
export function formatNumber(value, options) {
  const digits = Math.abs(Number(value)) < 1 ? { maximumSignificantDigits: 4 } : { maximumFractionDigits: 4 };
  return formatter("NumberFormat", options ?? digits).format(value);
}

/**
 * @param {number} time Milliseconds since 1970.
 * @param {Intl.DateTimeFormatOptions} options In the host's time zone, unless these name another.
 * @param {string} [locale]
 */
export const formatTime = (time, options, locale) =>
  formatter("DateTimeFormat", { timeZone: region.timeZone, ...options }, locale).format(time);

/**
 * "3 hours ago", "in 2 days", or "now".
 * @type {(count: number, unit: Intl.RelativeTimeFormatUnit) => string}
 */
export const formatDistance = (count, unit) =>
  formatter("RelativeTimeFormat", { numeric: count ? "always" : "auto" }).format(count, unit);

/**
 * "created_at", "createdAt" and "CreatedAt" become "Created at". What is not such a name stays as it is.
 * @param {string} key
 */
export function humanize(key) {
  const name = withoutPictograph(key)
    .replace(/^\d+\. ([a-z][a-z ]*)$/i, (_, words) => words.toLowerCase().replaceAll(" ", "_"))
    .replace(/^[A-Z](?=[a-z]+(?:[A-Z][a-z]+)+$)/, (first) => first.toLowerCase());
  if (!/^[a-z][a-zA-Z\d]*(?:_[a-zA-Z\d]+|-[a-zA-Z]+)*(?: \(\d+\))?$/.test(name)) return name;
  const spaced = name.replace(/([a-z\d])([A-Z])/g, "$1 $2").replace(/[_-]/g, " ");
  const words = spaced.replace(/\b[A-Z][a-z]/g, (start) => start.toLowerCase());
  return words.replace(ACRONYMS, (word) => word.toUpperCase()).replace(/^./, (first) => first.toUpperCase());
}

/**
 * Servers that write for a chat put a pictograph before labels and states, as in "❌ error".
 * @param {string} text
 */
export const withoutPictograph = (text) => text.replace(/^\p{Extended_Pictographic}\uFE0F? +(?=\S)/u, "");

/**
 * A view's title from its tool's name: "list_orders" and "shop_list_orders" give "Orders".
 * @param {string} name
 */
export const titleFromName = (name) =>
  humanize(
    name.replace(/^API[-_](?:post[-_])?/, "").replace(/^[A-Z]+(?:_[A-Z]+)+$/, (words) => words.toLowerCase()),
  ).replace(/^(?:\w+ )?(?:get|list|fetch|retrieve)(?: an?| all)? (?!by |of )(\w)/i, (_, first) => first.toUpperCase());

/**
 * "1 row", "1,200 rows".
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${formatNumber(count)} ${count === 1 ? noun : pluralOf(noun)}`;

/** @param {string} noun */
export const pluralOf = (noun) => `${noun.replace(/(?<=[^aeiou])y$/, "ie")}s`;

/** @param {string} noun */
export const singularOf = (noun) => noun.replace(/ies$/, "y").replace(/s$/, "");

/**
 * @param {string} text
 * @param {number} length
 */
export const shorten = (text, length) =>
  text.length > length ? text.slice(0, length).replace(/[\ud800-\udbff]$/, "") + "…" : text;

/**
 * Searching ignores case and accents.
 * @param {string} text
 */
export const searchable = (text) =>
  text
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
