from typing import Literal

from genui.components.base import ContentNode
from genui.components.examples import ORDERS, Example
from genui.components.properties import Label, Tone


class Badge(ContentNode):
    """A short status in a coloured pill."""

    type: Literal["badge"]
    text: Label
    """What it says."""
    tone: Tone | None = None
    """Chosen from the text if left out."""

    rank = 30
    losses = {"a2ui": "Bold text.", "remote-dom": "Plain text in the basic library."}
    examples = [
        Example("Order status", "The colour follows the word.", {"type": "badge", "text": "{{status}}"}, ORDERS[0])
    ]
