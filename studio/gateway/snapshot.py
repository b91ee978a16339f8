"""Everything that an endpoint serves, read from the database in one go."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property, partial
from typing import Any

from genui.dialects.mcp_apps import ToolLink, View, build_view, link_view
from genui.spec import STANDARD_SPEC
from studio.gateway import curation
from studio.gateway.own_views import OPENAI_LINK, OUR_PREFIX, openai_view_uri, own_view_uri
from studio.gateway.shelf import Shelf
from studio.models import AccessToken, Endpoint, EndpointTool, Server, Tool
from studio.queries.endpoints import (
    definitions_with_views,
    entries_of,
    find_endpoint,
    live_version,
    offerings_of,
    valid_tokens,
)
from studio.queries.llm import model_of
from studio.queries.tools import ToolIndex, spec_of
from studio.upstream.listing import Json


@dataclass(frozen=True)
class ServedTool:
    entry: EndpointTool
    definition: Json
    """As listed: curated, and with the link to its view."""
    has_our_view: bool

    @property
    def tool(self) -> Tool:
        return self.entry.tool

    @property
    def is_read_only(self) -> bool:
        """A change that is held back can take this away, but not grant it."""
        return self.tool.is_read_only and (self.definition.get("annotations") or {}).get("readOnlyHint") is True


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
    shelf: Shelf
    callers: dict[tuple[str, str], Any] = field(default_factory=dict)
    """Those that have been identified, by their token's digest and the host that they used."""
    tools: dict[str, ServedTool] = field(default_factory=dict)
    resources: list[Json] = field(default_factory=list)
    views: dict[str, OurView | UpstreamView] = field(default_factory=dict)
    """By tool id, and by every other URI that a host may know a tool's view under."""
    generate_after: dict[int, datetime] = field(default_factory=dict)
    """By tool id, from when a read of its view asks for a generation."""
    capturing: set[int] = field(default_factory=set)
    """The ids of the tools whose next call may be kept as a sample."""

    @cached_property
    def fingerprints(self) -> tuple[int, int, int]:
        """Of its tools, its resources and its prompts."""
        tools = [self.endpoint.offers_ui_tools, *(tool.definition for tool in self.tools.values())]
        resources = [self.resources, self.shelf.resources, self.shelf.templates]
        return hash(json.dumps(tools)), hash(json.dumps(resources)), hash(json.dumps(self.shelf.prompts))

    @cached_property
    def server_ids(self) -> set[int]:
        return {served.tool.server_id for served in self.tools.values()} | {each.pk for each in self.shelf.servers}

    def view_at(self, uri: str) -> OurView | UpstreamView | None:
        """Hosts keep tool lists for days, so the hash in a URI is ignored: any gives what is served now."""
        return self.views.get(uri.removeprefix(OUR_PREFIX).partition("/")[0] if uri.startswith(OUR_PREFIX) else uri)


def load_snapshot(address: str, *, dialect: str = "", drafts: bool = False) -> Snapshot | None:
    """The options are for the studio's own host: another dialect than the endpoint's, and the latest versions."""
    endpoint = find_endpoint(address)
    if endpoint is None:
        return None
    endpoint.dialect = dialect or endpoint.dialect
    if drafts:
        endpoint.policy = Endpoint.Policy.LATEST
    tokens = {token.digest: token for token in valid_tokens(endpoint.pk)}
    snapshot = Snapshot(endpoint, tokens, Shelf(offerings_of(endpoint)))
    entries = list(entries_of(endpoint))
    names = {entry.tool: entry.name for entry in entries if entry.is_listed}
    index = ToolIndex(names)
    current: dict[int, OurView | UpstreamView] = {}
    for entry in entries:
        tool, definition = entry.tool, curation.definition_of(entry)
        spec = spec_of(live_version(endpoint, tool, None if drafts else entry.pinned))
        if not entry.is_included:  # Its URIs stay readable, and show nothing of what it has become since.
            spec, definition = STANDARD_SPEC, {"name": entry.name, "inputSchema": {}}
        links = {key: ToolLink(names[other], other.is_read_only) for key, other in index.named_by(spec, tool).items()}
        build = partial(build_view, spec, definition, tools=links, street_tiles=endpoint.street_tiles)
        view = snapshot.views[tool.uid.hex] = OurView(tool, build)
        current[tool.pk] = _list_tool(snapshot, entry, definition, view) if entry.is_listed else view
    if endpoint.generates_on_demand and model_of(endpoint.team):
        listed = (served.tool for served in snapshot.tools.values() if served.has_our_view)
        snapshot.generate_after = {tool.pk: tool.generate_after for tool in listed if tool.generate_after}
    snapshot.capturing = {tool.pk for tool in names if tool.server.captures_samples and not tool.server.is_personal}

    # These come last, so that none takes a URI from a view that is listed now.
    known_as = [(entry.name, entry) for entry in sorted(entries, key=lambda entry: not entry.is_listed)]
    known_as += [(name, entry) for entry in entries for name in entry.former_names]
    for name, entry in known_as:
        snapshot.views.setdefault(f"ui://{name}", current[entry.tool_id])
    for earlier in definitions_with_views(endpoint):
        for uri in (own_view_uri(earlier.body), openai_view_uri(earlier.body)):
            if uri and earlier.tool_id in current:
                snapshot.views.setdefault(uri, current[earlier.tool_id])
    for retired in endpoint.retired_tools.all():
        view = OurView(None, partial(build_view, STANDARD_SPEC, {"name": retired.name, "inputSchema": {}}))
        for key in (retired.uid.hex, f"ui://{retired.name}"):
            snapshot.views.setdefault(key, view)
    return snapshot


def _list_tool(snapshot: Snapshot, entry: EndpointTool, definition: Json, ours: OurView) -> OurView | UpstreamView:
    """Lists the tool with its own view where that may be kept, else with ours, and gives the one that it chose."""
    if entry.view == EndpointTool.View.OFF:
        snapshot.tools[entry.name] = ServedTool(entry, curation.without_view(definition), has_our_view=False)
        return ours
    tool, digest = entry.tool, ours.page.digest
    if tool.invalidations:
        digest = hashlib.sha256(f"{digest}/{tool.invalidations}".encode()).hexdigest()
    uri = f"{OUR_PREFIX}{tool.uid.hex}/{digest[:16]}.html"
    openai_uri = openai_view_uri(definition)
    if openai_uri and not _keep(snapshot, entry, openai_uri):
        definition = {**definition, "_meta": {**definition["_meta"], OPENAI_LINK: uri}}
    kept = _keep(snapshot, entry, own_view_uri(definition))
    if not kept:
        definition = link_view(definition, uri)
        resource = {"uri": uri, "name": definition["name"], "mimeType": ours.page.mime_type, "_meta": ours.page.meta}
        snapshot.resources.append(resource)
    snapshot.tools[definition["name"]] = ServedTool(entry, definition, has_our_view=not kept)
    return kept or ours


def _keep(snapshot: Snapshot, entry: EndpointTool, uri: str | None) -> UpstreamView | None:
    """A trusted server's own view, unless another server got that URI first."""
    if not (uri and entry.tool.server.trusted and entry.view == EndpointTool.View.AUTOMATIC):
        return None
    view = UpstreamView(entry.tool.server, uri)
    return view if snapshot.views.setdefault(uri, view) == view else None
