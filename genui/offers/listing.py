"""Goes through a view, or through a tool's data, for the rows that can feed other tools."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from genui.components.properties import is_reference
from genui.designer.operations import Operation, operation_of
from genui.edits import Context, Place, Scope, View
from genui.edits.buttons import ACTION_COMPONENTS
from genui.edits.context import Json
from genui.edits.values import Binder, argument_names, fields_in, state_placeholder
from genui.edits.writes import operation_behind
from genui.offers.feeds import Feed, feeds_of
from genui.offers.holder import Holder
from genui.offers.offer import Offer
from genui.offers.reads import comments_of, offer_to_read, opener_of, other_reads, paging_offers
from genui.offers.rows import Rows
from genui.offers.writes import changes_of_state, comment_box, other_writes
from genui.spec import STANDARD_SPEC, is_widget


def offers_for(spec: Mapping[str, Any], context: Context) -> list[Offer]:
    """What could be added to the view, without what it has already."""
    if is_widget(spec):
        return []
    view = View(spec, context)
    offers = [*paging_offers(view), *(offer for holder in holders_in(view) for offer in _offers_of(holder))]
    totals = Counter((offer.target, offer.label) for offer in offers)
    return [
        replace(offer, label=f"{offer.label} ({offer.tool})") if totals[offer.target, offer.label] > 1 else offer
        for offer in offers
    ]


def _offers_of(holder: Holder) -> Iterator[Offer]:
    """The most useful first."""
    opener, comments = opener_of(holder), comments_of(holder)
    yield from [offer_to_read(holder, opener)] if opener else []
    yield from comment_box(holder)
    yield from changes_of_state(holder)
    yield from (
        offer_to_read(holder, feed) for feed in sorted(other_reads(holder), key=lambda each: each is not comments)
    )
    yield from other_writes(holder)


def holders_in(view: View) -> Iterator[Holder]:
    """The first component for each list or record in the view's own result, and in its queries outside of rows."""
    seen = set()
    for name, place in view.components(*ACTION_COMPONENTS).items():
        scope, source = place.scope, place.source
        is_in_a_row = any("tool" not in owner.node for owner in scope.owners)
        if source and not is_in_a_row and (id(scope.top), source.pointer) not in seen:
            seen.add((id(scope.top), source.pointer))
            rows = Rows(source, _listing_of(place), _given_in(scope))
            yield Holder(view, name, place, rows, feeds_of(rows, view.context))


def describe_feeds(context: Context, spec: Mapping[str, Any] = STANDARD_SPEC) -> list[Json]:
    """The tools that the view's rows can feed, for an agent or a model that writes the calls itself."""
    return [_described(feed, holder) for holder in holders_in(View(spec, context)) for feed in holder.feeds]


def _described(feed: Feed, holder: Holder) -> Json:
    operation, source = feed.operation, holder.rows.source
    likeliest = {each.argument: "{{" + each.fields[0] + "}}" if each.fields else each.value for each in feed.bindings}
    choices = {each.argument: list(each.fields) for each in feed.bindings if each.needs_choice}
    return {
        "tool": operation.tool,
        "readOnly": operation.is_read_only,
        "rows": source.pointer,
        "arguments": Binder(holder.view, holder.view.context, source).arguments(operation.tool, likeliest),
        "mapping": [each.words for each in feed.bindings],
        **({"choices": choices} if choices else {}),
        **({"asks": [each.name for each in feed.unfed]} if feed.unfed else {}),
        "confirmed": feed.is_confirmed,
    }


def _listing_of(place: Place) -> Operation:
    """If the view's own tool does several things, its first sample says which one the data is from."""
    operation = operation_behind(place.scope)
    samples = () if place.scope.owner else place.scope.context.samples.get(operation.tool, ())
    return operation_of(operation.tool, operation.definition, samples[0].arguments) if samples else operation


def _given_in(scope: Scope) -> Json:
    """Those arguments of a scope's call that a call inside it can repeat, which a field of outer data is not."""
    if scope.owner is None:
        return {name: state_placeholder(name) for name in argument_names(scope.context.definition)}
    arguments = scope.owner.node.get("arguments", {})
    return {
        name: state_placeholder(value["$state"]) if is_reference(value) else value
        for name, value in arguments.items()
        if not fields_in(value) and (is_reference(value) or isinstance(value, str | int | float))
    }
