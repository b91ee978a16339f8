// What the shell needs of a host, whatever its protocol. A dialect's bridge exports a `connect` of the type below.

/** @import { ToolResult } from "../readers/types.js" */

/**
 * @typedef {object} CallKind
 * @property {boolean} [isAside] The answer is shown beside the view's result, and does not replace it.
 * @property {"run" | "query" | "page"} [purpose] "run" is the Run button of the tool's own form. A "query" or a "page"
 *   was not confirmed by anybody, so the endpoint refuses it if the tool has stopped being read-only.
 */

/**
 * A method is undefined if the host lacks that ability. If the host refuses, the promise rejects with a message.
 * @typedef {object} Host
 * @property {(name: string, args: Record<string, unknown>, kind?: CallKind) => Promise<ToolResult>} [callTool]
 * @property {boolean} [hasOwnExit] Whether the host is known to show a button that leaves full screen.
 * @property {boolean} [isIdle] Whether the host started the view with no call under way, as a preview may.
 * @property {(url: string) => Promise<unknown>} [openLink] Takes only http(s) and mailto links.
 * @property {(text: string) => Promise<unknown>} [sendMessage]
 * @property {(text: string) => Promise<unknown>} [tellModel]
 * @property {(text: string) => void} [notify] Tells of something done, where the host decides whether its model hears.
 * @property {(file: Download) => Promise<unknown>} [download]
 * @property {(mode: string) => Promise<unknown>} [requestDisplayMode]
 * @property {(height: number) => void} [reportHeight]
 * @property {(level: string, data: unknown) => void} [log]
 * @property {(text: string) => Promise<unknown>} [tryMessage] Sends a message even if the host has not declared support.
 * @property {(args: Record<string, unknown>, result: ToolResult) => void} [keepCall] Stores the view's own last run,
 *   for when the chat is opened again.
 * @property {Record<string, unknown>} [savedState] What the view last saved in `stateStore`, before it was reloaded.
 * @property {{maxBytes: number, save: (state: object | null) => Promise<unknown>}} [stateStore]
 */

/** @typedef {{name: string, mimeType: string} & ({text: string} | {blob: string})} Download */

/**
 * @typedef {object} HostContext
 * @property {string} [theme]
 * @property {{variables?: Record<string, string | undefined>}} [styles]
 * @property {string} [locale]
 * @property {string} [timeZone]
 * @property {string} [displayMode]
 * @property {string[]} [availableDisplayModes]
 * @property {{height?: number, maxHeight?: number}} [containerDimensions]
 * @property {Record<string, number>} [safeAreaInsets]
 * @property {{tool?: {name?: string}}} [toolInfo]
 */

/**
 * `onReady` comes first, and once.
 * @typedef {object} Listener
 * @property {(host: Host) => void} onReady
 * @property {(context: HostContext) => void} onContext Gets the whole context, whenever some of it changes.
 * @property {(args: Record<string, unknown>) => void} onPartialInput
 * @property {(args: Record<string, unknown>) => void} onInput
 * @property {(result: ToolResult) => void} onResult
 * @property {(reason?: string) => void} onCancel
 */

/** @typedef {(listener: Listener) => Promise<void>} Connect */

/**
 * Only these links are ever opened.
 * @param {string} url
 */
export const isOpenable = (url) => /^(?:https?:\/\/|mailto:)\S+$/i.test(url);

/** @type {(open: (url: string) => Promise<unknown>) => (url: string) => Promise<unknown>} */
export const onlyOpenable = (open) => (url) =>
  isOpenable(url) ? open(url) : Promise.reject(new Error("This is not a web link."));
