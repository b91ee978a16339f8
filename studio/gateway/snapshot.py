"""Everything that an endpoint serves, read from the database in one go."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property, partial

from genui.dialects.mcp_apps import ToolLink, View, build_view, link_view
from genui.spec import STANDARD_SPEC
from studio.gateway.own_views import OPENAI_LINK, OUR_PREFIX, openai_view_uri, own_view_uri
from studio.models import AccessToken, Endpoint, Server, Tool
from studio.queries.endpoints import definitions_with_views, entries_of, find_endpoint, live_version, valid_tokens
from studio.queries.llm import model_of
from studio.queries.tools import ToolIndex, spec_of
from studio.upstream.listing import Json


@dataclass(frozen=True)
class ServedTool:
    tool: Tool
    definition: Json
    """As listed: under its name on this endpoint, and with the link to its view."""
    has_our_view: bool


@dataclass(frozen=True)
class OurView:
    tool: Tool | None
    """None once its server is removed."""
    build: Callable[[], View]

    @cached_property
    def page(self) -> View:
        """Built when first needed, which for a removed tool is seldom."""
        return self.build()


@dataclass(frozen=True)
class UpstreamView:
    server: Server
    uri: str


@dataclass
class Snapshot:
    endpoint: Endpoint
    tokens: dict[str, AccessToken]
    """By digest."""
    tools: dict[str, ServedTool] = field(default_factory=dict)
    resources: list[Json] = field(default_factory=list)
    views: dict[str, OurView | UpstreamView] = field(default_factory=dict)
    """By tool id, and by every other URI that a host may know a tool's view under."""
    generate_after: dict[int, datetime] = field(default_factory=dict)
    """By tool id, from when a read of its view asks for a generation."""
    capturing: set[int] = field(default_factory=set)
    """The ids of the tools whose next call may be kept as a sample."""

    @cached_property
    def listing(self) -> str:
        """A hash of all that it lists."""
        listed = [self.endpoint.offers_ui_tools, self.resources, *(tool.definition for tool in self.tools.values())]
        return hashlib.sha256(json.dumps(listed).encode()).hexdigest()

    def view_at(self, uri: str) -> OurView | UpstreamView | None:
        """Hosts keep tool lists for days, so the hash in a URI is ignored: any gives what is served now."""
        return self.views.get(uri.removeprefix(OUR_PREFIX).partition("/")[0] if uri.startswith(OUR_PREFIX) else uri)


def load_snapshot(address: str) -> Snapshot | None:
    endpoint = find_endpoint(address)
    if endpoint is None:
        return None
    snapshot = Snapshot(endpoint, {token.digest: token for token in valid_tokens(endpoint.pk)})
    names = {entry.tool: entry.name for entry in entries_of(endpoint)}
    index = ToolIndex(tool for tool in names if tool.is_offered)
    current: dict[int, OurView | UpstreamView] = {}
    for tool, name in names.items():
        spec = spec_of(live_version(endpoint, tool))
        links = {key: ToolLink(names[other], other.is_read_only) for key, other in index.named_by(spec, tool).items()}
        definition = {**tool.definition, "name": name}
        view = OurView(tool, partial(build_view, spec, definition, tools=links, street_tiles=endpoint.street_tiles))
        snapshot.views[tool.uid.hex] = view
        current[tool.pk] = _list_tool(snapshot, tool, definition, view) if tool.is_offered else view
    if endpoint.generates_on_demand and model_of(endpoint.team):
        listed = (served.tool for served in snapshot.tools.values() if served.has_our_view)
        snapshot.generate_after = {tool.pk: tool.generate_after for tool in listed if tool.generate_after}
    snapshot.capturing = {served.tool.pk for served in snapshot.tools.values() if served.tool.server.captures_samples}

    # These come last, so that none takes a URI from a view that is listed now.
    for tool, name in names.items():
        snapshot.views.setdefault(f"ui://{name}", current[tool.pk])
    for earlier in definitions_with_views(endpoint):
        for uri in (own_view_uri(earlier.body), openai_view_uri(earlier.body)):
            if uri and earlier.tool_id in current:
                snapshot.views.setdefault(uri, current[earlier.tool_id])
    for retired in endpoint.retired_tools.all():
        view = OurView(None, partial(build_view, STANDARD_SPEC, {"name": retired.name, "inputSchema": {}}))
        for key in (retired.uid.hex, f"ui://{retired.name}"):
            snapshot.views.setdefault(key, view)
    return snapshot


def _list_tool(snapshot: Snapshot, tool: Tool, definition: Json, ours: OurView) -> OurView | UpstreamView:
    """Lists the tool with its own view where that may be kept, else with ours, and gives the one that it chose."""
    digest = ours.page.digest
    if tool.invalidations:
        digest = hashlib.sha256(f"{digest}/{tool.invalidations}".encode()).hexdigest()
    uri = f"{OUR_PREFIX}{tool.uid.hex}/{digest[:16]}.html"
    openai_uri = openai_view_uri(definition)
    if openai_uri and not _keep(snapshot, tool.server, openai_uri):
        definition = {**definition, "_meta": {**definition["_meta"], OPENAI_LINK: uri}}
    kept = _keep(snapshot, tool.server, own_view_uri(definition))
    if not kept:
        definition = link_view(definition, uri)
        resource = {"uri": uri, "name": definition["name"], "mimeType": ours.page.mime_type, "_meta": ours.page.meta}
        snapshot.resources.append(resource)
    snapshot.tools[definition["name"]] = ServedTool(tool, definition, has_our_view=not kept)
    return kept or ours


def _keep(snapshot: Snapshot, server: Server, uri: str | None) -> UpstreamView | None:
    """A trusted server's own view, unless another server got that URI first."""
    if not (uri and server.trusted):
        return None
    view = UpstreamView(server, uri)
    return view if snapshot.views.setdefault(uri, view) == view else None
