from typing import Literal

from genui.components.examples import Example
from genui.components.items import BrowsableThings

_EVENTS = [
    ("Stand-up", "2026-03-23T09:00:00Z", "2026-03-23T09:15:00Z", "Video call"),
    ("Supplier visit", "2026-03-23T13:00:00Z", "2026-03-23T14:30:00Z", "Warehouse"),
    ("Stocktaking", "2026-03-24", "2026-03-24", "Warehouse"),
    ("Spring campaign review", "2026-03-24T15:00:00Z", "2026-03-24T16:00:00Z", "Room 2"),
]


class Agenda(BrowsableThings):
    """Events by day, each with its start and end."""

    type: Literal["agenda"]

    rank = 24
    losses = {
        "openai": "Its rows can be copied, but not downloaded.",
        "outline": "A card for each of the first 50, under its day.",
    }
    examples = [
        Example(
            "This week",
            "An event with no hours lasts all day.",
            {"type": "agenda"},
            [dict(zip(("title", "start", "end", "location"), event, strict=True)) for event in _EVENTS],
        )
    ]
