"""Everything that an endpoint serves, read from the database in one go."""

import re
from dataclasses import dataclass, field

from genui.dialects.mcp_apps import ToolLink, View, build_view, link_view
from studio.models import Endpoint, EndpointTool, Server, Tool
from studio.queries.endpoints import entries_of, find_endpoint, live_version, valid_tokens
from studio.queries.tools import ToolIndex, spec_of
from studio.upstream.listing import Json

_VIEW_URI = re.compile(r"ui://genui/(?P<tool>[0-9a-f]{32})(/.*)?")


@dataclass(frozen=True)
class ServedTool:
    tool: Tool
    definition: Json
    """As listed: under its name on this endpoint, and with the link to its view."""


@dataclass
class Snapshot:
    endpoint: Endpoint
    token_digests: set[str]
    tools: dict[str, ServedTool] = field(default_factory=dict)
    resources: list[Json] = field(default_factory=list)
    upstream_views: dict[str, Server] = field(default_factory=dict)
    """The URIs of trusted servers' own views, which are read from those servers."""
    views: dict[str, View] = field(default_factory=dict)
    """By tool id, and by every other URI that a host may know a tool's view under."""

    def view_at(self, uri: str) -> View | None:
        """Hosts keep tool lists for days, so the hash in a URI is ignored: any gives what is served now."""
        ours = _VIEW_URI.fullmatch(uri)
        return self.views.get(ours["tool"] if ours else uri)


def load_snapshot(address: str) -> Snapshot | None:
    endpoint = find_endpoint(address)
    if endpoint is None:
        return None
    snapshot = Snapshot(endpoint, set(valid_tokens(endpoint.pk).values_list("digest", flat=True)))
    entries = list(entries_of(endpoint))
    listed = {entry.tool: entry.name for entry in entries if not entry.tool.removed_at}
    index = ToolIndex(listed)
    for entry in entries:
        tool = entry.tool
        spec = spec_of(live_version(endpoint, tool))
        links = {
            name: ToolLink(listed[other], other.is_read_only) for name, other in index.named_by(spec, tool).items()
        }
        definition = {**tool.definition, "name": entry.name}
        view = build_view(spec, definition, tools=links, street_tiles=endpoint.street_tiles)
        snapshot.views[tool.uid.hex] = snapshot.views[f"ui://{entry.name}"] = view
        if own_uri := _own_view_uri(tool):
            snapshot.views.setdefault(own_uri, view)
        if tool in listed:
            _list_tool(snapshot, entry, definition, view)
    return snapshot


def _list_tool(snapshot: Snapshot, entry: EndpointTool, definition: Json, view: View) -> None:
    tool, server = entry.tool, entry.tool.server
    own_uri = _own_view_uri(tool) if server.trusted else None
    if not (own_uri and snapshot.upstream_views.setdefault(own_uri, server) == server):
        uri = f"ui://genui/{tool.uid.hex}/{view.digest[:16]}.html"
        definition = link_view(definition, uri)
        snapshot.resources.append({"uri": uri, "name": entry.name, "mimeType": view.mime_type, "_meta": view.meta})
    snapshot.tools[entry.name] = ServedTool(tool, definition)


def _own_view_uri(tool: Tool) -> str | None:
    meta = tool.definition.get("_meta") or {}
    nested = meta["ui"].get("resourceUri") if isinstance(meta.get("ui"), dict) else None
    uri = nested or meta.get("ui/resourceUri")
    return uri if isinstance(uri, str) and uri.startswith("ui://") and not _VIEW_URI.fullmatch(uri) else None
