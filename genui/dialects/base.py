"""The base class of all dialects."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from genui.dialects.page import Page, build_page
from genui.dialects.view import Json, ToolView
from genui.packs import Packs
from genui.spec import elements
from genui.spec.tree import objects_in

ACTIONS = ("tool", "rerun", "message", "url", "context")
FLOW_PROPERTIES = ("more", "set", "refresh")
PACKS_FALL_BACK = {"pack component": "Its fallback."}


class Dialect(ABC):
    """One way in which hosts receive views."""

    name: str
    title: str
    losses: Mapping[str, str] = {}
    """What replaces each component or feature that the dialect cannot draw. The workbench and the docs show this."""
    embeds_view: ClassVar[bool] = False
    """Whether the view is built into each result, which takes time, rather than linked from the tool's definition."""
    emits_packs: ClassVar[bool] = False
    """Whether the host draws pack components itself, so that specs must come from `with_fallbacks(native=True)`."""

    def page(self, view: ToolView) -> Page:
        """The resource at the view's URI. A host may still read it after its endpoint has changed dialect."""
        return build_page(view)

    @abstractmethod
    def link(self, definition: Mapping[str, Any], uri: str) -> Json:
        """The definition to list for a tool whose view is at this URI."""

    def open_to_views(self, definition: Json) -> Json:
        """The definition to list for a tool that another tool's view calls."""
        return definition

    def deliver(self, view: ToolView, arguments: Mapping[str, Any], result: Json) -> Json:
        """The result to send to the host. It keeps everything that the upstream gave."""
        return result

    def elements(self, packs: Packs) -> Json:
        """A manifest of the elements that the dialect may emit."""
        return elements()

    def losses_in(self, spec: Mapping[str, Any]) -> dict[str, str]:
        features = set(_features(spec))
        return {feature: words for feature, words in self.losses.items() if feature in features}


def _features(spec: Mapping[str, Any]) -> Iterator[str]:
    yield "inputs"
    for part in objects_in(spec):
        if "type" in part:
            yield "pack component" if ":" in part["type"] else part["type"]
        yield from (name for name in FLOW_PROPERTIES if name in part)
        if "label" in part and part.get("type") != "form":
            yield from (f"{key} action" for key in ACTIONS if key in part)
