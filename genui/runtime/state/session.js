// What a view holds for as long as its page lives: its state, its queries' answers and what is typed into its forms.

/** @import { SpecNode, Tool } from "../component.js" */
/** @import { Memory } from "../memory.js" */
/** @import { ToolResult } from "../readers/types.js" */
/** @import { Feed } from "./feed.js" */
/** @import { More } from "./pages.js" */
import { argumentsOf } from "../form/schema.js";
import { isRecord, toJson } from "../readers/values.js";
import { asReference, setState } from "./current.js";
import { partsOf } from "./dependencies.js";
import { createFeed } from "./feed.js";
import { updateLive } from "./live.js";

/** @typedef {ReturnType<typeof createSession>} Session */

/** What "refresh" calls the view's own call. */
const OWN_CALL = "result";
/** The name under which a view remembers that it has refreshed its own call. */
export const OUT_OF_DATE = "isOutOfDate";
/** A query that is shown again after this long asks again. */
const MAX_AGE_MS = 60_000;

/**
 * @param {{state?: Record<string, unknown>, more?: More, root: SpecNode}} spec
 * @param {unknown} ownSchema The input schema of the view's own tool.
 * @param {object} page
 * @param {(name?: string) => Tool | undefined} page.findTool
 * @param {() => Record<string, unknown> | undefined} page.newestArguments Those of the own call that is under way, if any.
 * @param {(args: Record<string, unknown>) => void} page.rerun
 */
export function createSession(spec, ownSchema, { findTool, newestArguments, rerun }) {
  const ownArguments = argumentsOf(ownSchema);
  const declared = { ...spec.state };
  /** @type {Map<string, Feed>} */
  const feeds = new Map();
  /** @type {Map<string, Set<Feed>>} */
  const feedsById = new Map();
  /** @type {Map<string, any>} */
  const kept = new Map();
  /** @type {Record<string, unknown>} */
  let input = {};
  /** @type {Memory | undefined} */
  let memory;
  let hasHadResult = false;

  /** @param {string} name */
  const isOwn = (name) => Object.hasOwn(ownArguments.properties, name);

  /**
   * The own arguments are those of the result on show, and not of a call under way. Otherwise a button could send one
   * project's row with another project's name.
   */
  function publish() {
    const others = Object.entries(declared).filter(([name]) => !isOwn(name));
    setState({ ...input, ...Object.fromEntries(others) }, Object.keys(ownArguments.properties));
    const changed = toJson(declared) === toJson(spec.state ?? {}) ? undefined : { ...declared };
    // A view in which nothing was chosen stores nothing with its host.
    if (changed || memory?.get("values")) memory?.set("values", changed);
    updateLive();
  }

  const session = {
    /** The pages of the view's own call. Only a read-only tool has them. @type {Feed | undefined} */
    own: undefined,

    /**
     * Takes up the own call that the view now shows.
     * @type {(args: Record<string, unknown>, result?: ToolResult, stored?: Memory) => void}
     */
    follow(args, result, stored) {
      const tool = findTool();
      const saved = stored?.get("values");
      for (const name of Object.keys(declared)) if (isRecord(saved) && name in saved) declared[name] = saved[name];
      [input, memory] = [args, stored];
      session.own = result && tool?.readOnly ? createFeed(tool, args, updateLive, result) : undefined;
      // After a reload, the host hands over the result from before the view's writes.
      if (!hasHadResult && stored?.get(OUT_OF_DATE)) session.own?.reload();
      hasHadResult ||= Boolean(result);
      publish();
    },

    /** Changes state. Null unsets it. @param {Record<string, unknown>} values */
    set(values) {
      const changes = Object.entries(values);
      for (const [name, value] of changes) if (!isOwn(name)) declared[name] = value;
      publish();
      const own = changes.filter(([name]) => isOwn(name));
      if (!own.length || !findTool()?.readOnly) return;
      const args = { ...(newestArguments() ?? input) };
      if (spec.more) delete args[spec.more.argument];
      for (const [name, value] of own) {
        if (value === null) delete args[name];
        else args[name] = value;
      }
      rerun(args);
    },

    /** A query loads again when it is next in sight. @param {string[]} ids */
    refresh(ids) {
      for (const id of ids) for (const feed of feedsById.get(id) ?? []) feed.expire();
      if (!ids.includes(OWN_CALL)) return;
      memory?.set(OUT_OF_DATE, true);
      const running = newestArguments();
      // A call that began before the write may answer with what was there before.
      if (running) rerun(running);
      else session.own?.reload();
    },

    /**
     * The feed of a query. Equal queries share one.
     * @type {(query: SpecNode, tool: Tool, args: Record<string, unknown>) => Feed}
     */
    feedFor({ id, tool: name }, tool, args) {
      const key = toJson([name, args]);
      const feed = feeds.get(key) ?? createFeed(tool, args, updateLive);
      feeds.set(key, feed);
      if (id) feedsById.set(id, (feedsById.get(id) ?? new Set()).add(feed));
      feed.isStale ||= !feed.loading && Date.now() - feed.loadedAt > MAX_AGE_MS;
      return feed;
    },

    /**
     * Something that is made once, and then outlasts every drawing of the view.
     * @type {<Kept>(key: unknown[], create: () => Kept) => Kept}
     */
    keep(key, create) {
      const name = toJson(key);
      if (!kept.has(name)) kept.set(name, create());
      return kept.get(name);
    },

    /**
     * What the spec and the tools say of a state: its first value, and the argument that it feeds, if there is one.
     * @type {(name: string) => {first: unknown, argument?: {schema: unknown, root: unknown, isRequired: boolean, isOwn: boolean}}}
     */
    describe(name) {
      const fed = partsOf(spec.root, "").flatMap(([part]) =>
        Object.entries(part.arguments ?? {})
          .filter(([, value]) => asReference(value)?.$state === name)
          .map(([key]) => ({ key, root: findTool(part.tool)?.inputSchema })),
      );
      const [argument] = (isOwn(name) ? [{ key: name, root: ownSchema }] : fed).flatMap(({ key, root }) => {
        const { properties, required } = argumentsOf(root);
        return Object.hasOwn(properties, key)
          ? { schema: properties[key], root, isRequired: required.includes(key), isOwn: isOwn(name) }
          : [];
      });
      return { first: isOwn(name) ? null : (spec.state?.[name] ?? null), argument };
    },

    /** Whether a button sets this state, as when a row is picked. @param {string} name */
    isPicked: (name) =>
      partsOf(spec.root, "").some(([part]) => Object.hasOwn(part.set ?? (part.rerun && part.arguments) ?? {}, name)),

    /** Whether a change of this state could take effect here. @param {string} name */
    canSet: (name) => !isOwn(name) || Boolean(findTool()?.readOnly),
  };
  return session;
}
