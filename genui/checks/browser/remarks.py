"""What an author would want to know about how a view looks, although none of it is a fault."""

import json
from collections.abc import Iterator, Sequence

from genui.checks.browser.recording import Recording
from genui.checks.places import Place, root_of
from genui.checks.subject import Json
from genui.checks.wording import listed, quoted

_MAX_EXAMPLES = 2
_MAX_ARGUMENTS_LENGTH = 200
_CARD = "a card 360 px wide"
_CLIPPED = {
    "result": "Text is cut off in the full view, as in {}. Show fewer fields, or move this one to the detail.",
    "card": f"Text is cut off in {_CARD}, as in {{}}. The full view has more room.",
}


def remarks_on(recording: Recording) -> Iterator[str]:
    """Remarks on the first sample, which the pictures show."""
    places = list(root_of(recording.subject.spec).walk())
    # A table that chooses its own columns is expected to leave some out.
    with_columns = {place.path for place in places if place.type == "table" and place.get("columns")}
    for step in recording.steps:
        if not (step.view and step.action in _CLIPPED and step.scenario is recording.scenarios[0]):
            continue
        for pointer, texts in step.view.clipped.items():
            yield f"{pointer}: {_CLIPPED[step.action].format(listed(texts[:_MAX_EXAMPLES]))}"
        for pointer in step.view.dropped:
            yield f"{pointer}: The card would be too tall with this part, so only the full view has it."
        for pointer, labels in step.view.dropped_columns.items():
            if pointer in with_columns:
                yield (
                    f"{pointer}: In {_CARD}, there is no room for the column{'s' * (len(labels) > 1)} "
                    f"{listed(labels)}. The last columns go first, and the full view has them all."
                )
        if step.action == "result":
            yield from _on_stand_ins(step.stand_ins, places)


def _on_stand_ins(stand_ins: Sequence[Json], places: Sequence[Place]) -> Iterator[str]:
    """One remark for each query, although a query in a list of cards asks once for each row."""
    remarks: dict[str, str] = {}
    for each in stand_ins:
        queries = [place for place in places if place.type == "query" and place.get("tool") == each["tool"]]
        exact = [place for place in queries if place.get("arguments", {}) == each["asked"]]
        for query in exact or queries[:1]:
            remarks.setdefault(
                query.path,
                f"{query.path}: The query asks {quoted(each['tool'])} for {_in_brief(each['asked'])}, but the pictures "
                f"show a sample taken with {_in_brief(each['saved'])}. The real answer may differ.",
            )
    yield from remarks.values()


def _in_brief(arguments: Json) -> str:
    text = json.dumps(arguments, ensure_ascii=False)
    return text if len(text) <= _MAX_ARGUMENTS_LENGTH else f"{text[:_MAX_ARGUMENTS_LENGTH]}…"
