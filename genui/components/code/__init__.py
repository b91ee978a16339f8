from typing import Literal

from genui.components.base import DataNode
from genui.components.examples import Example
from genui.components.properties import Label


class Code(DataNode):
    """Text or JSON from the result, in a fixed-width font, with a button to copy it."""

    type: Literal["code"]
    language: Label | None = None
    """Named above the code."""

    rank = 100
    losses = {"outline": "Plain text, with no button to copy it."}
    noun = "code block"
    examples = [
        Example(
            "Saved query",
            "Text from a field.",
            {"type": "code", "from": "/sql", "language": "sql"},
            {"sql": "SELECT status, sum(total)\nFROM orders\nGROUP BY status;"},
        )
    ]
