// The view's side of the OpenAI Apps SDK: the `window.openai` object, whose changes arrive as an event.

/** @import { ToolResult } from "../readers/types.js" */
/** @import { Connect, Host, HostContext, Listener } from "./types.js" */
import { isRecord, toJson } from "../readers/values.js";
import { onlyOpenable } from "./types.js";

/** @typedef {Record<string, any>} Globals */

/** Where the endpoint puts a copy of the content, which this kind of host does not hand to a view. */
const COPY = "genui/result";
const PATIENCE_MS = 10_000;
// A host stores the state with the chat, and may show it to the model.
const MAX_KEPT_CALL = 16_000;
const MAX_KEPT_STATE = 2000;

const api = () => /** @type {Globals | undefined} */ (/** @type {any} */ (window).openai);

/** @type {Connect} */
export async function connect(listener) {
  /** @type {Globals} */
  const changed = {};
  /** @type {(() => void) | undefined} */
  let onChange;
  window.addEventListener("openai:set_globals", (event) => {
    Object.assign(changed, /** @type {CustomEvent} */ (event).detail?.globals);
    onChange?.();
  });
  if (!api()) {
    await new Promise((resolve) => {
      onChange = () => api() && resolve(true);
      setTimeout(resolve, PATIENCE_MS);
    });
    if (!api()) throw new Error("It has no window.openai. Choose the MCP Apps dialect for this host.");
  }
  /** @param {string} name */
  const read = (name) => (name in changed ? changed[name] : api()?.[name]);
  const follow = follower(listener, read);
  listener.onReady(hostOf(/** @type {Globals} */ (api()), (globals) => Object.assign(changed, globals) && follow()));
  (onChange = follow)();
}

/**
 * Tells the listener only what has changed, since a host repeats every value whenever one changes.
 * @type {(listener: Listener, read: (name: string) => any) => () => void}
 */
function follower(listener, read) {
  /** @type {Record<string, string>} */
  const told = {};
  /** @type {(topic: string, value: unknown) => boolean} */
  const isNews = (topic, value) => Boolean(value) && told[topic] !== (told[topic] = toJson(value));
  const kept = read("widgetState")?.privateContent?.call;
  return () => {
    /** @type {HostContext} */
    const context = {
      theme: read("theme"),
      locale: read("locale"),
      displayMode: read("displayMode"),
      availableDisplayModes: ["inline", "fullscreen"],
      containerDimensions: { maxHeight: read("maxHeight") },
      safeAreaInsets: read("safeArea")?.insets,
    };
    if (isNews("context", context)) listener.onContext(context);
    const args = kept?.args ?? read("toolInput");
    if (isRecord(args) && isNews("input", args)) listener.onInput(args);
    const result = kept?.result ?? resultFrom(read("toolOutput"), read("toolResponseMetadata"));
    if (isNews("result", result)) listener.onResult(result);
  };
}

/**
 * The whole result if the host keeps it, or else a result rebuilt from the parts that the host gives.
 * @type {(structuredContent: unknown, meta: any) => ToolResult | undefined}
 */
function resultFrom(structuredContent, meta) {
  const whole = meta?.mcp_tool_result ?? meta?.call_tool_result;
  if (isRecord(whole) && Array.isArray(whole.content)) return whole;
  const copy = meta?.[COPY];
  return copy || structuredContent != null ? { ...copy, structuredContent: structuredContent ?? undefined } : undefined;
}

/**
 * `callTool` gives a tool result in newer hosts, and its text as `result` in older ones.
 * @type {(answer: any) => ToolResult}
 */
function asResult(answer) {
  if (Array.isArray(answer?.content)) return answer;
  const content = typeof answer?.result === "string" ? [{ type: "text", text: answer.result }] : [];
  return { content, isError: answer?.isError, ...resultFrom(answer?.structuredContent, answer?._meta ?? answer?.meta) };
}

/** @type {(openai: Globals, change: (globals: Globals) => void) => Host} */
function hostOf(openai, change) {
  /** @type {Globals} */
  let state = isRecord(openai.widgetState) ? openai.widgetState : {};
  /** @param {object} changes */
  const store = async (changes) => openai.setWidgetState((state = { ...state, ...changes }));
  /** @param {object} changes */
  const storePrivately = (changes) => store({ privateContent: { ...state.privateContent, ...changes } });
  return {
    callTool: openai.callTool && (async (name, args) => asResult(await openai.callTool(name, args))),
    openLink: openai.openExternal && onlyOpenable(async (href) => openai.openExternal({ href })),
    sendMessage: openai.sendFollowUpMessage && (async (prompt) => openai.sendFollowUpMessage({ prompt })),
    tellModel: openai.setWidgetState && ((modelContent) => store({ modelContent })),
    keepCall:
      openai.setWidgetState &&
      ((args, { content, structuredContent, isError }) => {
        const call = { args, result: { content, structuredContent, isError } };
        storePrivately({ call: toJson(call).length > MAX_KEPT_CALL ? null : call }).catch(() => {});
      }),
    savedState: state.privateContent?.view,
    stateStore: openai.setWidgetState && { maxBytes: MAX_KEPT_STATE, save: (view) => storePrivately({ view }) },
    requestDisplayMode:
      openai.requestDisplayMode &&
      (async (mode) => change({ displayMode: (await openai.requestDisplayMode({ mode }))?.mode ?? mode })),
    reportHeight: (height) => openai.notifyIntrinsicHeight?.(height),
  };
}
