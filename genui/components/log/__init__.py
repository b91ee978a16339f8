from typing import Literal

from genui.components.base import DataNode
from genui.components.examples import Example

_LOG = "\n".join(
    f"2026-03-02T09:14:{n * 5:02}Z {level} {message}"
    for n, (level, message) in enumerate(
        [("INFO", "order accepted"), ("WARN", "payment is slow"), ("INFO", "label printed"), ("ERROR", "card refused")]
        * 3
    )
)


class Log(DataNode):
    """Log lines, or rows with a time, level and message, with a search and a filter by level."""

    type: Literal["log"]

    rank = 120
    losses = {"outline": "A table of the first 50 entries."}
    examples = [Example("Service log", "Lines with their levels.", {"type": "log"}, _LOG)]
