"""A view that is one MCP-UI widget. People import widgets, so the catalog does not offer this type to a model."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from genui.components.base import Node, Properties
from genui.components.examples import Example
from genui.components.properties import Label, Matches

DEFAULT_TIMEOUT_SECONDS = 30
MAX_TIMEOUT_SECONDS = 600

_HOST = r"(\*\.)?([a-z0-9-]+\.)+[a-z0-9-]+"
Origin = Annotated[
    str, Matches(rf"^https://{_HOST}(:\d{{1,5}})?$", 'Write an origin such as "https://cdn.example.com".')
]


class Widget(Node):
    """An MCP-UI HTML widget, which runs unchanged through an adapter. It can only be the root."""

    type: Literal["widget"]
    html: Annotated[str, Field(min_length=1)]
    """The widget's page."""
    tools: Annotated[list[Label], Field(max_length=32)] | None = None
    """The only tools that it may call, by the names that it uses."""
    domains: Annotated[list[Origin], Field(max_length=16)] | None = None
    """The origins that it may load scripts, styles, images, fonts and media from."""
    timeout: Annotated[int, Field(ge=1, le=MAX_TIMEOUT_SECONDS)] | None = None
    """The seconds that it waits for an answer."""
    render_data: dict[str, Any] | None = None
    """Its initial render data."""

    is_whole_view = True
    code_properties = ("html",)
    losses = {"outline": "The result, as the standard view."}
    property_nouns = {"html": "markup"}
    examples = [
        Example(
            "Greeting", "A page that needs no data.", {"type": "widget", "html": "<p>Hello from a widget.</p>"}, "Hi"
        )
    ]

    @field_validator("when")
    @classmethod
    def _is_always_shown(cls, when: object) -> None:
        if when is not None:
            raise ValueError("A widget is a whole view, so it is always shown.")

    @classmethod
    def describe(cls, node: Properties, name: str, quote: Callable[[Any], str]) -> str:
        verbs = {"tools": "calls", "domains": "loads from"}
        clauses = [f"{verb} {quote(node[key])}" for key, verb in verbs.items() if node.get(key)]
        return f"{name}, which {' and '.join(clauses)}" if clauses else name
