from typing import Literal

from genui.components.base import ContentNode
from genui.components.examples import ORDERS, Example
from genui.components.properties import Label, Text


class Callout(ContentNode):
    """A message that stands out, in the colour of its tone."""

    type: Literal["callout"]
    text: Text
    """What it says."""
    title: Label | None = None
    """A bold line above the text."""
    tone: Literal["info", "success", "warning", "danger"] | None = None
    """Info if left out."""

    losses = {"outline": "A card, with its title or tone as a badge."}
    examples = [
        Example(
            "A warning about an order",
            "The title and the text may both name fields.",
            {
                "type": "callout",
                "tone": "warning",
                "title": "Check {{order}} before it ships",
                "text": "{{customer}} asked us to call ahead.",
            },
            ORDERS[0],
        )
    ]
