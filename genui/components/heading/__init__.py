from typing import Literal

from genui.components.base import ContentNode
from genui.components.examples import ORDERS, Example
from genui.components.properties import Label


class Heading(ContentNode):
    """A heading."""

    type: Literal["heading"]
    text: Label
    """What it says."""

    rank = 10
    losses = {"remote-dom": "Plain text in the basic library."}
    examples = [
        Example("Customer", "A heading that holds a field.", {"type": "heading", "text": "{{customer}}"}, ORDERS[0])
    ]
