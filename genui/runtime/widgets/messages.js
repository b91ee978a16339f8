// What the adapter and the frame around it have in common.

export const PROTOCOL_VERSION = "2026-01-26";
export const METHOD_NOT_FOUND = { code: -32601, message: "Method not found" };
/** Names the adapter's own warnings, as opposed to what the widget says with `notify`. */
export const LOGGER = "mcp-apps-adapter";
