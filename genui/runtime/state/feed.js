// The answer to one read-only call, with its later pages. It can be loaded again while its old pages stay on show.

/** @import { Tool } from "../component.js" */
/** @import { ToolResult } from "../readers/types.js" */
/** @import { More, Page } from "./pages.js" */
import { argumentsOf } from "../form/schema.js";
import { readResult } from "../readers/index.js";
import { reasonOf } from "../ui/notice.js";
import { argumentsAfter } from "./pages.js";

/**
 * The call failed for a reason, or its result is an error or was kept by the chat.
 * @typedef {{reason?: string, result?: ToolResult, isOfLaterPage: boolean, retry: () => void}} Failure
 */
/** @typedef {ReturnType<typeof createFeed>} Feed */

/**
 * @param {Pick<Tool, "call" | "inputSchema">} tool
 * @param {Record<string, unknown>} args
 * @param {() => void} onChange
 * @param {ToolResult} [first] The first page, if the host has delivered it.
 */
export function createFeed(tool, args, onChange, first) {
  const { properties: schemas } = argumentsOf(tool.inputSchema);
  /** Counts the loads, so that a late answer can tell that a newer load has begun. */
  let newest = 0;
  /** @type {More | undefined} */
  let paging;

  /**
   * Loads pages after the given ones, until there are this many.
   * @type {(start: Page[], count: number, retry: () => void) => Promise<void>}
   */
  async function load(start, count, retry) {
    const turn = ++newest;
    const [pages, isOfLaterPage] = [[...start], start.length > 0];
    Object.assign(feed, { loading: isOfLaterPage ? "more" : "all", failure: undefined });
    onChange();
    /** @type {Failure | undefined} */
    let failure;
    try {
      while (pages.length < count && !failure && turn === newest) {
        const next = pages.length ? paging && argumentsAfter(pages, paging, schemas) : args;
        if (!next) break;
        const result = await tool.call(next, { purpose: pages.length ? "page" : "query", isAside: true });
        if (result.isUnanswered || readResult(result).status === "error") failure = { result, isOfLaterPage, retry };
        else pages.push({ args: next, result });
      }
    } catch (error) {
      failure = { reason: reasonOf(error), isOfLaterPage, retry };
    }
    if (turn !== newest) return;
    Object.assign(feed, { loading: undefined, failure, loadedAt: Date.now() }, !failure && { pages });
    onChange();
  }

  /** Loads as many pages as there were, so that the person keeps their place. */
  function reload() {
    feed.isStale = false;
    load([], Math.max(1, feed.pages.length), reload);
  }

  const feed = {
    /** A new list whenever it changes. @type {Page[]} */
    pages: first ? [{ args, result: first }] : [],
    /** @type {"all" | "more" | undefined} */
    loading: undefined,
    /** @type {Failure | undefined} */
    failure: undefined,
    /** Whether it should be loaded, once somebody is looking. */
    isStale: !first,
    loadedAt: Date.now(),
    reload,

    /** An answer that is still on its way may be from before a write, so it is dropped. */
    expire() {
      newest++;
      Object.assign(feed, { isStale: true, loading: undefined });
      onChange();
    },

    /** @param {More} more */
    hasMore: (more) => feed.pages.length > 0 && Boolean(argumentsAfter(feed.pages, more, schemas)),

    /** @param {More} more */
    loadMore(more) {
      paging = more;
      // Pages that could not be refreshed must not pass for fresh ones beside the next.
      const start = feed.failure && !feed.failure.isOfLaterPage ? [] : feed.pages;
      if (!feed.loading) load(start, feed.pages.length + 1, () => feed.loadMore(more));
    },
  };
  return feed;
}
