// Finds the words that a nested value goes by: a record's name, the people in a field, and the labels in a list.

/** @import { Fields, Value } from "../readers/types.js" */
import { isRecord, isScalar, toText } from "../readers/values.js";
import { toPlainText } from "../richtext/index.js";

const NAMES = ["name", "title", "label", "displayname", "fullname", "realname", "login", "username", "filename"];
const FULLER_NAMES = ["displayname", "fullname", "realname", "globalname", "fullnamedisplay", "handle"];
const CONTACTS = ["email", "emailaddress", "address", "mail"];
const STREETS = ["line1", "address1", "addressline1", "street", "street1", "streetaddress"];
const ADDRESS = [...STREETS, "city", "locality", "provincecode", "state", "zip", "postalcode", "country"];
const LISTS = ["nodes", "edges", "results", "data", "items", "values"];
const ID_IN_BRACKETS = / \((?:id:? ?\S+|[^\s@]+@\S+|[\da-f-]{32,40})\)$/i;
const MAX_MAILBOXES_LENGTH = 2000;

/**
 * A record's texts, under its keys in lower case and without separators.
 * @param {Fields} record
 */
function textsIn(record) {
  /** @type {Map<string, string>} */
  const texts = new Map();
  for (const [key, value] of Object.entries(record))
    if (value && typeof value === "string") texts.set(key.toLowerCase().replace(/[ _-]/g, ""), value);
  return texts;
}

/**
 * What a record is called, if anything.
 * @param {Value | undefined} value
 * @returns {string | undefined}
 */
export function nameOf(value) {
  if (!isRecord(value)) return undefined;
  const texts = textsIn(value);
  /** @param {string[]} keys */
  const all = (keys) => keys.flatMap((key) => texts.get(key) ?? []);
  // A name may come in parts, or among a record's attributes.
  const [name = nameOf(value.name) ?? nameOf(value.attributes)] = all(NAMES);
  // Alone, "first" and "last" may be pages or dates.
  if (!texts.has("email")) for (const key of ["first", "last"]) texts.delete(key);
  const fullName = [
    ...all(FULLER_NAMES),
    all(["firstname", "givenname", "first", "lastname", "familyname", "surname", "last"]).join(" "),
  ];
  // Where one name is a handle, a person's own name is the one with a space.
  const spoken = name?.includes(" ") ? name : fullName.find((each) => each.includes(" "));
  const isReference = texts.has("id") && Object.keys(value).length <= 5;
  return spoken ?? name ?? (fullName.find(Boolean) || (isReference ? texts.get("summary") : cardIn(texts)));
}

/**
 * A payment card goes by its brand and its last digits.
 * @param {Map<string, string>} texts
 */
function cardIn(texts) {
  const [brand, digits] = [texts.get("brand") ?? texts.get("cardbrand"), texts.get("last4")];
  return brand && digits && `${brand[0].toUpperCase()}${brand.slice(1).toLowerCase().replace("_", " ")} •••• ${digits}`;
}

/**
 * A text without the long ids that a server puts in brackets after names, for the chat's model to use.
 * @param {string} text
 */
export const withoutIds = (text) =>
  text.includes(")") ? text.replace(/ \((?:ID: [\w-]{16,80}|[\da-f]{8}-[\da-f-]{27})\)/g, "") : text;

/**
 * Whether a record has what only a person or an account has.
 * @param {Value} value
 */
export const isAccount = (value) =>
  isRecord(value) &&
  [...textsIn(value).keys()].some((key) => /^(?:firstname|fullname|login|username|email)$/.test(key));

/**
 * A postal address on one line, if the record is one.
 * @param {Value} value
 */
export function addressOf(value) {
  const texts = isRecord(value) ? textsIn(value) : new Map();
  return STREETS.some((key) => texts.has(key)) ? ADDRESS.flatMap((key) => texts.get(key) ?? []).join(", ") : undefined;
}

/**
 * The items of a list, of a page or connection around one, or else the value alone.
 * @type {(value: Value) => Value[]}
 */
export function itemsIn(value) {
  const list = isRecord(value) && !nameOf(value) ? LISTS.map((key) => value[key]).find(Array.isArray) : undefined;
  return [list ?? value].flat().flatMap((item) => (isRecord(item) && isRecord(item.node) ? item.node : (item ?? [])));
}

/**
 * The names of the people in a field: records of users, wrappers around those, or text such as "Ada <ada@example.com>".
 * @type {(value: Value, depth?: number) => string[]}
 */
export function peopleIn(value, depth = 0) {
  return itemsIn(value).flatMap((item) => {
    if (!isRecord(item)) return inMailboxes(toPlainText(toText(item)).replace(ID_IN_BRACKETS, ""));
    const texts = textsIn(item);
    const name = nameOf(item);
    if (name) return name;
    const inner =
      depth < 2
        ? Object.values(item)
            .filter(isRecord)
            .flatMap((each) => peopleIn(each, depth + 1))
        : [];
    return inner.length === 1
      ? inner
      : (CONTACTS.map((key) => texts.get(key)).find((text) => text?.includes("@")) ?? []);
  });
}

/** @param {string} text */
function inMailboxes(text) {
  if (text.length > MAX_MAILBOXES_LENGTH || !/@[^<>@]*>/.test(text)) return text ? [text] : [];
  // A comma separates two mailboxes, unless it stands in a quoted name.
  return (text.match(/(?:"[^"]*"|[^,"])+/g) ?? []).flatMap((box) => {
    const [name, address = ""] = box.split("<", 2);
    return name.replaceAll('"', "").trim() || address.replace(">", "").trim() || [];
  });
}

/**
 * A label's name, and its value if it has one, as in "team: Ops".
 * @param {Fields} label
 */
function labelOf(label) {
  const name = nameOf(label) ?? toText(label.tag ?? label.topic);
  return name && label.value && typeof label.value === "string" && label.value !== name
    ? `${name}: ${label.value}`
    : name;
}

/**
 * The labels in a field, each with its colour if the data gives one in hexadecimal.
 * @type {(value: Value) => {name: string, color?: string}[]}
 */
export function labelsIn(value) {
  const items =
    typeof value === "string"
      ? value
          .replace(/^\[(.*)\]$/, "$1")
          .split(/[,;]/)
          .map((label) => label.trim())
      : itemsIn(value);
  return items.flatMap((item) => {
    const name = isRecord(item) ? labelOf(item) : isScalar(item) && toText(item);
    const [, digits] = /^#?([\da-f]{6})$/i.exec(isRecord(item) ? toText(item.color ?? item.colour) : "") ?? [];
    return name && !/^#[\da-f]{6}$/i.test(name) ? { name, color: digits && `#${digits}` } : [];
  });
}
