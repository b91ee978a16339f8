// The words and conventions that tell what a field means. The patterns match a name as `wordsOf` writes it.

import { endsWith, has, is, oneOf } from "./word-patterns.js";

/** Keys that some services write without spaces, such as "duedate" and "lastmodifieddate". */
const RUN_TOGETHER =
  /^(last|due|issue|start|end|created?|modified|close|deal|job|lifecycle|grand|estimated|actual|ticket)(modified|response|error|test|close)?(date|time|on|type|links|name|number|stage|title|total|value)$/;

/** @param {string} key */
export const withSeparators = (key) => RUN_TOGETHER.exec(key)?.slice(1).filter(Boolean).join("_") ?? key;

/**
 * "createdAt", "CREATED_AT" and "created at (2)" all become "created at".
 * @param {string} key
 */
export function wordsOf(key) {
  return withSeparators(key)
    .slice(-100)
    .replace(/^\d+\. | \(\d+\)$/g, "")
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/(?<=\w)\/(?=\w)/g, " per ")
    .replace(/[%€£]/g, (sign) => ` ${{ "%": "percent", "€": "eur", "£": "gbp" }[sign]} `)
    .replace(/[^\p{L}\d]+/gu, " ")
    .toLowerCase()
    .replace(/\bamt\b/, "amount")
    .replace(/\b(milli|micro|nano|kilo|mega|giga|[kmg]) (?=seconds|bytes)/g, "$1")
    .trim();
}

/** What people and tools write in place of a missing value. */
export const NO_VALUE = /^(?:[-–—?]+|n\/?a|none|null|unknown|unavailable|never|tbd|<\w+>)$/i;

/** OData's suffix for the key that has a field's value in words. */
export const ANNOTATION_WITH_WORDING = "@OData.Community.Display.V1.FormattedValue";

/** These are never a person, a title or a fact, while "none" or "unknown" may be a state. */
export const WORD_FOR_NOTHING = /^(?:n\/a|null|undefined|unassigned|no description)$/i;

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
export const PROVINCE_CODE = /^(?!OK|UP|ON)[A-Z]{2}$/;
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
  expenses? payout rent wage mrr monetary_value`;
export const MONEY_WORD = has(`${MONEY_WORDS} cents micros earnings savings proceeds refunds payments taxes discounts`);
/** Words after the one that says what a field is, as in "amount due" or "cost per click". */
export const TRAILING_QUALIFIERS = new RegExp(
  `(?: ${oneOf("\\w+ed due paid remaining net gross total sum avg average min max value cents? minor micros in per_.+ (?:in|ex)cl?_(?:tax|vat) ex_(?:tax|vat)")})+$`,
);
export const MONEY = new RegExp(
  `${endsWith(MONEY_WORDS).source}|${is("(?:(?:order|grand|line|net|gross|invoice|cart|tax|shipping|row)_)?total total_tax").source}`,
);
export const NOT_MONEY = has(`
  count num number qty quantity units items pct percent percentage rates? ratio share margin growth change index score rank
  weight volume distance kg g lbs? km mm ms hours days minutes bytes points rain rainfall precipitation to(?!_date) on
  k m mn bn ct thousands? millions? billions?`);
/** An amount with one of these words may be in another currency than the row's own. */
export const OTHER_CURRENCY = has("settled settlement converted original base local foreign home presentment source");
/** Such an amount is only a part of what a thing costs or is worth. */
export const PART_OF_AN_AMOUNT = has("refund\\w* discounts? tax fees? shipping tips? paid base compare expected");
/** Without a currency, only these names show that a number is a thing's amount. */
export const PLAINLY_AN_AMOUNT = is(
  "monetary_value (?:total_|current_)?(?:amount|price|balance) (?:grand|row|line)_total",
);
/** If one of these has decimals, the other amounts of its record are in major units too. */
export const WHOLE_PRICE = is("amount price balance (?:sub|grand_)?total");
/** Deals and the documents of a ledger are kept in major units. Payments, which often are not, have none of these. */
export const SIGN_OF_A_DEAL_OR_BILL = is("(?:\\w+_)?clos(?:e|ing)_date deal_(?:name|stage) due_date");
export const CURRENCY_KEY = has(
  "currency currencycode (?:monetary|price)_unit ccy curr? währung waehrung moneda devise valuta",
);
/** A row with one of these may hold another currency than the record around it. */
export const ASSET_KEY = is("asset coin");
/** These codes show by themselves that a field is money. The others are also words or abbreviations, such as "cad". */
export const PLAINLY_A_CURRENCY = has("usd eur gbp jpy");
/** What payment APIs count in minor units. */
export const PAYMENT_AMOUNT = /\bamount\b|\b(?:total|subtotal|fee|net|tax|discount|balance|mrr|unit price)$/;
export const CURRENCY_CODE = /\b(?:usd|eur|gbp|jpy|chf|cad|aud|nzd|inr|cny|sek|nok|dkk|pln|brl|mxn|krw|sgd|hkd|zar)\b/g;
export const MINOR_UNITS = has("cents? pence minor");
/** Beside an amount, these say by what to divide it, or how many of its digits are decimals. */
export const DIVISOR = is("divisor");
export const DECIMAL_PLACES = is("exponent decimal_places fraction_digits");
/** Services count such things in minor units as often as not. */
export const PAYMENTS = is("payments? charges? payouts? transfers? refunds? transactions?");
export const MICROS = endsWith("micros");

/** The digits after the point in ISO 4217, where there are not two. */
export const CURRENCY_DIGITS = {
  0: /^(?:BIF|CLP|DJF|GNF|ISK|JPY|KMF|KRW|PYG|RWF|UGX|VND|VUV|XAF|XOF|XPF)$/,
  3: /^(?:BHD|IQD|JOD|KWD|LYD|OMR|TND)$/,
};
/** Payment APIs disagree on the minor unit of these, so a convention alone does not settle their scale. */
export const DISPUTED_MINOR_UNIT = /^(?:ISK|MGA|UGX)$/;

// Percents, sizes, durations and other units

export const FRACTION = endsWith(
  "(?<!(?:per|currency|fx|cost)_)(?:conversion|retention|churn|probability|(?:open|click|bounce)(?=_rate))(?:_rate)?",
);
export const PERCENT = has("(?<!\\d_)(?:pct|percent|percentage)");
/** Beside such a field, a "size" is that of a file. */
export const SIGN_OF_A_FILE = is("e_?tag mime_?type content_(?:type|hash) file_?name md5_checksum");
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
/** Beside each other, these are readings of the air, which are in degrees and in percent. */
export const TEMPERATURE = endsWith("temp temperature");
export const HUMIDITY = endsWith("humidity");
/** A row's plain `unit` applies to these fields. */
export const TAKES_ROW_UNIT = is("value state amount reading result measurement total weight distance usage dose");
/** The argument that says what a bare "value" is a reading of. */
export const EXPRESSION = is("query expr expression promql metric(?:_name)?");
export const METRIC_NAME = /^(?:__name__|metric_?name)$/i;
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
  timestamp ts date datetime dt at created updated modified expires epoch period_(?:start|end) [acm]time ^time since
  (?:start|begin|end|creat|updat|modif|open|clos|event|publish|expir|finish|unix|access|login|sent|arriv|depart|test|error)\\w*_time`);
export const TIME_SUFFIX = / (?:ms|millis|utc|seconds|secs?)$/;
/** Under such a name, a number is a figure even if the name ends as a moment's does: "revenue to date", "rows updated". */
export const NOT_A_TIME = has("\\w+_to_date (?:rows|bytes|records|files|items|lines)_\\w+ed");
/** Under such a name, "2026-11" is no month. */
export const NOT_A_MONTH = has("week wk quarter id invoice case ref number no code");
export const PART_OF_A_DATE = /^(?:date(?:time)?|start|utc|local|time_?zone|string|lang|is_recurring)$/i;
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
  total_?(?:(?:record_)?count|results?|items|rows|records|hits|size|entries|elements) num_found odata_count`);
export const MAY_BE_TOTAL_ROWS = is("total count");
export const HAS_MORE = is(`
  has_(?:more|next(?:_page)?) more(?:_records)? truncated (?:odata_)?next(?:_(?:page|cursor|token|link|page_token))? last_evaluated_key`);
export const HAS_NEXT_PAGE = is("has_(?:more|next(?:_page)?) more");
export const PAGE_SIZE = is("per_page page_size limit max_results count first top");
export const PAGE_POSITION = is("page per_page page_size limit offset start_at max_results cursor");
/** A record with one of these is a thing, such as an invoice, and its "total" is no number of rows. */
export const NOT_AN_ENVELOPE = is("id currency subtotal number tax shipping discount");
export const PAGING = is("meta(?:data)? pagination(?:_meta)? paging (?:page_)?info response_metadata links");

// States

/** What a state means, tried in this order. A state in `CONCERN` is a warning that also counts as trouble. */
export const NOT_WELL = has(`
  not_(?:ready|healthy|ok|responding|reachable|connected|compliant) non_?compliant no_(?:show|response) ^exited_[1-9]\\d*`);
export const RECOVERED = endsWith("(?<!not_)(?:resolved|recovered|cleared|fixed)");
export const NEGATED = /^(?:no|not|non|never) | (?:no|not|free)(?: |$)/;
export const DANGER = has(`
  err errors? errored fail fail(?:ed|ing|ures?) fatal crit critical emergency panic urgent blocked rejected declined refused denied
  overdue past_due unhealthy ^down$ offline out_of_stock triggered firing alerting alarm ^alert$ ^red$ crash\\w* back_?off
  oom(?:_?killed)? evicted timed_out ^timeout$ exceeded breached violated unreachable outage broken faulted bounced
  undeliver\\w+ uncollectible disputed chargeback fraud\\w* ^dead$ off_track unschedulable impaired ^expired$ ^stuck$
  complained locked_out compromised infected invalid unauthori[sz]ed forbidden ^missed$ quarantined`);
export const CONCERN = has(`
  warn warning degraded unstable at_risk unavailable disconnected regressed flaky delayed ^late$ ^yellow$ low_stock
  (?:action|attention|payment_method)_required requires_(?:action|payment_method) needs_(?:attention|response) suspended
  out_of_(?:sync|date) outdated ^missing$ escalated revoked stale stalled drifted expir(?:ed|ing) on_?backorder behind
  no_data conflicts? restarting rollback rolled_back partially_(?:succeeded|successful)`);
export const WAITING = has(`
  pending waiting awaiting queued paused on_hold ^hold$ refunded ^high$ review acknowledged unresolved unfulfilled unpaid unshipped
  partial(?:ly)? tentative incomplete terminating maintenance payment_due changes_requested ^modified$`);
export const SUCCESS = is(`
  ok(?:ay)? success(?:ful)? succeeded active paid done completed? pass(?:ed|ing)? healthy approved delivered resolved merged
  online enabled ready available in_stock up(?:_(?:\\d|about|less).*)? green operational connected confirmed accepted fulfilled solved fixed verified
  publish(?:ed)? live deployed applied settled captured paid_out subscribed (?:closed_)?won marked_as_paid on_track synced bound added valid finished`);
export const UNDER_WAY = is(`
  info notice new (?:re)?open(?:ed)? running in_(?:progress|transit) transit progressing processing shipped scheduled started building deploying
  doing ongoing trialing in_trial authori[sz]ed sent unread investigating working(?:_on_it)?`);
export const STEP_DONE = endsWith("(?:create|update|import|build|deploy\\w*)_(?:completed?|succeeded)");
export const STEP_UNDER_WAY = endsWith("in_progress");
/** The words of states that some services write without spaces, as in "outofstock" or "closedwon". */
export const WORD_IN_A_STATE = new RegExp(
  oneOf(`appointment scheduled qualified presentation decision maker bought contract sent closed
  won lost marketing sales lead back order stock timed progress started hold data sync buy out not of on in to no`),
  "g",
);
/** Under these states, a date that has passed is overdue. */
export const UNFINISHED = is(`
  new (?:re)?open(?:ed)? to_?do not_started in_(?:progress|review) started doing blocked review testing on_hold pending past_due unpaid sent needs_action`);
/** Things of this kind are in trouble for as long as they are open or active. */
export const ALARM = endsWith("alerts? alarms? incidents? outages? problems?");
export const STATES_OF_A_LIVE_ALARM = "active open opened started ongoing investigating identified fixing".split(" ");
export const NAMES_AN_ALARM = is("alertname (?:alert|alarm|incident)_(?:name|number|id)");
export const HIGHEST_PRIORITY =
  /^(?:urgent|highest|critical|fatal|blocker|show stopper|immediate|severe|extreme|emergency|(?:p|sev) ?[01]|1 critical)\b/;
/** At such a level, a thing is an error that has been reported. */
export const LEVEL_OF_AN_ERROR = is("error critical fatal");
export const NO_PRIORITY = is("none not?_priority normal default");
export const HIGH_PRIORITY = /^(?:high|major|error|(?:p|sev) ?2|2 high)\b/;
/** A state that says less than another beside it: "completed" beside "failure", or "closed" beside "merged". */
export const ENDED = is("completed? finished");
/** The state of a detail, such as a person's answer or a printout. It is a thing's state only if it is trouble. */
export const STATE_OF_A_DETAIL = is(
  "(?:response|assignee|print|email|comment|ping|queue|clean)_status provisioning_state launch_stage",
);
/** Under a name such as "payment status", such a state does not say by itself what it is about. */
export const VAGUE_STATE = is("pending unknown none");
export const OWN_STATE = /^(?:(?:current|overall|display|ready) )?(?:state|status)\b/;
/** An order shows this beside its own state. */
export const STATE_OF_PAYMENT = endsWith("(?:payment|financial)_status");
export const STAGE_OF_A_JOB = is("queued running finished");
export const DONE_FLAG = is("(?:is_|due_)?(?:completed?|done|checked|closed|resolved|archived)(?:_at)?");
/** The states of something that is worked on, which a message is not. */
export const TRACKED = is("(?:re)?open(?:ed)? closed new snoozed resolved in_progress");
/** Once a thing is in such a state, its priority is no alarm. */
export const AT_REST = is("inactive ok normal done completed? closed cancell?ed suppressed muted ignored");
export const SETTLED = is("paid done completed? resolved solved closed cancell?ed");
export const STILL_OWED = is("balance amount_(?:due|remaining)");
/** A flag that is a state when it is set. A moment such as "merged at" is such a flag too. */
export const FLAG = is(`
  draft merged refunded disputed archived (?:due_)?completed? done checked resolved cancell?ed deleted trashed disabled suspended paused
  blocked failed overdue unread starred flagged building prerelease deprecated pending closed expired conflicts
  acknowledged snoozed escalated private internal unsubscribed favou?rite`);
export const FLAGGED_MOMENT = is("(?:merged|cancell?ed|archived|deleted|completed)_(?:at|on)");
/** A flag that is a state when it is not set, with the word for that state. */
export const UNSET_FLAGS = new Map(
  Object.entries({
    read: "unread",
    seen: "unread",
    active: "inactive",
    enabled: "disabled",
    healthy: "unhealthy",
    public: "private",
    visible: "hidden",
    online: "offline",
    "in stock": "out of stock",
    up: "down",
    ready: "not ready",
    success: "failed",
    passed: "failed",
  }),
);
/** Any field whose name, or whose record's, has one of these words may report trouble, unless it is a past or a setting. */
export const MAY_REPORT_TROUBLE = has(
  "status state health result outcome conclusion stage phase level type reason verdict sync",
);
/** A thing is in trouble if one of these parts of it is. */
export const PARTS_THAT_REPORT = is("cases tests checks jobs steps stages");
export const NOT_THE_PRESENT = has(
  "prev previous old from desired target default on if policy filter threshold history",
);
export const CAUSE_OR_SORT = endsWith("type source reason mode");
export const LIST_OF_MARKS = is("label_ids flags");
export const PART_OF_AN_ADDRESS = has("zip zipcode postal postcode city");
export const MARKS = is("unread starred flagged draft spam");
/** The states of an appointment. Anything else with a start and an end, such as a sprint or a job, is no event. */
export const EVENT_STATE = has(`
  confirmed tentative cancell?ed scheduled active accepted declined busy free upcoming waiting booked approved pending draft`);

// Roles. Each list has the names of one role, in tiers from the best to the worst.

/** @param {string} tiers Separated by commas. */
const ranked = (tiers) => tiers.split(",").map(is);

const PERSON_SUFFIX =
  "(?:_(?:(?:display|full|real|user)_)?(?:name|login|username|email|profile|details|(?:extra_)?info|title|ref))?";
export const ROLE_NAMES = {
  title: ranked(`
    title display_title subject headline, (?:friendly|(?:entity_)?display)_?name short_description, summary question, name filename,
    full_?name real_name names topic, (?:deal|alert|event|task|item|product|file|page|post|project|campaign|job|track)_?(?:name|title)`),
  // What heads a thing that has no title.
  heading: ranked(`
    content(?:_plaintext)? text message msg line raw (?:\\w+_)?body (?:\\w+_)*(?:commit|display|ci)_message, description memo comments, (?!category_|account_)(?:\\w+_)+(?:name|title|subject) label, instance host(?:_?name)? domain path,
    notes? email(?:_address)? login username symbol, action event(?:_type)? schedule`),
  reference: ranked(`
    identifier (?:short|tiny|display|friendly|readable|increment|sequential)_id id_(?:short|readable), key, iid number counter,
    (?:issue|incident|ticket|case|order|invoice|doc|run|build|pr|pull|task|tracking|flight|receipt)_?(?:number|num|no|key) (?:pull|merge)_request_id,
    ref reference sku ticker symbol, id, sha commit(?:_(?:id|sha|hash))? hash`),
  state: ranked(
    "(?:state|status)(?:_(?:value|name|text|label|extra_info))? current_(?:milestone|phase), health conclusion result outcome phase, (?:\\w+_)*(?:status|state|stage|health)(?:_name)? \\w+stage (?:log_?|detected_)?level",
  ),
  priority: ranked(
    "priority_(?:label|name|text), priority, (?:\\w+_)?severity(?:_(?:level|label|name))? impact urgency importance",
  ),
  assignee: ranked(
    `(?:assignees?|assigned_to|assignments|responsible)${PERSON_SUFFIX}, (?:owners?|lead)${PERSON_SUFFIX}`,
  ),
  author: ranked(`
    (?:from|authors?|sender|(?:primary_)?customer|consumer|requester|caller|artists?)${PERSON_SUFFIX} channel_title,
    (?:user|client|requested_(?:for|by)|reporter|organi[sz]er|actor|by|culprits|contact|member|person|billing(?:_address)?|buyer|payer|payee|vendor|merchant)${PERSON_SUFFIX},
    (?:(?:\\w+_)?(?:creator|author)|(?:created|opened|posted|submitted|triggered)_by(?:_user)?|uploader|publisher)${PERSON_SUFFIX}`),
  amount: ranked(`
    (?:grand_|order_)?total total_(?:price|amount|amt|money|incl?_tax)(?:_set)? (?:row|line)_total, amount(?:_money)?, (?:current_|unit_)?price,
    amount_due (?:current_)?balance current, (?:min_|min_variant_)price unit_amount cost (?:monetary_|estimated_|deal_)?value mrr, \\w+_(?:total|amount|price)`),
  time: ranked(`
    (?:date|time|timestamp|ts|dt|datetime|when|clock) (?:txn|transaction|invoice|order|purchase|issue|publish|release)_date
    (?:date_|time_)?(?:received|sent|published|posted|occurred|last_(?:seen|checked|occurrence))(?:_\\w+)*,
    (?:date_)?(?:created?|creation|opened|added|started|start|triggered|submitted|launch)(?:_\\w+)* starts_at,
    (?:date_|last_?|sys_|server_)?(?:updated?|modified|edited|changed|activity|pushed)(?:_\\w+)* date_last_\\w+,
    last_\\w+ (?:\\w+_)+(?:at|time|date|timestamp|ts)`),
  due: ranked("due(?:_?(?:date|on|at|by))? deadline(?:_at)? target_date, (?:clos(?:e|ing)_?date|expires(?:_at)?)"),
  start: ranked("(?:dt)?(?:starts?|begins?)(?:_?(?:at|on|time|date|date_?time))? scheduled_start(?:_time)?"),
  end: ranked("(?:dt)?(?:ends?|finish)(?:_?(?:at|on|time|date|date_?time))? scheduled_end(?:_time)?"),
  labels: ranked("labels tags, categories topics keywords genres tag_list"),
  progress: ranked("progress (?:percent|pct)_(?:completed?|done) completion(?:_(?:percent|percentage))?"),
  link: ranked(`
    (?:html|web|browser|app|admin|public|share|view|hosted_\\w+|web_view|permalink|page|dashboard)_(?:url|link) permalink shortlink webui web html dashboard,
    url link view link_to_view absolute_url short_url external_urls? uri, (?:receipt|join|inspector|profile)_url`),
  body: ranked(`
    (?:raw_)?(?:body|content)(?:_(?:html|text|markdown))? markdown payload, description(?:_(?:html|markdown))? desc text html \\w+_body comment_text selftext message msg comment review abstract overview,
    notes? details agenda bio, snippet excerpt summary (?:body_)?preview highlights?`),
  error: ranked("(?:last_)?(?:error|failure)(?:_?(?:message|msg|text|description))?, (?:error|failure|fail)_reason"),
};
/** A short form of a body, which a list shows in its place. */
export const EXCERPT = is("snippet excerpt (?:body_)?preview summary highlights?");
export const DOCUMENTS = is("files? documents? docs? pages? folders? notes? dashboards?");
export const WATCHERS = is("monitors? alarms? checks?");
export const TIME_OF_A_STATE = is("(?:\\w+_)?(?:state|status)_(?:modified|updated|changed|change)(?:_\\w+)?");
/** How a row words a time whose name has a bare verb, as "update time" has. */
export const VERBS_OF_TIMES = new Map(
  Object.entries({
    update: "updated",
    state: "changed",
    overall: "changed",
    launch: "launched",
    close: "close date",
    closing: "close date",
    deadline: "due",
    first: "first seen",
    finish: "finished",
  }),
);
/** The time of a thing itself, and the words that any other time's name needs in a column but not in a row. */
export const PLAIN_TIME =
  /^(?:date|time|timestamp|ts|dt|datetime|when|clock)$|^(?:txn|transaction|invoice|order|purchase|issue) | ts$|^status|^last time|creat|^add |receiv|sent|posted|added|opened|triggered|occurred|internal|^start/;
export const PARTS_OF_A_TIME_NAME =
  /\b(?:at|on|by|time|timestamp|millis|ms|sys|server|utc|gmt|last(?= (?:\w+ed|update)\b))\b|(?<!up)date\b/g;
export const SIGN_OF_A_THING = has("url link uuid assignees? author labels body description");
export const MESSAGE = is("body(?:_\\w+)? \\w+_body text content message msg comment(?:_text)? notes? review payload");
/** Beside a figure under such a name, a note is a remark on a thing, and no message. */
export const WHAT_A_NOTE_IS_ON = is("hours minutes value amount price currency \\w+_currency");
export const PART_OF_A_MESSAGE = is("rating stars attachments files reply_count type duration");
export const COMMIT = has("sha commit hash");
export const EVENTS = is("events?");
export const HISTORY = is("history experience positions");
export const APPOINTMENTS = is("meetings? bookings? appointments? webinars?");
export const TIME_OF_AN_APPOINTMENT = ranked("date_?time, time date");
export const SIGN_OF_AN_EVENT = has("attendees join_url meeting");
export const NOT_A_THINGS_TIME = has("^end birth ^expir\\w+ ^next");
/** A noun whose singular is the same without its "s". */
export const REGULAR_PLURAL = /^[a-z]{3,}(?<![aiusx]|xe|[cs]he|[su]se|new|serie|movie|cookie)s$/;
/** A namespace before a key, as in "System.Title" or "hs_timestamp". */
export const NAMESPACE =
  /^(?:[A-Z]\w*\.)+(?!Name$|Id$|Email$)(?=[A-Z]\w*$)|^(?!is|cc|to|on|in|no|by|id|ip|at|up|my|as|of|tz|db|os|vm|pr)[a-z]{2}_(?=[a-z]{4})/;
/** Under such a name, "merge_request_event" is one of a few choices, and can be written as words. */
export const CHOICE = endsWith("type source reason event method mode trigger category industry");
export const FULL_NAME = ranked("real_?name full_?name, display_?name");
export const FIRST_NAME = is("(?:first|given)_?name");
export const LAST_NAME = is("(?:last|family|sur)_?name");
export const HANDLE = endsWith("login username");
export const PART_OF_A_NAME = endsWith("(?:first|given|last|family|sur)_?name");
export const EMAIL = /^emails?\b/;
export const SEVERITY = is("severity");
export const SUBJECT = is("subject");
export const NAME = is("name");
export const KEY = is("key");
export const ID = is("id");
/** Further in, a mere text is a person only under such a name. */
export const SURELY_A_PERSON = /^(?:from|sender|author)/;
/** Beside an assignee, such a person is the one that a thing is "by". Any other is who it is for. */
export const MAKER = has("from authors? sender user reporter creator by requester caller");
export const RECIPIENT = is("to (?:to_|primary_)?recipients?");
/** In a message, these come before a name such as "customer". The speakers name the author, if only by an id. */
export const WRITER = ranked("real_?name author from sender, created_by user");
export const SPEAKER = ranked(
  "real_?name (?:user|display|nick|screen)_?name, user author from sender (?:author|sender|from|user)_id",
);
/** A list that comes with an answer, to name the people whom that answer gives by their ids. */
export const DIRECTORY = is("users people members agents");
/** A record of such lists, for people and for anything else. */
export const LOOKUP_TABLES = is("includes included related(?:_\\w+)? lookups references");
export const OTHER_PEOPLE = has(`
  ^to$ ^b?cc$ recipients attendees participants reviewers? watchers followers members assignees?$ reporter$ creator organi[sz]er ^\\w+_by$`);
export const DIFF = is("patch diff");
export const FILE_PATH = ranked("filename new_path, (?:file_)?path file");
export const LOG_LINE = is("message msg line raw");
/** What wrote a line of a log. */
export const LOG_SOURCE = is("service app container(?:_name)? logger component");
export const LOG_STREAM = is("stdout stderr");
export const TIME_OF_A_READING = is("time timestamp ts date at");
/** The figures of one period, broken down. */
export const BUCKETS = is("groups buckets results breakdown");
export const LOG_LEVEL = is("(?:log_?|detected_)?level severity");
export const LEVEL = is("trace debug info notice warn(?:ing)? err(?:or)? critical fatal");

/** What a thing belongs to or is a kind of, which a row shows without a label. */
export const CONTEXT = ranked(`
  (?:issue_?|work_item_|story_|task_|ticket_|incident_|instance_)?type definition pipeline workflow (?:\\w+_commit_|source_)?ref industry service project repo(?:sitory)? schedule location venue room area job country company(?:_name)? album,
  teams? namespace environment (?:head_|source_|target_)?branch node_name milestone category language region admin1 city job_title
  instance host image format channel folder list section reason component key target availability_zone board department role email`);
/** Figures that people look for. */
export const NOTABLE = has(`
  ^current restarts? errors failures comments replies stars stargazers votes points likes views downloads population
  inventory stock quantity ^count$ ^temperature$ temp$ ^cpu$ humidity speed rating members rate score rank distance
  member_count occurrences events users qty`);
/** Even a zero is worth saying of these. */
export const STOCK = has("inventory stock quantity");
/** Settings and limits, which say little of the thing itself. */
export const SETTING = has(
  "min max step supported default modes policy class method attempt\\w* auto pause queue estimated locale time_?zone reminder",
);
/** Such a flag says what may be done with a thing, or how it stands to the caller, and not what it is. */
export const PERMISSION = has("^allow\\w* ^can \\w+able subscribed seen ^is_(?:organi[sz]er|public) ^open$ ^active$");
/** A whole number under such a name is one of a service's own codes, which tells a person nothing. */
export const CODED = endsWith("type mode flags source category filter format visible_to (?:exit|role|sub)_?status");
/** Without a unit, such a number cannot be read. */
export const NEEDS_A_UNIT = /duration|estimate$|^time| time$|ratio$|interval|timeout|frequency|^(?:size|width|height)$/;

// Plumbing

/** The members of these records are the thing's own. */
export const ENVELOPE = is(`
  fields properties attributes meta meta_?data spec payload headers snippet data node source annotations labels statistics
  content_details dimensions details? dates when vcs totals balances settings custom_fields profile values cells column_values main weather metrics sys`);
/** A list under such a name has a record for each field, with the field's name and value among its members. */
export const CUSTOM_FIELDS = is("column_values custom_(?:fields|attributes) (?:meta)?fields properties attributes");
/** The one member that such a record exists for. */
export const WRAPPED = is(
  "nodes edges results response data items values? display_value presentation shop_money total_count",
);
/** Such a key does not say what it holds. */
export const HOLDER = is("nodes edges results? response data items values? list payload");
export const PLUMBING = has(`
  etag cursor token uuid guid gid ids? uid href self expand livemode ^object$ ^kind$ ^entity(?:_type)?$ api_version resource_version revision
  generat\\w+ fingerprint checksum slug handle icons? avatars? gravatar thumbnails? template (?:sort|child|day|item|execution)_order ^colou?r$ view_style viewport ^og ^proxy ^cache credits_used
  ^pos$ ^sequence$ hash sha\\d* digest secret password passcode signature ^mime_type$ content_type$ ^path_lower$ charset class_list offset typename ^rel$ curies
  permissions customfield ^result_type$ parsed (?:gmt|utc)$ size_estimate feature_code (?<!issue_)links
  context$ reactions references$ ^watches$ arn polyline ^resource_(?:sub)?(?:type|state)$`);
/** The passages in which a search found its words. */
export const MATCHES = is("(?:text_)?matches highlights snippets");
/** What a search engine says about how it found a hit. */
export const ABOUT_A_SEARCH = has("score rank positions? engines? relevance");
export const TYPE_TAG = endsWith("type");
export const API_ADDRESS =
  /^https?:\/\/(?:api[.-]|[^/]*apis?\.[^/.]+\.\w+\/)|\/(?:_?apis?|rest|v\d[\d.]*|wp-json)\/|\.json$|\{/i;
/** The members of an envelope that describe the answer, and are not part of it. */
export const ABOUT_THE_ANSWER = has(`
  ^meta_?(?:data)?$ ^page$ ^info$ policies pagination paging page_info ^links$ response_metadata extensions included includes units ^default facets
  ^instructions$ ^hints?$ ^tips?$ ^next_steps$ ^related ^stats$ ^statistics$ ^applied ^schema$ ^names$ ^errors$ warnings`);
/** What an envelope says of paging, or repeats of the request. */
export const OF_NO_INTEREST = has(`
  ^done$ total count (?:num|number)_\\w+ returned results? hits found size limit page pages start end max next previous after before dist cod cnt items pagelen definition$ message more took query params
  status state stat success ok ^err$ ^code$ time version time_?zone latitude longitude elevation role response \\w+_ms type$ ^url$`);
/** The headers of a mail that people read. */
export const MAIL_HEADER = is("from to b?cc subject date reply_to");
/** What an envelope says that a person must not miss. */
export const CAUTION = has(
  "errors? warnings? message$ incomplete truncated partial failed failures skipped rejected notice note answers?",
);
/** The tally of a run of tests or checks. */
export const TALLY = is("(?:total_|num_)?(?:pass|fail|skip|error|success)(?:ed|ped|ures|s)?(?:_count|_tests)?");
/** @type {Record<string, string>} */
export const LABELS_OF_A_TALLY = { "pass count": "Passed", "fail count": "Failed", "skip count": "Skipped" };
/** What a search or a playlist says about the thing that it holds. */
export const IS_ABOUT_A_HIT = has("id cursor kind type score index at updated date context highlights?");

// Prose around an answer

/** A line that only says that results follow. */
export const ANNOUNCEMENT =
  /\b(?:found|retrieved|fetched|showing|listed|returned) \d|^(?:\w+ )?results(?: for ["'].*)?$|^[^:]+:$|^\W*\w+ (?:details|\(\d+(?: total)?\))$|^[\w ]+ (?:retrieved|fetched) successfully\W?$/i;
/** With one of these, such a line says more than that. */
export const NEWS =
  /[.;] |⚠|\b(?:but|only|not?|more|warnings?|errors?|fail\w*|partial\w*|truncated|first|deleted|removed)\b/i;
export const WARNING_LINE = /^\W*(?:⚠|❌|(?:warning|error|failed|note)\b)/i;
/** What a result says anywhere if a part of a write failed. */
export const REPORT_OF_FAILURE = /\bfail(?:ed|ures?)\W{1,4}[1-9]|\b[1-9]\d* (?:\w+ )?(?:failed|failures?|errors?)\b/i;
/** Advice that a server gives to the chat's model. */
export const FOR_THE_MODEL =
  /\b(?:(?:with|to|ask|tell|show|inform|have) the user|suggested presentation|display these|(?:use|call) (?:the )?`?[a-z]+(?:_[a-z]+)+`? (?:tool|to|with|for))\b/i;
export const TIP = /^\W*(?:tip|hint)\W+use `?[a-z]+_[a-z]/i;
export const HEADING_OF_ADVICE =
  /^#{1,6} (?:using this information|response notes|next steps\n[^]*\b(?:get|list|search|update|find)_[a-z]+)/i;
const WRITTEN = oneOf(`created updated deleted removed added sent posted saved closed merged archived moved assigned
  scheduled cancell?ed completed resolved uploaded triggered published submitted`);
const THING = oneOf("issue task ticket page comment card event record project file message");
/** A line that says that a write went well, as in "Task created:" or "Successfully sent the message". */
export const CONFIRMATION = new RegExp(
  `^(?:[✅✓✔]\\uFE0F? *)?(?:[^.\\n]{0,80}\\b(?:successfully (?:\\w+ed|sent|set)|(?:\\w+ed|sent|set) successfully)\\b.*|\\p{L}+(?: [#\\p{L}\\d-]+)? ${WRITTEN}[.:!]|${WRITTEN} (?:\\d+ \\w+\\.|${THING} ["'#\\w].*)|${THING} ${WRITTEN} (?:to|in|with) .*)$`,
  "iu",
);
/** With such a word, a line is no plain good news about a write. */
export const RESERVATION =
  /\b(?:no|not|nothing|none|never|0|but|last|recently|warnings?|errors?|fail\w*|partial\w*|retrieved|fetched|listed|loaded|\w+n't)\b/i;
