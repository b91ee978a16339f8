from typing import Literal

from genui.components.base import OneField
from genui.components.examples import TICKETS, Example


class Time(OneField):
    """A time such as "3 hours ago", with the exact one as its tooltip. As a field's format, this is "relative"."""

    type: Literal["time"]

    rank = 82
    losses = {"outline": "The exact time."}
    examples = [
        Example("Opened", "After a week, the date is shown.", {"type": "time", "field": "created_at"}, TICKETS[0])
    ]
