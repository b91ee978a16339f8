"""What every dialect is given, and what it must do."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar

from genui.dialects.page import Page, ToolLink, compile_builder_page, compile_page
from genui.packs import Packs
from genui.spec import elements
from genui.spec.tree import objects_in

if TYPE_CHECKING:
    from genui.dialects.mcp_apps import View

Json = dict[str, Any]

ACTIONS = ("tool", "rerun", "message", "url", "context")
BUILT = "built"
"""The type of a builder tool's root. It is not in the catalog, so no stored spec has it."""


@dataclass(frozen=True, slots=True)
class ToolView:
    """A spec, with the tool that it shows and what its endpoint allows."""

    spec: Mapping[str, Any]
    definition: Json
    """As published."""
    tools: Mapping[str, ToolLink] = field(default_factory=dict)
    """Those of the spec's `tools_named` that the endpoint has."""
    street_tiles: bool = False
    runs_widgets: bool = False
    widget_domains: Sequence[str] = ()
    image_domains: Sequence[str] = ()
    shows: Json | None = None
    """If the spec is an action's `show`, the tool whose answer it shows."""
    yields_to_widget: bool = False
    """Whether a result with a widget of its own goes without this view, where the host runs that widget itself."""

    @property
    def is_built(self) -> bool:
        return bool(self.spec["root"]["type"] == BUILT)

    def compile(self, bridge: str) -> Page:
        if self.is_built:
            return compile_builder_page(self.spec["root"]["tool"], bridge=bridge, image_domains=self.image_domains)
        return compile_page(
            self.spec,
            self.definition,
            bridge=bridge,
            tools=self.tools,
            street_tiles=self.street_tiles,
            runs_widgets=self.runs_widgets,
            widget_domains=self.widget_domains,
        )


class Dialect(ABC):
    name: str
    title: str
    losses: Mapping[str, str] = {}
    """By component or other feature of a view, what stands in for it. The workbench and the docs show these."""
    embeds_view: ClassVar[bool] = False
    """Whether the view travels in each result, which takes work, rather than as a resource that the tool links to."""
    emits_packs: ClassVar[bool] = False
    """Whether it wants specs from `with_fallbacks(native=True)`."""

    @abstractmethod
    def page(self, view: ToolView) -> "View":
        """What a read of the view's URI gives."""

    @abstractmethod
    def link(self, definition: Mapping[str, Any], uri: str) -> Json:
        """The definition as listed, if the view is at this URI."""

    def open_to_views(self, definition: Json) -> Json:
        """The definition of a tool that another tool's view calls."""
        return definition

    def deliver(self, view: ToolView, arguments: Mapping[str, Any], result: Json) -> Json:
        """The result as sent. All that the upstream gave stays in it."""
        return result

    def elements(self, packs: Packs) -> Json:
        """A manifest of what it may emit."""
        return elements()

    def losses_in(self, spec: Mapping[str, Any]) -> dict[str, str]:
        features = set(_features(spec))
        return {feature: words for feature, words in self.losses.items() if feature in features}


def _features(spec: Mapping[str, Any]) -> Iterator[str]:
    yield "inputs"
    for part in objects_in(spec):
        if "type" in part:
            yield "pack component" if ":" in part["type"] else part["type"]
        if "label" in part:
            yield from (f"{key} action" for key in ACTIONS if key in part)
