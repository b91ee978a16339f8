"""A tool's first version: the designer's layout, with paging and the reads that samples confirm."""

from collections.abc import Mapping, Sequence
from typing import Any

from genui.designer import design
from genui.designer.additions import adds_to_standard_view
from genui.designer.names import title_of, words_of
from genui.designer.operations import nouns_of, operation_of
from genui.designer.paging import takes_pages
from genui.edits import EditError, View, apply_edits, context_of
from genui.edits.context import Call, Context, Json
from genui.offers.listing import holders_in
from genui.offers.reads import comments_of, offer_to_read, opener_of, paging_offers
from genui.spec import STANDARD_SPEC
from genui.spec.catalog import declaration_of
from genui.spec.tree import objects_in

_MAX_SAMPLES = 8


def design_view(
    definition: Mapping[str, Any],
    results: Sequence[Mapping[str, Any]],
    *,
    tools: Mapping[str, Json],
    samples: Mapping[str, Sequence[Call]],
) -> Json | None:
    """A valid spec, or None if the standard view shows as much. It never holds a write."""
    layout = design(definition, results)
    if layout and not adds_to_standard_view(layout, definition, results):
        layout = None
    if not (results or takes_pages(definition)):
        return layout
    context = context_of(definition, results[:_MAX_SAMPLES], tools=tools, samples=samples)
    return _with_reads(layout or STANDARD_SPEC | {"title": title_of(definition)}, context) or layout


def may_be_opened_by(listing: Mapping[str, Any], other: Mapping[str, Any]) -> bool:
    """Whether a sample of the other tool could change the design of this one. Only the definitions are compared."""
    reading = operation_of(str(other.get("name")), other)
    said = [reading.tool, *(f"{each.name} {each.description}" for each in reading.parameters.values())]
    nouns = operation_of(str(listing.get("name")), listing).nouns
    is_related = not nouns or reading.is_about_comments or nouns[-1] in nouns_of(words_of(" ".join(said)))
    return reading.is_read_only and bool(reading.parameters) and is_related


def _with_reads(spec: Json, context: Context) -> Json | None:
    view = View(spec, context)
    offers = list(paging_offers(view))
    # A record is shown at once, so a query beside it would run on every call. A row's runs only after a click.
    for holder in (each for each in holders_in(view) if each.place.inner_property == "detail" and context.examples):
        feeds = filter(None, (opener_of(holder), comments_of(holder)))
        sure = (feed for feed in feeds if feed.is_confirmed and not any(each.needs_choice for each in feed.bindings))
        offers += [offer_to_read(holder, feed) for feed in sure]
    if not offers:
        return None
    try:
        connected = apply_edits(spec, [edit for offer in offers for edit in offer.edits()], context)
    except EditError:  # The data has names that no spec can hold.
        return None
    # A list of fields would fix what `auto` chooses anew for each result.
    for part in objects_in(connected["root"]):
        if isinstance(part, dict) and declaration_of(part.get("type", "")).chooses_fields:
            part.pop("fields", None)
    return connected
