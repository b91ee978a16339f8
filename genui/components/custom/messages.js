// What the view and a custom component's frame say to each other. The code in `inside/` shares its frame with the
// script, so it is only a convenience: every rule is enforced on the view's side.

/** @import { FieldSettings } from "../../runtime/fields/types.js" */
/** @import { ToolResult } from "../../runtime/readers/types.js" */

/** A taller frame scrolls. */
export const MAX_HEIGHT = 4000;

/** @typedef {{theme: "light" | "dark", style: string}} Appearance The theme, and the inline style of the view's root. */

/**
 * The first message. It brings the port that carries all others.
 * @typedef {object} Setup
 * @property {{html: string, css?: string, script?: string}} code
 * @property {string} data JSON, which keeps the order of numeric keys where a clone would not.
 * @property {boolean} findsItems Whether the data is items that were found in text. If so, answers are read that way too.
 * @property {Record<string, unknown>} input
 * @property {string[]} tools
 * @property {boolean} isCard
 * @property {Appearance} appearance
 * @property {{locale?: string, timeZone?: string}} region
 * @property {Record<string, FieldSettings>} fields The spec's own.
 */

/**
 * @typedef {object} CallRequest
 * @property {number} id
 * @property {string} name
 * @property {Record<string, unknown>} args
 * @property {{x: number, y: number}} [pressed] The middle of the lower edge of what the person pressed, in the frame.
 * @property {boolean} showsFailure Whether the caller shows a failure itself, as a built-in component does.
 */

/** @typedef {{id: number, result?: ToolResult, error?: string}} CallAnswer */

/** @typedef {({type: "appearance"} & Appearance) | ({type: "answer"} & CallAnswer)} MessageToFrame */

/**
 * After a `fault` the component goes on; after a `crash` its data is shown instead.
 * @typedef {{type: "started"}
 *   | {type: "height", height: number}
 *   | {type: "omissions", words: string}
 *   | {type: "fault" | "crash", reason: string}
 *   | ({type: "call"} & CallRequest)} MessageFromFrame
 */
