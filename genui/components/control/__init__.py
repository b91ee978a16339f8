from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import Discriminator, Field, Tag

from genui.components.base import ContentNode, Properties
from genui.components.examples import ORDERS, TABLE, Example
from genui.components.properties import NAME_TAG, OBJECT_TAG, Label, Model, Name, Scalar


class Option(Model):
    """A choice of a control. Its value alone will do."""

    value: Scalar
    """What the state becomes."""
    label: Label
    """Shown in place of the value."""


_Option = Annotated[
    Annotated[Scalar, Tag(NAME_TAG)] | Annotated[Option, Tag(OBJECT_TAG)],
    Discriminator(lambda option: OBJECT_TAG if isinstance(option, dict | Option) else NAME_TAG),
]


class Control(ContentNode):
    """An input for one state. A change runs again whatever uses that state."""

    type: Literal["control"]
    state: Name
    """A name in the spec's "state", or an argument of the view's own tool."""
    label: Label
    """The input's label."""
    options: Annotated[list[_Option], Field(min_length=1, max_length=100)] | None = None
    """The choices. If left out, the input suits the schema of the argument that the state feeds."""

    rank = 60
    prunable = ()
    losses = {
        "a2ui": "Its value. If one call uses it, also a button for each of up to 12 choices, or else a field.",
        "remote-dom": "Its value. If one call uses it, also a button for each of up to 12 choices.",
    }
    examples = [
        Example(
            "Orders by status",
            "The choice decides which rows the table keeps.",
            {
                "type": "stack",
                "children": [
                    {"type": "control", "state": "status", "label": "Status", "options": ["paid", "shipped", "failed"]},
                    {**TABLE, "where": {"field": "status", "is": {"$state": "status"}}},
                ],
            },
            ORDERS,
            state={"status": "paid"},
            of="control",
        )
    ]

    @classmethod
    def describe(cls, node: Properties, name: str, quote: Callable[[Any], str]) -> str:
        return f"{name}, which sets the state {quote(node['state'])}"
