// The words and conventions that tell what a field means. The patterns match a name as `wordsOf` writes it.

/**
 * "createdAt", "CREATED_AT" and "created at (2)" all become "created at".
 * @param {string} key
 */
export function wordsOf(key) {
  return key
    .slice(-100)
    .replace(/ \(\d+\)$/, "")
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/(?<=\w)\/(?=\w)/g, " per ")
    .replace(/[%€£]/g, (sign) => ` ${{ "%": "percent", "€": "eur", "£": "gbp" }[sign]} `)
    .replace(/[^\p{L}\d]+/gu, " ")
    .toLowerCase()
    .replace(/\b(milli|micro|nano|kilo|mega|giga|[kmg]) (?=seconds|bytes)/g, "$1")
    .trim();
}

/** @param {string} words Separated by white space. An underscore stands for a space, and each may be a pattern. */
const oneOf = (words) => `(?:${words.trim().split(/\s+/).join("|").replaceAll("_", " ")})`;
/** @param {string} words */
const has = (words) => new RegExp(`(?:^| )${oneOf(words)}(?: |$)`);
/** @param {string} words */
const endsWith = (words) => new RegExp(`(?:^| )${oneOf(words)}$`);
/** @param {string} words */
const is = (words) => new RegExp(`^${oneOf(words)}$`);

/** What people and tools write in place of a missing value. */
export const NO_VALUE = /^(?:[-–—?]+|n\/?a|none|null|unknown|never|tbd|<\w+>)$/i;

// Identifiers

export const IDENTIFIER = endsWith(`
  (?!(?:a|b|k|l|m|pa|la|vo|gr|ac|ra|ar|av)id)[a-z]{0,2}id \\w+nummer \\w{3,}nr ids id_\\S+ \\S+_(?:number|nr) \\w+ed_by
  (?:user|order|item|row|node|customer|product|account|session|owner|parent|category|object|group|event|post|store)id
  (?:order|invoice|account|customer|ticket|serial|part|item|case|line|page|room|batch|phone|employee)_(?:no|num)
  pk key ref reference sku codes? hash sha versions? release revision serial seq ean upc isbn gtin barcode iban ssn pin
  last4 icd\\d* diagnosis zip zipcode postcode postalcode postal plz fips phone telephone tel fax port`);
/** Such a name is that of a figure, even if it ends as an identifier's does: "count(id)", "lines of code". */
export const COUNT = /^(?:count|sum|avg|average|num|n|unique|distinct|total)(?: |$)| (?:per|of|by|since) \w+$| count$/;
/** These are identifiers only if they hold whole numbers. */
export const NUMBERED_THING = is(`
  (?:) number no nr (?:http_)?status (?:start_|end_)?line(?:no)? account author build customer invoice issue order parent pr
  room ticket`);
/** Whole numbers under these names are often identifiers, but a spec may still chart them. */
export const MAY_BE_NUMBERED = endsWith("^index rank position ^user \\S+_(?:no|num)");
export const YEAR = has("year yr fy jahr founded established born built vintage");
/** Whole numbers that place a row in the calendar. They make an axis, and are no measure. */
export const CALENDAR_PART = is("(?:exp_|expiry_|birth_)?month quarter week day hour weekday dow (?:day|hour)_of_\\w+");
export const STATUS = endsWith("status state level severity priority phase stage health conclusion tier");
export const PLACE_NAME = has("name title label merchant place address city");
export const LATITUDE = endsWith("(?:lat|latitude)(?:_deg)?");
export const LONGITUDE = endsWith("(?:lon|lng|long|longitude)(?:_deg)?");

// How values combine

/** These make an average or a running figure of anything, as in "average revenue" or "running total". */
export const NEVER_ADDS_UP = has(`
  avg average mean median min max minimum maximum peak p\\d\\d+ std stddev per cumulative cum cumsum rolling ytd mtd
  to_date so_far lifetime running_(?:total|sum|count) unit_(?:cost|amount) (?:follower|subscriber)s?_count`);
export const ONLY_AVERAGES = has(`
  rates? ratio share pct percent percentage margin probability conversion$ retention ctr churn score rating index level age
  temp temperatur(?:es?)? t(?:min|max|avg) celsius fahrenheit dew_point feels_like humidity pressure speed wind aqi bpm
  latency load cpu usage utili[sz]ation voltage altitude elevation height (?<!total_)prices? preis balances? saldo running
  odometer uptime stock inventory on_hand headcount (?<!new_)(?:followers|subscribers) mrr arr cp[acm] roas apr nps accuracy
  rank position ^(?:open|(?:adj_)?close|high|low)$`);
const ADDITIVE = `amount revenue sales spend spent costs? profit income expenses? fees? total subtotal sum count quantity qty
  units orders visits views clicks impressions downloads requests errors signups bytes rain rainfall precipitation`;
export const ADDS_UP = has(ADDITIVE);
/** A name's last word says what it is, so a "rating count" adds up. */
export const ENDS_AS_A_SUM = endsWith(ADDITIVE);
/** A duration under such a name is how long one event took, which is averaged. */
export const TIME_TAKEN = has("time duration elapsed took timeout delay ttl wait");
export const PLURAL = has("\\w{2,}[^isu\\s]s");
/** Other evidence that a number is a quantity. */
export const QUANTITY = has(
  "n num value size length weight distance volume memory allocated population limit duration time",
);
export const UNIT_THAT_ONLY_AVERAGES = /°|%|\/|^(?:[CFKV]|h?Pa|mbar|bar|psi|dBm?|[kMG]?Hz|ppm|rpm|bpm|mph|kn|k?W)$/;

// Money

const MONEY_WORDS = `prices? costs? revenue amounts? salary spend spent profit fees? balance budget income sales subtotal
  expenses? payout rent wage`;
export const MONEY_WORD = has(`${MONEY_WORDS} cents micros earnings savings proceeds refunds payments taxes discounts`);
/** Words after the one that says what a field is, as in "amount due" or "cost per click". */
export const TRAILING_QUALIFIERS = new RegExp(
  `(?: ${oneOf("\\w+ed due paid remaining net gross total sum avg average min max value cents? minor micros in per_.+")})+$`,
);
export const MONEY = new RegExp(
  `${endsWith(MONEY_WORDS).source}|${is("(?:(?:order|grand|line|net|gross|invoice|cart|tax|shipping)_)?total").source}`,
);
export const NOT_MONEY = has(`
  count num number qty quantity units items pct percent percentage rates? ratio share margin growth change index score rank
  weight volume distance kg g lbs? km mm ms hours days minutes bytes points rain rainfall precipitation to(?!_date) on
  k m mn bn ct thousands? millions? billions?`);
/** An amount with one of these words may be in another currency than the row's own. */
export const OTHER_CURRENCY = has("settled settlement converted original base local foreign home presentment source");
export const CURRENCY_KEY = has("currency currencycode ccy curr? währung waehrung moneda devise valuta");
/** A row with one of these may hold another currency than the record around it. */
export const ASSET_KEY = is("asset coin");
/** These codes show by themselves that a field is money. The others are also words or abbreviations, such as "cad". */
export const PLAINLY_A_CURRENCY = has("usd eur gbp jpy");
/** What payment APIs count in minor units. */
export const PAYMENT_AMOUNT = /\bamount\b|\b(?:total|subtotal|fee|net|tax|discount|balance)$/;
export const CURRENCY_CODE = /\b(?:usd|eur|gbp|jpy|chf|cad|aud|nzd|inr|cny|sek|nok|dkk|pln|brl|mxn|krw|sgd|hkd|zar)\b/g;
export const MINOR_UNITS = has("cents? pence minor");
export const MICROS = endsWith("micros");

/** The digits after the point in ISO 4217, where there are not two. */
export const CURRENCY_DIGITS = {
  0: /^(?:BIF|CLP|DJF|GNF|ISK|JPY|KMF|KRW|PYG|RWF|UGX|VND|VUV|XAF|XOF|XPF)$/,
  3: /^(?:BHD|IQD|JOD|KWD|LYD|OMR|TND)$/,
};
/** Payment APIs disagree on the minor unit of these, so a convention alone does not settle their scale. */
export const DISPUTED_MINOR_UNIT = /^(?:ISK|MGA|UGX)$/;

// Percents, sizes, durations and other units

export const FRACTION = endsWith("(?<!(?:per|currency|fx|cost)_)(?:conversion|retention|churn|probability)(?:_rate)?");
export const PERCENT = has("(?<!\\d_)(?:pct|percent|percentage)");
export const BYTES = has("bytes content_length");
export const RATE = has("per ps secs?");
export const SIZE = has("size memory disk storage bytes used capacity");

/** The unit of a duration, by the last word of its name. */
export const DURATION_WORDS = {
  ns: endsWith("ns nanos nanoseconds"),
  us: endsWith("usecs? microseconds"),
  ms: endsWith("ms msecs? millis milliseconds"),
  s: endsWith("secs? seconds"),
};
export const NOT_A_DURATION = has("per count num views requests ops rows bytes [kmg]b under over \\d+");
/** @type {Record<string, number>} */
export const SECONDS_IN = { ns: 1e-9, us: 1e-6, ms: 1e-3, s: 1, min: 60, h: 3600, d: 86_400 };

/** A unit at the end of a name. The label shows it already, but it keeps unlike measures apart. */
export const UNIT_IN_NAME = endsWith("kg g lbs? oz km m cm mm mi miles l ml kwh kb mb gb hours days minutes");
/** A row's plain `unit` applies to these fields. */
export const TAKES_ROW_UNIT = is("value amount reading result measurement total weight distance usage dose");
export const NAMES_THE_QUANTITY = is("quantity qty menge");
export const UNIT_KEY = is("units? uom einheit unit_(?:name|of_measure(?:ment)?)");
/** Systems of units, and what a field named "unit" holds if it means a flat or a department. */
export const NOT_A_UNIT =
  /^(?:metric|imperial|standard|si|iso8601|unixtime|none|count|.*code|\d.*|\p{Lu}\p{Ll}{4,}.*|HR|IT|US)$/u;

/** Units as a schema's descriptions name them, after "in" or in brackets. */
export const UNIT_PHRASES = Object.entries({
  "°C": "°C|(?:degrees )?celsius",
  "°F": "°F|(?:degrees )?fahrenheit",
  "km/h": "km/h|kilomet(?:er|re)s per hour",
  "m/s": "m/s|met(?:er|re)s per second",
  mph: "mph|miles per hour",
  mm: "mm|millimet(?:er|re)s",
  cm: "cm|centimet(?:er|re)s",
  km: "km|kilomet(?:er|re)s",
  m: "met(?:er|re)s",
  mi: "miles",
  kg: "kg|kilograms",
  g: "grams",
  lb: "lbs?",
  hPa: "hPa|hectopascals",
  kWh: "kWh",
  kB: "kB|kilobytes",
  MB: "MB|megabytes",
  GB: "GB|gigabytes",
  B: "bytes",
  ns: "ns|nanoseconds",
  us: "µs|microseconds",
  ms: "ms|milliseconds",
  s: "seconds",
  min: "minutes",
  h: "hours",
  d: "days",
}).map(([unit, phrase]) => ({
  unit,
  pattern: new RegExp(`(?:\\bin |\\()(?:${phrase})(?![\\w/]| (?:per|since|or|squared)\\b)`, "i"),
}));

/** What a schema's format or description may say of a field. */
export const SAYS = {
  minorUnits:
    /\b(?:in (?:\w+ )?(?:cents|pence)|(?:smallest|lowest|minor) (?:\w+ ){0,2}(?:units?|denomination))\b|\(cents\)/i,
  majorUnits: /\b(?:major (?:currency )?units?|in (?:whole )?(?:dollars|euros))\b/i,
  currency: /(?:\b[Ii]n |\()([A-Z]{3})\b/,
  fraction: /\bfraction\b|\b0(?:\.0)? ?(?:-|–|to|and|\.\.) ?1(?:\.0)?(?![\d%])|\b1(?:\.0)? ?(?:=|means|is) ?100\b/i,
  points: /\b0 ?(?:-|–|to|and|\.\.) ?100\b/,
  otherScale: /\b(?:thousands|millions|billions|micros)\b/i,
  percent: /(?<!\bnot (?:an? )?)\bpercent(?:age)?\b|\(%\)|\bin %/i,
  identifier: /^(?:[\w-]+\W+){0,2}(?:identifier|id|post(?:al )?code|zip code)\b/i,
  unixTime: /\b(?:unix|epoch)\b/i,
  day: /^date(?![\w-])/,
  moment: /^date-time\b/,
};

// Dates

/** A number is read as a Unix time only under such a name. Any other "time", such as "elapsed time", may be a duration. */
export const UNIX_TIME = endsWith(`
  timestamp ts date datetime dt at created updated modified expires epoch period_(?:start|end) [acm]time ^time
  (?:start|end|creat|updat|modif|open|clos|event|publish|expir|finish|unix|access|login|sent|arriv|depart)\\w*_time`);
export const TIME_SUFFIX = / (?:ms|millis|utc|seconds|secs?)$/;
/** Under such a name, a number is a figure even if the name ends as a moment's does: "revenue to date", "rows updated". */
export const NOT_A_TIME = has("to_date (?:rows|bytes|records|files|items|lines)_\\w+ed");
/** Under such a name, "2026-11" is no month. */
export const NOT_A_MONTH = has("week wk quarter id invoice case ref number no code");
export const IN_MILLISECONDS = endsWith("ms millis");
export const NAMES_A_DAY = endsWith("date day week month quarter period on birthday dob due date_of_\\w+");
export const NAMES_A_MOMENT = has(`
  at time timestamp ts datetime instant utc starts? ends? created updated modified expires expiry deadline scheduled`);

// Totals and pages

export const GRAND_TOTAL = /^\W*grand total\W*$/i;
export const PLAIN_TOTAL = /^\W*(?:sub[ -]?)?totals?\W*$/i;
/** Rows that follow a total, and are no more data than it is. */
export const OTHER_SUMMARY = /^\W*(?:average|mean|median|min(?:imum)?|max(?:imum)?)\W*$/i;
export const MAY_BE_A_TOTAL =
  /^(?=.{1,30}$).*(?:total|gesamt|summe|totaal|итого|всего|合[计計]|总计|\b(?:sum|all|overall|world)\b)/iu;
export const TOTAL_ROWS = is(`
  total_?(?:count|results?|items|rows|records|hits|size|entries|elements) num_found odata_count`);
export const MAY_BE_TOTAL_ROWS = is("total count");
export const HAS_MORE = is(`
  has_(?:more|next(?:_page)?) more truncated (?:odata_)?next(?:_(?:page|cursor|token|link|page_token))? last_evaluated_key`);
export const PAGE_POSITION = is("page per_page page_size limit offset start_at max_results cursor");
/** A record with one of these is a thing, such as an invoice, and its "total" is no number of rows. */
export const NOT_AN_ENVELOPE = is("id currency subtotal number tax shipping discount");
export const PAGING = is("meta(?:data)? pagination paging page_info response_metadata links");
