from typing import Literal

from genui.components.examples import Example
from genui.components.items import Things
from genui.components.properties import Sort

_COMMENTS = [
    ("Ines Duarte", "I can reproduce it with **51 items**. With 50 the order goes through."),
    ("Kofi Mensah", "The tax service times out. I will batch the lookups."),
    ("Yuki Mori", "Support knows, and will tell the two customers once it is fixed."),
]


class Thread(Things):
    """Messages or comments, each with its author, time and body."""

    type: Literal["thread"]
    sort: Sort | None = None
    """The order of the messages."""

    rank = 23
    losses = {"outline": "A card for each of the first 50, in plain text."}
    examples = [
        Example(
            "Comments",
            "A body may be Markdown, HTML or a rich-text tree.",
            {"type": "thread"},
            [
                {"id": 5510 + n, "author": {"name": name}, "body": body, "created_at": f"2026-03-20T1{n}:05:00Z"}
                for n, (name, body) in enumerate(_COMMENTS)
            ],
        )
    ]
