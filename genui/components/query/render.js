/** @import { Coverage, Render, Scope, SpecNode, Tool } from "../../runtime/component.js" */
/** @import { Feed } from "../../runtime/state/feed.js" */
/** @import { Session } from "../../runtime/state/session.js" */
import { interpolate } from "../../runtime/component.js";
import { assign, fill, h } from "../../runtime/dom.js";
import { toJson } from "../../runtime/readers/values.js";
import { loadingFailure, pagingOf } from "../../runtime/state/feed-parts.js";
import { isAsking, keepingPlace, keepUpdated } from "../../runtime/state/live.js";
import { hashOf } from "../../runtime/state/rows.js";
import { argumentsOfQuery } from "../../runtime/state/values.js";
import { note, reasonOf } from "../../runtime/ui/notice.js";
import { skeleton } from "../../runtime/ui/skeleton.js";
import "./style.css";

/** @type {Coverage} */
export const coverage = { showsNoData: true, followsState: true };

/** @type {Render} */
export function render(node, scope) {
  const tool = scope.findTool(node.tool);
  if (tool?.readOnly && scope.session) return drawQuery(node, tool, scope, scope.session);
  const reason = tool ? "is not marked as read-only, so it does not run by itself" : "is not available here";
  return note(`“${tool?.title ?? node.tool}” ${reason}.`);
}

/**
 * The arguments to call with, or else what keeps the query from running. Waiting for a choice needs no words.
 * @type {(node: SpecNode, tool: Tool, scope: Scope) => {args?: Record<string, unknown>, problem?: string}}
 */
function requestOf(node, tool, { data }) {
  try {
    return { args: argumentsOfQuery(node, data, tool.inputSchema) };
  } catch (error) {
    return { problem: `“${tool.title}” cannot be loaded. ${reasonOf(error)}` };
  }
}

/** @type {(node: SpecNode, tool: Tool, scope: Scope, session: Session) => HTMLElement} */
function drawQuery(node, tool, scope, session) {
  const [heading, body] = [h("h2"), h("div", { class: "live" })];
  /** @type {Feed | undefined} */
  let feed;
  let request = "";
  /** What the body shows, which lags behind while newer arguments load. @type {{feed?: Feed, pages?: unknown}} */
  let shown = {};
  let isInSight = false;

  /** @type {(content: () => Parameters<typeof fill>[1]) => void} */
  function show(content) {
    shown = { feed, pages: feed?.pages };
    if (body.isConnected) keepingPlace(body, () => fill(body, content()));
    else fill(body, content());
  }

  /** @param {Feed} loaded */
  function drawAnswer(loaded) {
    const results = loaded.pages.map(({ result }) => result);
    const paging = pagingOf(loaded, node.more, scope);
    const options = { notes: tool.fieldNotes, key: hashOf(request), isExcerpt: true, paging };
    return scope.renderResult(node.show ?? { type: "auto" }, results, options);
  }

  function update() {
    const { args, problem } = requestOf(node, tool, scope);
    if (request !== (request = toJson([args, problem]))) {
      feed = args && session.feedFor(node, tool, args);
      if (!feed) show(() => problem && note(problem));
    }
    if (feed?.isStale && isInSight) feed.reload();
    const current = feed;
    if (current?.pages.length) {
      const isRefresh = shown.feed === current;
      if (shown.pages !== current.pages && !(isRefresh && isAsking(body))) show(() => drawAnswer(current));
    } else if (current?.failure) {
      if (body.hasChildNodes()) show(() => null);
    } else if (current && !body.hasChildNodes()) show(() => skeleton(true, "Loading…"));

    const isOutdated = shown.feed !== feed && Boolean(shown.feed?.pages.length);
    assign(body, { "data-outdated": isOutdated });
    assign(element, { hidden: !feed && !problem, "aria-busy": Boolean(feed?.isStale || feed?.loading) });
    const title = interpolate(node.title ?? "", scope.data);
    if (heading.textContent !== title) heading.textContent = title;
  }

  const failure = loadingFailure(() => feed, `“${interpolate(node.title ?? "", scope.data) || tool.title}”`);
  const look = node.show?.type === "metric" ? "stack tight query narrow" : "stack tight query";
  const element = h("section", { class: look }, node.title && heading, failure, body);
  new IntersectionObserver((entries) => {
    isInSight = entries[entries.length - 1].isIntersecting;
    if (isInSight && !element.closest("[data-outdated]")) update();
  }).observe(element);
  update();
  return keepUpdated(element, update);
}
