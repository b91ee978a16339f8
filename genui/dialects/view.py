"""A view together with its tool and its permissions, which is what every dialect is given."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from genui.components.examples import Example
from genui.definitions import is_read_only

Json = dict[str, Any]

BUILDER = "builder"
"""The type of a builder tool's root. It is not in the catalog, so no stored spec has it."""


@dataclass(frozen=True)
class ToolLink:
    """A tool that a view may call, by the name under which the endpoint publishes it."""

    name: str
    read_only: bool
    definition: Json = field(default_factory=dict, compare=False)
    """As the endpoint publishes it. Forms, controls and confirmations are made from it."""


@dataclass(frozen=True)
class Answer:
    """A call that a button on an A2UI surface has made."""

    link: ToolLink
    show: str
    """Names the part of the spec that shows the answer."""
    state: Json


@dataclass(frozen=True, slots=True)
class ToolView:
    """A spec, with the tool that it shows and what its endpoint allows."""

    spec: Mapping[str, Any]
    definition: Json
    """The tool's definition, as the endpoint publishes it."""
    tools: Mapping[str, ToolLink] = field(default_factory=dict)
    """The tools that the view may call, by the name that the spec or a widget uses."""
    accent: str = ""
    """The accent colour as "#rrggbb". Without a colour, the view follows the host."""
    street_tiles: bool = False
    runs_widgets: bool = False
    """Whether the page runs the MCP-UI widgets in the tool's results. They may load from `widget_domains`."""
    widget_domains: Sequence[str] = ()
    image_domains: Sequence[str] = ()
    answer: Answer | None = None
    """Given if the result is not the view's own, but the answer to one of its buttons."""
    yields_to_widget: bool = False
    """Whether a result that has a widget goes without this view, if the host runs that widget itself."""

    @classmethod
    def of_example(cls, example: Example) -> "ToolView":
        links = {tool.name: ToolLink(tool.name, tool.is_read_only, tool.definition) for tool in example.tools}
        return cls(example.spec, example.definition, links)

    @property
    def is_read_only(self) -> bool:
        return is_read_only(self.definition)

    @property
    def is_builder(self) -> bool:
        return bool(self.spec["root"]["type"] == BUILDER)
