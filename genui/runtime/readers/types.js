/**
 * JSON, with integers that a double cannot hold as bigints. Rows are an array of records.
 * @typedef {null | boolean | number | bigint | string | Value[] | {[key: string]: Value}} Value
 */

/** @typedef {{[key: string]: Value}} Fields */

/** @typedef {[key: string, value: Value, spelling?: string]} Entry A member of a record. See `spellingOf`. */

/**
 * A tool's result as the host delivers it. Nothing about its shape can be relied on.
 * With `isUnanswered`, the host took the call and gave nothing back, so the content is the view's own words.
 * @typedef {{content?: unknown, structuredContent?: unknown, isError?: unknown, _meta?: unknown, isUnanswered?: boolean}} ToolResult
 */

/** @typedef {{time?: string, level?: string, message: string}} LogEntry */

/** @typedef {{html: string, renderData?: Fields, height?: string}} Widget An MCP-UI HTML widget. */

/**
 * One piece of a result, in the form that suits it best. A note is the reader's own remark, such as a limit it met, or
 * a widget, which only some views run.
 * @typedef {{kind: "data", value: Value, isItems?: boolean}
 *   | {kind: "text" | "markdown" | "diff", text: string, isRestatement?: boolean}
 *   | {kind: "note", text: string, widget?: Widget}
 *   | {kind: "code", text: string, language?: string, isProse?: boolean}
 *   | {kind: "log", entries: LogEntry[]}
 *   | {kind: "media", mimeType: string, base64: string, name?: string}
 *   | {kind: "link", uri: string, name?: string, description?: string, mimeType?: string}} Part
 */

/**
 * @typedef {object} Reading
 * @property {"ok" | "empty" | "error"} status
 * @property {Part[]} parts Everything that the result holds, in order.
 * @property {Value} data What a spec's pointers bind to: the main data part, else the text, else null.
 * @property {Reading} [asWritten] If items were found in Markdown or in blocks of text, the reading without them. A
 *   spec that does not fit the items gets this one.
 */

/**
 * A part, or text that no reader has claimed yet.
 * @typedef {Part | string} Piece
 */

/**
 * What a reader may know of the whole text.
 * @typedef {object} Context
 * @property {(source: string) => boolean} standsOut Whether this much text is worth lifting out of a Markdown document.
 * @property {(text: string) => Part[]} read Reads text that is wrapped inside this one.
 */

/**
 * Claims what it recognises in one pass, and hands back the rest. Null means that it found nothing.
 * @typedef {(text: string, context: Context) => Piece[] | null} Reader
 */

export {};
