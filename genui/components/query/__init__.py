from collections.abc import Callable
from typing import Any, Literal

from pydantic import field_validator

from genui.components.base import Node, Properties
from genui.components.examples import ORDERS, Example, ExampleTool
from genui.components.properties import OWN_CALL, Child, Label, More, Name, Values

MAX_QUERIES = 12
"""How many queries one spec may have."""


class Query(Node):
    """Calls a read-only tool when it comes into view, and shows the answer. It loads, fails and retries by itself."""

    type: Literal["query"]
    tool: Label
    """A read-only tool. A tool of another server is "server/tool"."""
    arguments: Values | None = None
    """A value is a constant, {"field": name} or {"$state": name}. A state that is not set is left out."""
    show: Child | None = None
    """Shows the answer, to which its fields are bound. Auto if left out."""
    id: Name | None = None
    """What "refresh" calls it."""
    more: More | None = None
    """How to load the next page."""
    title: Label | None = None
    """Its heading."""

    rank = 600
    shows_data = False
    prunable = ("more", "title", "show")
    losses = {
        "a2ui": "A button that loads it, as a surface of its own. In a row's detail, the button is on the row.",
        "remote-dom": "A button that calls its tool, whose own view shows the answer.",
    }
    examples = [
        Example(
            "Same customer",
            "Loads the other orders of this order's customer.",
            {
                "type": "query",
                "title": "Orders of {{customer}}",
                "tool": "orders_of",
                "arguments": {"customer": {"field": "customer"}},
                "show": {"type": "table", "columns": ["order", "status", "total"]},
            },
            ORDERS[0],
            tools=[ExampleTool("orders_of", {"customer": {"type": "string"}}, ORDERS[::7])],
        )
    ]

    @field_validator("id")
    @classmethod
    def _is_not_reserved(cls, name: str | None) -> str | None:
        if name == OWN_CALL:
            raise ValueError(f'"{OWN_CALL}" stands for the view\'s own call. Choose another id.')
        return name

    @classmethod
    def describe(cls, node: Properties, name: str, quote: Callable[[Any], str]) -> str:
        return f"{name}, which reads {quote(node['tool'])}" if node.get("title") else name
