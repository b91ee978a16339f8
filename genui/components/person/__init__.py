from typing import Literal

from genui.components.base import OneField
from genui.components.examples import TICKETS, Example


class Person(OneField):
    """The people in a field, each with initials. As a field's format, this is "person"."""

    type: Literal["person"]

    rank = 80
    losses = {"outline": "Their names."}
    examples = [
        Example(
            "Assignee",
            "The name is found in a record or in a mail address.",
            {"type": "person", "field": "assignee"},
            TICKETS[0],
        )
    ]
