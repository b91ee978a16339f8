from typing import Literal

from genui.components.base import ContentNode
from genui.components.examples import ORDERS, Example
from genui.components.properties import Text


class Paragraph(ContentNode):
    """A paragraph of plain text."""

    type: Literal["text"]
    text: Text
    """What it says."""
    muted: bool | None = None
    """Makes it less prominent."""

    rank = 20
    noun = "paragraph"
    examples = [
        Example(
            "Summary",
            "A sentence made from fields.",
            {"type": "text", "text": "Order {{order}} is {{status}}."},
            ORDERS[0],
        )
    ]
