from typing import Literal

from genui.components.base import OneField
from genui.components.examples import TICKETS, Example


class Labels(OneField):
    """The labels in a field, as chips. As a field's format, this is "labels"."""

    type: Literal["labels"]

    rank = 81
    noun = "row of labels"
    losses = {"outline": "Text with commas."}
    examples = [
        Example(
            "Ticket labels",
            "A label may be a word, or a record with a name and a colour.",
            {"type": "labels", "field": "labels"},
            TICKETS[0],
        )
    ]
