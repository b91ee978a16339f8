"""Turns a tool's version into the `ToolView` that a dialect needs, for an endpoint or for the studio's preview."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from genui.dialects import Dialect, ToolLink, ToolView
from genui.dialects.aliases import audience_of
from genui.packs import Packs, with_fallbacks
from genui.spec import STANDARD_SPEC, validate_spec
from studio.gateway import curation
from studio.models import Endpoint, EndpointTool, Tool, Version
from studio.queries.endpoints import entries_of, live_version
from studio.queries.packs import approved_packs
from studio.queries.tools import ToolIndex, listed_tools_of, spec_of
from studio.upstream.listing import Json

_APP_WITHOUT_VERSION = validate_spec({"root": {"type": "text", "text": "This app has no version to show."}})


class Views:
    """The views of one endpoint's tools, each linked to the other tools that it may call there."""

    def __init__(self, endpoint: Endpoint, entries: Sequence[EndpointTool], dialect: Dialect, packs: Packs) -> None:
        self._endpoint, self._dialect, self._packs = endpoint, dialect, packs
        self._links = {entry.tool: link for entry in entries if (link := link_to(entry))}
        self._entries = {entry.tool: entry for entry in entries}
        self._index = ToolIndex(self._links)
        self.called: set[str] = set()
        """The published names of the tools that the views built so far call."""
        # A widget calls its server's tools by the names that they have there.
        self._renamed: dict[int, dict[str, ToolLink]] = defaultdict(dict)
        for tool, link in self._links.items():
            if tool.server.trusted and link.name != tool.name:
                self._renamed[tool.server_id][tool.name] = link

    def of(self, entry: EndpointTool) -> ToolView:
        """The view that the endpoint serves now."""
        if not entry.is_included or entry.is_withheld:
            return blank_view(entry.name, self._endpoint)
        return self.of_version(entry, live_version(self._endpoint, entry.tool, entry.pinned))

    def of_version(self, entry: EndpointTool, version: Version | None) -> ToolView:
        spec = with_fallbacks(_spec_for(entry.tool, version), self._packs, native=self._dialect.emits_packs)
        named = self._index.named_by(spec, entry.tool)
        entries = {key: self._entries[other] for key, other in named.items()}
        spec = curation.without_withheld_arguments(spec, entry, entries)
        links = {key: self._links[other] for key, other in named.items()}
        self.called.update(link.name for link in links.values())
        renamed = self._renamed[entry.tool.server_id]
        return _view(entry, spec, renamed | links if links else renamed)


def view_of(tool: Tool, version: Version | None, dialect: Dialect, endpoint: Endpoint | None = None) -> ToolView:
    """The view of any version, exactly as the endpoint would serve it. The endpoint must include the tool.

    Without an endpoint, nothing is curated, and the view calls the team's tools by the names that its spec uses.
    """
    team = tool.server.team
    packs = approved_packs(team)
    if endpoint:
        entries = {entry.tool_id: entry for entry in entries_of(endpoint)}
        views = Views(endpoint, list(entries.values()), dialect, packs)
        return views.of_version(entries[tool.pk], version)
    spec = with_fallbacks(_spec_for(tool, version), packs, native=dialect.emits_packs)
    named = ToolIndex(listed_tools_of(team)).named_by(spec, tool)
    links = {name: ToolLink(name, other.is_read_only, other.definition) for name, other in named.items()}
    unreviewed = Endpoint(team=team, policy=Endpoint.Policy.LATEST)
    return _view(EndpointTool(endpoint=unreviewed, tool=tool, name=tool.name), spec, links)


def link_to(entry: EndpointTool) -> ToolLink | None:
    """How views call the tool, or None if the endpoint does not list it for views, so that a host would refuse."""
    if entry.is_listed and "app" in audience_of(definition := curation.definition_of(entry)):
        return ToolLink(entry.name, entry.tool.is_read_only, definition)
    return None


def blank_view(name: str, endpoint: Endpoint) -> ToolView:
    """The view of a tool that was taken off the endpoint. Its URIs stay readable, and reveal no later change."""
    return ToolView(STANDARD_SPEC, {"name": name, "inputSchema": {}}, accent=endpoint.shown_accent)


def _spec_for(tool: Tool, version: Version | None) -> Json:
    """The version's spec. An app has no result, so the standard view would have nothing to show."""
    return _APP_WITHOUT_VERSION if tool.is_app and version is None else spec_of(version)


def _view(entry: EndpointTool, spec: Json, links: Mapping[str, ToolLink]) -> ToolView:
    """Adds to the spec what the endpoint's settings and the server's trust allow."""
    endpoint, is_trusted = entry.endpoint, entry.tool.server.trusted
    return ToolView(
        spec,
        curation.definition_of(entry),
        tools=links,
        accent=endpoint.shown_accent,
        street_tiles=endpoint.street_tiles,
        runs_widgets=is_trusted,
        widget_domains=endpoint.widget_domains,
        image_domains=endpoint.image_domains,
        yields_to_widget=is_trusted and entry.view == EndpointTool.View.AUTOMATIC,
    )
