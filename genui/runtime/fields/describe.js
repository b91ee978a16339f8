// The one description of a field. Tables, cards, charts, metrics, filters, exports and outlines all get theirs here.

/** @import { Fields, Value } from "../readers/types.js" */
/** @import { Group } from "./groups.js" */
/** @import { ColumnSpec, Field, FieldSettings } from "./types.js" */
import { humanize } from "../format.js";
import {
  columnsOf,
  fieldOf,
  isRecord,
  isScalar,
  resolvePointer,
  spellingOf,
  stepsOf,
  toNumber,
  toText,
} from "../readers/values.js";
import { clockOf, dateWriter } from "./dates.js";
import { groupOf } from "./groups.js";
import { evidenceFor, meaningOf } from "./meaning.js";
import { isNamedAsQuantity } from "./measures.js";
import { labelsIn, peopleIn } from "./names.js";
import { numberWriter, withoutNoise } from "./numbers.js";
import { preview } from "./preview.js";
import { parseBytes, parseDuration, quantityParserFor } from "./quantities.js";
import { settingsInView } from "./settings.js";
import { stateIn, toneOf, toneOfPriority } from "./states.js";
import { NUMERIC_KINDS } from "./types.js";
import { SECONDS_IN, wordsOf } from "./vocabulary.js";
import { wordingIn } from "./wordings.js";

/** @type {WeakMap<Group, Map<string, Field>>} */
const described = new WeakMap();

/** @param {string | ColumnSpec} column */
export const asColumnSpec = (column) => (typeof column === "string" ? { field: column } : column);

/**
 * @param {Fields[]} rows
 * @param {(string | ColumnSpec)[]} [chosen] Every field, if left out.
 */
export const describeFields = (rows, chosen = columnsOf(rows)) => chosen.map((column) => describeField(rows, column));

/**
 * @param {Fields[]} rows
 * @param {string | ColumnSpec} column
 * @param {FieldSettings} [guess] What the field's role suggests. Anything that the spec says comes first.
 * @returns {Field}
 */
export function describeField(rows, column, guess) {
  const spec = asColumnSpec(column);
  const group = groupOf(rows);
  const cache = described.get(group) ?? new Map();
  described.set(group, cache);
  const id = JSON.stringify([spec, guess]);
  if (!cache.has(id)) cache.set(id, describe(group, spec, guess));
  return cache.get(id);
}

/**
 * A pointer names a member of an inner record. That record's own group then gives the evidence.
 * @param {Group} rows
 * @param {string} field
 * @returns {{group: Group, key: string, recordIn: (row: Value) => Fields}}
 */
function locate(rows, field) {
  if (field[0] !== "/" || rows.keys.includes(field))
    return { group: rows, key: field, recordIn: (row) => (isRecord(row) ? row : {}) };
  const key = stepsOf(field).at(-1) ?? "";
  /** @param {Value} row */
  function recordIn(row) {
    const holder = resolvePointer(row, field.slice(0, field.lastIndexOf("/")));
    return isRecord(holder) ? holder : { [key]: fieldOf(row, field) ?? null };
  }
  const records = rows.records.map(recordIn).filter((record) => record[key] != null);
  return { group: groupOf(records), key, recordIn };
}

/** @type {<T>(make: () => T) => () => T} */
function lazily(make) {
  /** @type {any} */
  let made;
  return () => (made ??= make());
}

/**
 * The nearest source that sets a format gives the currency, scale and unit too, so that no two are mixed.
 * @param {(FieldSettings | undefined)[]} sources From the nearest to the farthest.
 * @returns {FieldSettings}
 */
function mergeSettings(sources) {
  /** @param {FieldSettings} [each] */
  const formatOf = (each) => each?.format ?? (each?.currency && "money");
  const format = sources.map(formatOf).find(Boolean);
  const agreeing = sources.filter((each) => !formatOf(each) || formatOf(each) === format);
  /** @type {<K extends keyof FieldSettings>(list: typeof sources, key: K) => FieldSettings[K]} */
  const first = (list, key) => list.find((each) => each?.[key] !== undefined)?.[key];
  const [currency, scale, unit] = /** @type {const} */ (["currency", "scale", "unit"]).map((key) =>
    first(agreeing, key),
  );
  const [label, role, tones] = [first(sources, "label"), first(sources, "role"), first(sources, "tones")];
  return { label, role, tones, format: format ?? (tones && "status"), currency, scale, unit };
}

/** @type {(rows: Group, spec: ColumnSpec, guess?: FieldSettings) => Field} */
function describe(rows, { field, ...own }, guess) {
  const { group, key, recordIn } = locate(rows, field);
  const evidence = evidenceFor(group, key);
  const ofView = settingsInView(field) ?? settingsInView(key) ?? {};
  const settings = mergeSettings([own, ofView, rows.settings.get(field), guess]);
  const shown = meaningOf(evidence, settings);
  const { kind, currencyOf, unitOf, divisorOf } = shown;
  const isPlain = !(settings.format || settings.scale || settings.unit);
  // One component's format changes how a field looks, but cannot make a measure of an identifier.
  const meaning = isPlain ? shown : meaningOf(evidence, ofView);

  /** @param {Value} row */
  const stored = (row) => fieldOf(row, field) ?? null;
  /** @param {Value} row */
  const value = (row) => wordingIn(recordIn(row), key) ?? stored(row);
  /** @param {Value} row */
  const exact = (row) => spellingOf(recordIn(row), key) ?? toText(stored(row));
  /** @param {Fields} record */
  function numberIn(record) {
    const [number, divisor] = [toNumber(fieldOf(record, key)), divisorOf?.(record) ?? 1];
    return number === null || divisor === 1 ? number : withoutNoise(number / divisor);
  }
  /** @param {Fields} record */
  const unitIn = (record) =>
    (unitOf ?? currencyOf ?? meaning.unitOf ?? meaning.currencyOf ?? meaning.partitionOf)?.(record) ?? "";
  /** @param {Value} date */
  const clockFor = (date) => clockOf(date, shown, settings.format === "relative" ? undefined : settings.format);

  const writeDate = lazily(() =>
    dateWriter(
      group.records.map((record) => fieldOf(record, key) ?? null),
      clockFor,
    ),
  );
  /** @type {Map<string, ReturnType<typeof numberWriter>>} */
  const writers = new Map();
  /** Numbers line up with those in the same unit. @param {string} unit */
  function writerFor(unit) {
    const peers = kind === "number" && unitOf ? unit : "";
    if (!writers.has(peers)) {
      const records = peers ? group.records.filter((record) => unitIn(record) === peers) : group.records;
      const numbers = records.map(numberIn).filter((number) => number !== null);
      writers.set(
        peers,
        numberWriter(kind, numbers, Boolean(unitOf || settings.format) || isNamedAsQuantity(evidence)),
      );
    }
    return /** @type {ReturnType<typeof numberWriter>} */ (writers.get(peers));
  }
  const parseText = lazily(
    () => (kind === "text" && quantityParserFor(evidence.name, evidence.values.map(toText))) || false,
  );
  /** A plain number shows its unit, but not its currency, since its scale is not known. */
  const showsUnit = Boolean(kind === "money" ? currencyOf : unitOf);

  /** @param {Value} row */
  function text(row) {
    const record = recordIn(row);
    if (kind === "date") return writeDate()(value(row));
    if (kind === "person") return peopleIn(value(row)).join(", ");
    if (kind === "labels")
      return labelsIn(value(row))
        .map(({ name }) => name)
        .join(", ");
    if (kind === "status" && (settings.role || !isScalar(value(row)))) return stateIn(value(row), evidence.name);
    const [wording, number] = [wordingIn(record, key), numberIn(record)];
    if (wording) return wording;
    // The markup in a query's value is the very thing that was asked for.
    if (number === null) return rows.isQuery && isScalar(value(row)) ? exact(row) : preview(value(row));
    const divisor = divisorOf ? divisorOf(record) : 1;
    if (!shown.combines || shown.mayBeIdentifier || divisor === null) return exact(row);
    const isAsWritten = divisor === 1 && (typeof value(row) !== "number" || spellingOf(record, key));
    return writerFor(unitIn(record))(isAsWritten ? exact(row) : number, showsUnit ? unitIn(record) : "");
  }

  /** @param {Value} row */
  function sortKey(row) {
    const given = value(row);
    if (given === null || given === "") return null;
    if (kind === "date") return clockFor(given)?.time ?? toText(given);
    // A release such as "3.10" comes after "3.9", as it does in a natural sort of text.
    if (kind === "id" && typeof given !== "bigint" && exact(row).includes(".")) return exact(row);
    if (["person", "labels", "status"].includes(kind) && !isScalar(given)) return text(row);
    const parse = parseText();
    return (parse ? parse(toText(given)) : numberIn(recordIn(row))) ?? preview(given);
  }

  /** @param {string} typed */
  function parseQuantity(typed) {
    if (kind !== "duration") return (kind === "bytes" ? parseBytes : parseText() || (() => null))(typed);
    const seconds = parseDuration(typed);
    return seconds && withoutNoise(seconds / SECONDS_IN[unitIn({})]);
  }

  /** @param {Value} row */
  function tone(row) {
    const state = text(row);
    const stated = settings.tones && Object.entries(settings.tones).find(([name]) => wordsOf(name) === wordsOf(state));
    return stated?.[1] ?? (settings.role === "priority" ? toneOfPriority : toneOf)(state);
  }

  const label = evidence.subject ?? humanize(key);
  return {
    field,
    name: evidence.name,
    label: settings.label ?? (shown.unitInName && !evidence.subject ? label.replace(shown.unitInName, "") : label),
    kind,
    meaning,
    value,
    exact,
    text,
    number: (row) => numberIn(recordIn(row)),
    divisor: (row) => divisorOf?.(recordIn(row)) ?? 1,
    unit: (row) => unitIn(recordIn(row)),
    format: (number, unit) => writerFor(unit)(number, showsUnit ? unit : ""),
    showsUnit,
    sortKey,
    hasSize: () => NUMERIC_KINDS.includes(kind) || kind === "year" || Boolean(parseText()),
    parseQuantity,
    clock: (row) => clockFor(value(row)),
    isRelative: settings.format === "relative",
    tone,
  };
}
