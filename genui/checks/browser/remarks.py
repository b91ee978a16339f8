"""What an author would want to know about how a view looks, although none of it is a fault."""

from collections.abc import Iterator

from genui.checks.browser.recording import Recording
from genui.checks.wording import listed

_MAX_EXAMPLES = 2
_CLIPPED = {
    "result": "Text is cut off in the full view, as in {}. Show fewer fields, or move this one to the detail.",
    "card": "Text is cut off in a card 360 px wide, as in {}. The full view has more room.",
}


def remarks_on(recording: Recording) -> Iterator[str]:
    """Remarks on the first sample, which the pictures show."""
    for step in recording.steps:
        if not (step.view and step.action in _CLIPPED and step.scenario is recording.scenarios[0]):
            continue
        for pointer, texts in step.view.clipped.items():
            yield f"{pointer}: {_CLIPPED[step.action].format(listed(texts[:_MAX_EXAMPLES]))}"
        for pointer in step.view.dropped:
            yield f"{pointer}: The card would be too tall with this part, so only the full view has it."
        if step.action == "card" and step.view.omissions:
            yield f'The card says what it leaves to the full view, as most cards do: "{step.view.omissions}".'
