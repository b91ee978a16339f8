"""Offers of tools that change data, which become buttons and forms."""

from collections.abc import Iterator
from dataclasses import replace

from genui.designer import vocabulary
from genui.designer.names import label_of, words_of
from genui.designer.operations import Nouns, Operation, nouns_of
from genui.designer.parameters import Parameter
from genui.designer.transitions import state_parameter, verb_for
from genui.edits.context import Json
from genui.edits.writes import stale_after, when_for
from genui.offers.feeds import Binding, Feed, field_in_words
from genui.offers.holder import Holder
from genui.offers.offer import Offer, Proposal
from genui.offers.reads import comments_of, offer_to_read
from genui.offers.rows import Identifier

_FEW_STATES = 4
_MAX_OPTIONAL_INPUTS = 3
_COMMENT_TEXTS = ("body", "text", "comment", "content")


def comment_box(holder: Holder) -> Iterator[Offer]:
    boxes = [feed for feed in _writes(holder) if _comment_text(feed)]
    if not boxes or not holder.has_room or any(holder.has(feed.operation) for feed in boxes):
        return
    offer = _form(holder, boxes[0], "Comment", [_comment_text(boxes[0])])
    effects, proposals = ["Afterwards loads what the row shows again."], offer.proposals
    if comments := comments_of(holder):
        effects.insert(0, f"Lists the comments above it, with {comments.operation.tool}.")
        proposals = [*offer_to_read(holder, comments).proposals, *proposals]
    yield replace(offer, label="Add a comment box", proposals=proposals, effects=effects)


def changes_of_state(holder: Holder) -> Iterator[Offer]:
    """A button for each change. A tool of its own, such as `close_issue`, comes before a general one."""
    feeds = [feed for feed in _writes(holder) if _changes_state(holder, feed)]
    ways: dict[str, list[tuple[Feed, Json]]] = {verb: [] for verb in vocabulary.TRANSITIONS}
    for feed in sorted(feeds, key=lambda each: state_parameter(each.operation) is not None):
        for verb, constants in _changes_by(feed):
            ways.setdefault(verb, []).append((feed, constants))
    for verb, each in ways.items():
        if each and not any(holder.has(feed.operation, constants) for feed, constants in each):
            yield _button(holder, *each[0], label_of(verb))


def other_writes(holder: Holder) -> Iterator[Offer]:
    """What cannot be undone comes last."""
    feeds = [feed for feed in _writes(holder) if not (_comment_text(feed) or _changes_state(holder, feed))]
    for feed in sorted(feeds, key=lambda each: each.operation.verb in vocabulary.REMOVING_VERBS):
        if not holder.has(feed.operation) and (offer := _other_write(holder, feed)):
            yield offer


def _writes(holder: Holder) -> list[Feed]:
    """A tool that is named like a read, but not marked as one, can be neither a query nor a sensible button."""
    operations = ((feed, feed.operation) for feed in holder.feeds)
    return [feed for feed, each in operations if not each.is_read_only and each.verb not in vocabulary.READING_VERBS]


def _comment_text(feed: Feed) -> str:
    """The argument for the text, if the operation adds a comment and needs nothing else. Otherwise empty."""
    operation = feed.operation
    if operation.verb not in vocabulary.ADDING_VERBS or not operation.is_about_comments or "draft" in operation.nouns:
        return ""
    texts = feed.unfed or [each for each in operation.parameters.values() if each.name in _COMMENT_TEXTS]
    is_text = len(texts) == 1 and texts[0].takes("string") and not (texts[0].choices or texts[0].is_nested)
    return texts[0].name if is_text else ""


def _changes_state(holder: Holder, feed: Feed) -> bool:
    parameter = state_parameter(feed.operation)
    is_a_change = parameter is not None or feed.operation.verb in vocabulary.TRANSITIONS
    is_about_the_row = holder.is_whole(feed) or feed.operation.nouns[-1] in vocabulary.STATE_NAMES
    return is_a_change and is_about_the_row and all(each is parameter for each in feed.unfed)


def _changes_by(feed: Feed) -> Iterator[tuple[str, Json]]:
    """The verb of each change that the operation can make, and the argument that asks for it."""
    parameter = state_parameter(feed.operation)
    if parameter is None:
        yield feed.operation.verb, {}
        return
    takes_verbs = "event" in words_of(parameter.name)
    for state in parameter.choices:
        if verb := verb_for(state):
            yield verb, {parameter.name: state}
        elif len(parameter.choices) <= _FEW_STATES:
            yield f"{state}" if takes_verbs else f"mark as {state}", {parameter.name: state}


def _other_write(holder: Holder, feed: Feed) -> Offer | None:
    operation, label = feed.operation, _label_for(feed.operation, holder.rows.subject)
    fed = {binding.argument for binding in feed.bindings}
    optional = [each for each in operation.parameters.values() if not each.is_required and each.name not in fed]
    is_update = operation.verb in vocabulary.UPDATING_VERBS
    needs_no_input = operation.verb in vocabulary.ONE_CLICK_VERBS | vocabulary.REMOVING_VERBS and holder.is_whole(feed)
    if not feed.unfed and (needs_no_input or not (optional or is_update)):
        return _button(holder, feed, {}, label)
    inputs = feed.unfed or [each for each in optional if _is_plain(each)]
    # A form with every field of a thing is no quick action, and an empty input might clear a field.
    is_too_general = (is_update and holder.is_whole(feed) and bool(optional)) or (
        not feed.unfed and len(inputs) > _MAX_OPTIONAL_INPUTS
    )
    if is_too_general or not inputs or not holder.has_room or any(each.is_nested for each in inputs):
        return None
    return _form(holder, feed, label, [each.name for each in inputs])


def _label_for(operation: Operation, subject: Nouns) -> str:
    """What the name says from its verb on, without the rows' own noun: "Move to backlog"."""
    name = operation.tool.rpartition("/")[2]
    words = words_of(" ".join(map(str, operation.constants.values())) or name)
    start = words.index(operation.verb) if operation.verb in words else 0
    rest = [word for word in words[start + 1 :] if set(nouns_of([word])).isdisjoint(subject)]
    while rest and rest[-1] in vocabulary.PREPOSITIONS:
        rest.pop()
    return label_of(" ".join([*words[start : start + 1], *rest]))


def _is_plain(parameter: Parameter) -> bool:
    is_opaque = bool(Identifier.of(parameter.name).kinds)
    return parameter.takes("string", "integer", "number") and not (is_opaque or parameter.is_nested)


def _button(holder: Holder, feed: Feed, constants: Json, label: str) -> Offer:
    tool = feed.operation.tool
    mapping = [*feed.bindings, *(Binding(name, value=value) for name, value in constants.items())]
    when = when_for(holder.place, tool, {**feed.operation.constants, **constants})
    effects = [*([_in_words(when)] if when else []), *_reloading(holder, tool)]
    edit = {"op": "add_tool_button", "label": label, "tool": tool, "target": holder.name}
    return Offer(f"Add {label}", tool, holder.name, [Proposal(edit, mapping)], writes=True, effects=effects)


def _form(holder: Holder, feed: Feed, label: str, fields: list[str]) -> Offer:
    tool = feed.operation.tool
    proposal = holder.beside_the_row({"op": "add_form", "label": label, "tool": tool, "fields": fields}, feed.bindings)
    effects = [f"Asks for {', '.join(fields)}.", *_reloading(holder, tool)]
    return Offer(f"Add a form: {label}", tool, holder.name, [proposal], writes=True, effects=effects)


def _reloading(holder: Holder, tool: str) -> list[str]:
    stale = stale_after(holder.view, holder.place.scope, tool, holder.place)
    names = (place.node["tool"] if place else str(holder.view.context.definition.get("name")) for place in stale)
    return [f"Afterwards loads {', '.join(dict.fromkeys(names))} again."] if stale else []


def _in_words(when: Json) -> str:
    states = when.get("is", when.get("isNot"))
    listed = " or ".join(states) if isinstance(states, list) else states
    return f"{'Shown only' if 'is' in when else 'Hidden'} where {field_in_words(when['field'])} is {listed}."
