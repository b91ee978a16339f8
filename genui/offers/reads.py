"""Offers of read-only tools, which become queries."""

from collections.abc import Iterator, Mapping
from typing import Any

from genui.components.properties import OWN_CALL
from genui.designer.names import label_of
from genui.designer.operations import operation_of
from genui.edits import View
from genui.edits.calls import calls_of, paging_for
from genui.edits.view import WHOLE_VIEW
from genui.offers.feeds import Feed
from genui.offers.holder import Holder
from genui.offers.offer import Offer, Proposal

_TOO_HEAVY = ("wait", "download")
"""A tool with such a verb should not run just because a row was opened."""


def paging_offers(view: View) -> Iterator[Offer]:
    for query, context, has_paging in calls_of(view):
        if has_paging or not (more := paging_for(context)):
            continue
        tool = query.node["tool"] if query else str(context.definition.get("name"))
        source = f"from the answer's {more['from'][1:].replace('/', '.')}" if "from" in more else "as the next number"
        proposal = Proposal({"op": "add_paging", "query": view.name_of(query) if query else OWN_CALL})
        target, effect = view.name_of(query) if query else WHOLE_VIEW, f"Each click takes {more['argument']} {source}."
        yield Offer("Add Load more", tool, target, [proposal], is_confirmed=True, effects=[effect])


def opener_of(holder: Holder) -> Feed | None:
    """The operation that gives a row in full, unless the rows do not open or have it already."""
    openers = [feed for feed in _reads(holder) if holder.is_whole(feed)]
    is_wanted = holder.place.inner_property == "detail" and not any(holder.has(feed.operation) for feed in openers)
    return openers[0] if openers and is_wanted else None


def comments_of(holder: Holder) -> Feed | None:
    """The operation that lists a row's comments, unless the view has it already or the thing comes with them."""
    lists = [
        feed
        for feed in _reads(holder)
        if feed.identity and feed.operation.is_about_comments
        if len(feed.operation.words_after(holder.rows.subject)) == 1
    ]
    if not lists or any(holder.has(feed.operation) for feed in lists):
        return None
    # An opened row shows the answer of the tool that gives it in full, if it has that query or is about to get it.
    wholes = [feed.operation.tool for feed in _reads(holder) if holder.is_whole(feed)]
    sources = [source for tool in wholes for source in holder.view.context.of_tool(tool).sources or ()]
    records = [*holder.rows.source.records, *(each for source in sources for each in source.records)]
    return None if any(map(_holds_comments, records)) else lists[0]


def other_reads(holder: Holder) -> list[Feed]:
    return [feed for feed in _reads(holder) if not (holder.is_whole(feed) or holder.has(feed.operation))]


def offer_to_read(holder: Holder, feed: Feed) -> Offer:
    operation = feed.operation
    part = label_of(" ".join(operation.words_after(holder.rows.subject) or operation.words))
    if holder.place.inner_property == "detail":
        proposal = Proposal({"op": "open_rows_with", "tool": operation.tool, "target": holder.name}, feed.bindings)
    else:
        proposal = holder.beside_the_row({"op": "add_query", "tool": operation.tool, "title": part}, feed.bindings)
    label = f"Open rows with {operation.tool}" if holder.is_whole(feed) else f"Show {part.lower()}"
    return Offer(label, operation.tool, holder.name, [proposal], is_confirmed=feed.is_confirmed)


def _reads(holder: Holder) -> list[Feed]:
    feeds = holder.feeds if holder.has_room else ()
    return [feed for feed in feeds if feed.operation.is_read_only and feed.operation.verb not in _TOO_HEAVY]


def _holds_comments(record: Mapping[str, Any]) -> bool:
    """A count of comments is not the comments."""
    nested = (key for key, value in record.items() if isinstance(value, list | dict))
    return any(operation_of(key, {}).is_about_comments for key in nested)
