"""What each tool of an endpoint is shown with: its live spec, and the tools that this may call."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from genui.dialects import Dialect, ToolLink, ToolView
from genui.packs import Packs, with_fallbacks
from genui.spec import STANDARD_SPEC
from studio.gateway import curation
from studio.models import Endpoint, EndpointTool
from studio.queries.endpoints import live_version
from studio.queries.tools import ToolIndex, spec_of
from studio.upstream.listing import Json


class Views:
    def __init__(
        self, endpoint: Endpoint, entries: Sequence[EndpointTool], dialect: Dialect, packs: Packs, *, follows_pins: bool
    ) -> None:
        self._endpoint, self._dialect, self._packs, self._follows_pins = endpoint, dialect, packs, follows_pins
        self._names = {entry.tool: entry.name for entry in entries if entry.is_listed}
        self._index = ToolIndex(self._names)
        self.called: set[str] = set()
        """The tools that the specs so far name."""
        # A widget calls its server's tools by the names that they have there.
        self._renamed: dict[int, dict[str, ToolLink]] = defaultdict(dict)
        for tool, name in self._names.items():
            if tool.server.trusted and name != tool.name:
                self._renamed[tool.server_id][tool.name] = ToolLink(name, tool.is_read_only)

    def of(self, entry: EndpointTool) -> ToolView:
        if not entry.is_included:
            return blank_view(entry.name)
        endpoint, tool = self._endpoint, entry.tool
        version = live_version(endpoint, tool, entry.pinned if self._follows_pins else None)
        spec = with_fallbacks(spec_of(version), self._packs, native=self._dialect.emits_packs)
        named = self._index.named_by(spec, tool)
        links = {key: ToolLink(self._names[other], other.is_read_only) for key, other in named.items()}
        self.called.update(link.name for link in links.values())
        renamed = self._renamed[tool.server_id]
        return view_of(entry, spec, renamed | links if links else renamed)


def view_of(entry: EndpointTool, spec: Json, links: Mapping[str, ToolLink]) -> ToolView:
    """The spec, with what the endpoint and the server's trust allow it."""
    endpoint, is_trusted = entry.endpoint, entry.tool.server.trusted
    return ToolView(
        spec,
        curation.definition_of(entry),
        tools=links,
        street_tiles=endpoint.street_tiles,
        runs_widgets=is_trusted,
        widget_domains=endpoint.widget_domains,
        image_domains=endpoint.image_domains,
        yields_to_widget=is_trusted and entry.view == EndpointTool.View.AUTOMATIC,
    )


def blank_view(name: str) -> ToolView:
    """For a tool that is off the endpoint. Its URIs stay readable, and show nothing of what it has become since."""
    return ToolView(STANDARD_SPEC, {"name": name, "inputSchema": {}})
