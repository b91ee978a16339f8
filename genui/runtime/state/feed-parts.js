// What is shown around a feed's pages: why loading failed, and the button for the next page.

/** @import { ResultOptions, Scope } from "../component.js" */
/** @import { Failure, Feed } from "./feed.js" */
/** @import { More } from "./pages.js" */
import { button, h } from "../dom.js";
import { readResult } from "../readers/index.js";
import { wordsOfError } from "../render.js";
import { leftOut } from "../ui/compact.js";
import { failure, progress } from "../ui/notice.js";
import { live } from "./live.js";

/** @type {(title: string, failed: Failure) => HTMLElement} */
function failureWithRetry(title, { reason, result, retry }) {
  const cause = result ? wordsOfError(readResult(result)) : [reason];
  return failure(title, [...cause, h("div", {}, button("Retry", retry))]);
}

/**
 * @param {() => Feed | undefined} current
 * @param {string} name What the person knows the feed as.
 */
export const loadingFailure = (current, name) =>
  live(
    () => [current()?.failure],
    () => {
      const { failure, pages = [] } = current() ?? {};
      const title = pages.length
        ? `${name} could not be refreshed, so this may be out of date`
        : `${name} could not be loaded`;
      return failure && !failure.isOfLaterPage && failureWithRetry(title, failure);
    },
  );

/** @type {(feed: Feed, more: More, scope: Pick<Scope, "isCard">) => HTMLElement} */
const loadMoreButton = (feed, more, { isCard }) =>
  isCard
    ? h("div", { hidden: true }, feed.hasMore(more) && leftOut())
    : live(
        () => [feed.pages, feed.loading, feed.failure],
        () => {
          if (feed.failure?.isOfLaterPage) return failureWithRetry("The next page could not be loaded", feed.failure);
          const next = button("Load more", () => feed.loadMore(more), { "aria-disabled": Boolean(feed.loading) });
          return (
            feed.hasMore(more) && h("div", { class: "row" }, next, feed.loading === "more" && progress("Loading…"))
          );
        },
      );

/** @type {(feed: Feed | undefined, more: More | undefined, scope: Pick<Scope, "isCard">) => ResultOptions["paging"]} */
export const pagingOf = (feed, more, scope) =>
  feed && more && { button: loadMoreButton(feed, more, scope), cursor: more.from };
