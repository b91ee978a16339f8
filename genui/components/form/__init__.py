from collections.abc import Callable
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from genui.components.base import ContentNode, Properties
from genui.components.examples import TICKETS, Example, ExampleTool
from genui.components.properties import Child, Label, Name, Refresh, Values


class Form(ContentNode):
    """Asks for some of a tool's arguments, and calls the tool once."""

    type: Literal["form"]
    label: Label
    """The button's text."""
    tool: Label
    """The tool to call. A tool of another server is "server/tool"."""
    fields: Annotated[list[Name], Field(min_length=1, max_length=30)]
    """The arguments to ask for, in order. Each input suits its schema, and takes a label from the spec's "fields"."""
    arguments: Values | None = None
    """The arguments that are not asked for. A value is a constant, {"field": name} or {"$state": name}."""
    values: Values | None = None
    """What the inputs hold at first, written like "arguments"."""
    refresh: Refresh | None = None
    """The ids of the queries to run again after a success. "result" is the view's own call."""
    show: Child | None = None
    """Shows the answer. If left out, it is shown as auto, or with "refresh" not at all."""
    title: Label | None = None
    """Its heading."""

    rank = 70
    prunable = ("fields[]", "title", "show")
    losses = {
        "a2ui": "The answer is a surface of its own. In a row's detail, it is a button that asks in the chat.",
        "remote-dom": "A button that asks in the chat.",
    }
    examples = [
        Example(
            "Comment box",
            "Asks for the text, and takes the ticket from the data.",
            {
                "type": "form",
                "label": "Comment",
                "tool": "add_comment",
                "arguments": {"key": {"field": "key"}},
                "fields": ["body"],
            },
            TICKETS[0],
            tools=[
                ExampleTool(
                    "add_comment",
                    {"key": {"type": "string"}, "body": {"type": "string"}},
                    "Your comment was added.",
                    is_read_only=False,
                )
            ],
        )
    ]

    @model_validator(mode="after")
    def _asks_for_each_argument_once(self) -> Self:
        for name in self.fields:
            if self.fields.count(name) > 1 or name in (self.arguments or {}):
                raise ValueError(f'"{name}" is given twice. Name it once, in either "fields" or "arguments".')
        for name in self.values or {}:
            if name not in self.fields:
                raise ValueError(f'"values" has "{name}", which is not among "fields". Move it to "arguments".')
        return self

    @classmethod
    def describe(cls, node: Properties, name: str, quote: Callable[[Any], str]) -> str:
        return f"{name}, which asks for {quote(node['fields'])} and calls {quote(node['tool'])}"
