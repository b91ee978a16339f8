/** @import { Fields, Value } from "../readers/types.js" */
/** @import { Group } from "./groups.js" */

/**
 * @typedef {"number" | "money" | "percent" | "bytes" | "duration" | "date" | "year" | "id" | "status" | "link"
 *   | "latitude" | "longitude" | "boolean" | "person" | "labels" | "text" | "nested" | "empty"} Kind
 */

/** @typedef {"sum" | "average" | "min" | "max" | "count"} Aggregate */

/**
 * The part that a field plays in a thing. `genui/components/properties.py` describes each.
 * @typedef {"title" | "reference" | "state" | "priority" | "author" | "assignee" | "amount" | "progress" | "time" | "due"
 *   | "start" | "end" | "labels" | "link" | "body" | "error" | "plumbing"} Role
 */

/** @typedef {"neutral" | "info" | "success" | "warning" | "danger"} Tone */

/**
 * What a spec says about a field. It overrules any guess.
 * @typedef {{
 *   label?: string, format?: string, currency?: string, scale?: string, unit?: string, role?: Role,
 *   tones?: Record<string, Tone>
 * }} FieldSettings
 */

/** @typedef {FieldSettings & {field: string}} ColumnSpec */

/**
 * All that a guess about one field may rest on.
 * @typedef {object} Evidence
 * @property {string} key
 * @property {string} name The key as words.
 * @property {string} [subject] What a field with a name such as "value" measures, if the rows say so.
 * @property {string} note What the output schema says of the field.
 * @property {Value[]} values A sample without blanks. A number that was written with trailing zeros is that text.
 * @property {Group} group
 */

/**
 * What a field means. The functions take the record that holds it.
 * @typedef {object} Meaning
 * @property {Kind} kind
 * @property {"sum" | "average"} [combines] How rows combine unless a spec says. Only a measure has this.
 * @property {boolean} [mayBeIdentifier] Nothing shows that these numbers are quantities, so they are shown as they came.
 * @property {(record: Fields) => string} [currencyOf]
 * @property {(record: Fields) => string} [unitOf]
 * @property {(record: Fields) => string} [partitionOf] Keeps rows apart in sums, where they have no unit to show.
 * @property {(record: Fields) => number | null} [divisorOf] 100 for cents or points. Null if the scale is not known.
 * @property {string[]} [needsScale] The formats for which an editor would have to choose the scale.
 * @property {RegExp} [unitInName] The part of the name that the formatted values make redundant.
 * @property {"day" | "moment" | "unsure"} [clock] What a date is, which matters where it falls on midnight in UTC.
 * @property {(value: Value) => Value} [toDate] Rewrites a date so that `toTime` can read it.
 */

/**
 * The one description of a field, which every component and dialect uses. The functions take a row.
 * @typedef {object} Field
 * @property {string} field A key of the row, or a JSON pointer into it.
 * @property {string} name The field's key as words.
 * @property {string} label
 * @property {Kind} kind
 * @property {Meaning} meaning What the data and the spec's top-level "fields" say, whatever one component says.
 * @property {(row: Value) => Value} value
 * @property {(row: Value) => string} exact The value as it arrived.
 * @property {(row: Value) => string} text The value, formatted.
 * @property {(row: Value) => number | null} number To calculate with: money in major units, and a percent as a fraction.
 * @property {(row: Value) => number} divisor What `number` divides the value by, such as 100 for cents.
 * @property {(row: Value) => string} unit The currency or unit, if any. Numbers with different ones never combine.
 * @property {boolean} showsUnit Whether formatted values include their unit.
 * @property {(number: number | bigint, unit: string) => string} format Formats a calculated number as the column does.
 * @property {(row: Value) => number | string | null} sortKey A number wherever the value has a size or a time.
 * @property {() => boolean} hasSize Whether the values are numbers, or quantities in text.
 * @property {(text: string) => number | null} parseQuantity Reads "5 MB" or "2 h" into the terms of the sort key.
 * @property {(row: Value) => Clock | undefined} clock For a date.
 * @property {boolean} isRelative Whether a date is shown by its distance from now.
 * @property {(row: Value) => Tone} tone For a state.
 */

/**
 * A date, with how to show it. `offset` is the one it was written with, and only an instant moves between time zones.
 * @typedef {{time: number, offset: number, timeZone?: string, hasTime: boolean, isInstant: boolean, suffix: string}} Clock
 */

/** The kinds that are shown as numbers, and line up on the right. */
export const NUMERIC_KINDS = ["number", "money", "percent", "bytes", "duration", "latitude", "longitude"];
