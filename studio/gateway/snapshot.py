"""Everything that an endpoint serves, read from the database in one go."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property, partial
from uuid import UUID

from genui.builder import builder_views
from genui.dialects import Dialect, Page, ToolView, dialect_named
from genui.dialects.mcp_apps import McpApps
from genui.dialects.openai import OpenAi
from genui.packs import Packs
from studio.gateway import curation
from studio.gateway.caller import Caller
from studio.gateway.resource_index import ResourceIndex
from studio.gateway.upstream_views import OUR_PREFIX, mcp_apps_view_uri, openai_view_uri
from studio.gateway.views import Views, blank_view
from studio.models import AccessToken, Endpoint, EndpointTool, Server, Tool
from studio.queries.access import Actor
from studio.queries.endpoints import (
    definitions_with_views,
    entries_of,
    find_endpoint,
    is_served,
    offerings_of,
    valid_tokens,
)
from studio.queries.llm import model_of
from studio.queries.packs import approved_packs
from studio.upstream.listing import Json


@dataclass(frozen=True, slots=True)
class ServedTool:
    entry: EndpointTool
    definition: Json
    """The definition as listed: curated, and with the link to its view."""
    has_our_view: bool
    view: ToolView | None = None

    @property
    def tool(self) -> Tool:
        return self.entry.tool

    @property
    def is_read_only(self) -> bool:
        return self.tool.is_read_only


@dataclass(frozen=True)
class OurView:
    tool: Tool | None
    """None for a builder tool, or if the app or the tool's server has been removed."""
    build: Callable[[], Page]

    @cached_property
    def page(self) -> Page:
        """The view's page. It is built on first use, because the pages of removed tools are seldom read."""
        return self.build()


@dataclass(frozen=True)
class UpstreamView:
    server: Server
    uri: str


@dataclass
class Snapshot:
    endpoint: Endpoint
    tokens: dict[str, AccessToken]
    """The valid tokens, by digest."""
    resource_index: ResourceIndex
    callers: dict[tuple[str, str], Caller] = field(default_factory=dict)
    """A cache of identified callers, by their token's digest and the host name that they used."""
    tools: dict[str, ServedTool] = field(default_factory=dict)
    renamed: dict[str, str] = field(default_factory=dict)
    """The present name of a listed tool, for each former name that the tool still answers to."""
    linked: dict[str, tuple[str, Page]] = field(default_factory=dict)
    """The tool's name and the page, for each URI of ours that a listed tool links to."""
    views: dict[str, OurView | UpstreamView] = field(default_factory=dict)
    """The views by tool ID, and by every other URI under which a host may know a tool's view."""
    builders: dict[str, ToolView] = field(default_factory=dict)
    """The builder tools that the endpoint offers, each with its definition as listed."""
    dialect: Dialect = field(default_factory=McpApps)
    packs: Packs = field(default_factory=dict)
    generate_after: dict[int, datetime] = field(default_factory=dict)
    """For each tool ID, the time from which a read of the tool's view requests a generation."""
    capturing: set[int] = field(default_factory=set)
    """The ids of the tools whose next call may be kept as a sample."""

    @property
    def resources(self) -> list[Json]:
        return [
            {"uri": uri, "name": name, "mimeType": page.mime_type, "_meta": page.meta}
            for uri, (name, page) in self.linked.items()
        ]

    @cached_property
    def fingerprints(self) -> tuple[int, int, int]:
        """Hashes of the tool list, the resource list and the prompt list, for detecting changes."""
        own = [self.endpoint.offers_ui_tools, self.dialect.name, [view.definition for view in self.builders.values()]]
        tools = [own, *(tool.definition for tool in self.tools.values())]
        resources = [self.resources, self.resource_index.resources, self.resource_index.templates]
        prompts = [self.endpoint.offers_ui_tools, self.resource_index.prompts]
        return hash(json.dumps(tools)), hash(json.dumps(resources)), hash(json.dumps(prompts))

    @cached_property
    def elements(self) -> Json:
        return self.dialect.elements(self.packs)

    @cached_property
    def server_ids(self) -> set[int]:
        shared = {server.pk for server in self.resource_index.servers}
        return shared | {served.tool.server_id for served in self.tools.values()}

    def editor_behind(self, caller: Caller) -> Actor | None:
        """The actor in whose name the caller uses the `_ui_*` tools, or None if the caller may not use them."""
        return caller.editor if self.endpoint.offers_ui_tools else None

    def tool_named(self, name: str) -> ServedTool | None:
        """The listed tool with this present or former name."""
        return self.tools.get(self.renamed.get(name, name))

    def view_at(self, uri: str) -> OurView | UpstreamView | None:
        """The current view at a URI. The hash in the URI is ignored, because hosts cache tool lists for days."""
        return self.views.get(uri.removeprefix(OUR_PREFIX).partition("/")[0] if uri.startswith(OUR_PREFIX) else uri)


def load_snapshot(address: str, *, dialect: str = "", drafts: bool = False) -> Snapshot | None:
    """Reads an endpoint. For the playground, `dialect` overrides its own, and `drafts` serves the latest versions."""
    endpoint = find_endpoint(address)
    if endpoint is None:
        return None
    endpoint.dialect = dialect or endpoint.dialect
    if drafts:
        endpoint.holds_changes, endpoint.policy = endpoint.needs_acceptance, Endpoint.Policy.LATEST
    tokens = {token.digest: token for token in valid_tokens(endpoint.pk)}
    speaks, packs = dialect_named(endpoint.dialect, endpoint.design_system), approved_packs(endpoint.team)
    snapshot = Snapshot(endpoint, tokens, ResourceIndex(offerings_of(endpoint)), dialect=speaks, packs=packs)
    entries = list(entries_of(endpoint))
    for entry in entries if drafts else ():
        entry.pinned = None
        if entry.tool.is_app:  # An app's description is part of its draft.
            entry.tool.accept()
    views = Views(endpoint, entries, speaks, packs)
    current: dict[int, OurView | UpstreamView] = {}
    for entry in entries:
        view = views.of(entry)
        ours = snapshot.views[entry.tool.uid.hex] = OurView(entry.tool, partial(speaks.page, view))
        current[entry.tool_id] = _list_tool(snapshot, entry, view, ours) if is_served(entry) else ours
    for name in views.called:
        called = snapshot.tools[name]
        if not called.has_our_view:
            snapshot.tools[name] = replace(called, definition=speaks.open_to_views(called.definition))
    _list_builders(snapshot)
    if endpoint.generates_on_demand and model_of(endpoint.team):
        listed = (served.tool for served in snapshot.tools.values() if served.has_our_view and not served.tool.is_app)
        snapshot.generate_after = {tool.pk: tool.generate_after for tool in listed if tool.generate_after}
    offered = (served.tool for served in snapshot.tools.values())
    snapshot.capturing = {tool.pk for tool in offered if tool.server.captures_samples and not tool.server.is_personal}
    _keep_readable(snapshot, entries, current)
    _keep_callable(snapshot, entries)
    return snapshot


def _list_tool(snapshot: Snapshot, entry: EndpointTool, view: ToolView, ours: OurView) -> OurView | UpstreamView:
    """Lists the tool with the upstream's view if that is allowed, or else with ours. Returns the chosen view."""
    definition, dialect = curation.without_stale_output_schema(entry, view.definition), snapshot.dialect
    if entry.view == EndpointTool.View.OFF:
        snapshot.tools[entry.name] = ServedTool(entry, curation.without_view(definition), has_our_view=False)
        return ours
    own_app = _keep(snapshot, entry, mcp_apps_view_uri(definition))
    own_template = _keep(snapshot, entry, openai_view_uri(definition))
    definition = curation.without_view(definition, keeps_app=bool(own_app), keeps_template=bool(own_template))
    kept = {McpApps.name: own_app, OpenAi.name: own_template}.get(dialect.name)
    if not (kept or dialect.embeds_view):
        digest = ours.page.digest
        if entry.tool.invalidations:
            digest = hashlib.sha256(f"{digest}/{entry.tool.invalidations}".encode()).hexdigest()
        definition = _link(snapshot, definition, ours.page, f"{entry.tool.uid.hex}/{digest[:16]}")
    snapshot.tools[entry.name] = ServedTool(entry, definition, has_our_view=not kept, view=None if kept else view)
    return kept or ours


def _link(snapshot: Snapshot, definition: Json, page: Page, path: str) -> Json:
    uri = f"{OUR_PREFIX}{path}.html"
    snapshot.linked[uri] = definition["name"], page
    return snapshot.dialect.link(definition, uri)


def _keep(snapshot: Snapshot, entry: EndpointTool, uri: str | None) -> UpstreamView | None:
    """Registers a trusted server's own view, unless another server has registered the same URI."""
    if not (uri and entry.tool.server.trusted and entry.view == EndpointTool.View.AUTOMATIC):
        return None
    view = UpstreamView(entry.tool.server, uri)
    return view if snapshot.views.setdefault(uri, view) == view else None


def _list_builders(snapshot: Snapshot) -> None:
    """Lists the builder tools whose names no upstream tool has. Their views stay readable when they are off."""
    for name, view in builder_views(snapshot.endpoint.image_domains, snapshot.endpoint.shown_accent).items():
        ours = snapshot.views[name] = OurView(None, partial(snapshot.dialect.page, view))
        if snapshot.endpoint.offers_builder_tools and name not in snapshot.tools:
            definition = view.definition
            if not snapshot.dialect.embeds_view:
                definition = _link(snapshot, definition, ours.page, f"{name}/{ours.page.digest[:16]}")
            snapshot.builders[name] = replace(view, definition=definition)
            snapshot.views[f"ui://{name}"] = ours


def _keep_readable(snapshot: Snapshot, entries: list[EndpointTool], current: dict[int, OurView | UpstreamView]) -> None:
    """Registers the older URIs that hosts may have cached. Runs last, so that listed views keep their URIs."""
    known_as = [(entry.name, entry) for entry in sorted(entries, key=lambda entry: not entry.is_listed)]
    known_as += [(name, entry) for entry in entries for name in entry.former_names]
    for name, entry in known_as:
        snapshot.views.setdefault(f"ui://{name}", current[entry.tool_id])
    for earlier in definitions_with_views(snapshot.endpoint):
        for uri in (mcp_apps_view_uri(earlier.body), openai_view_uri(earlier.body)):
            if uri and earlier.tool_id in current:
                snapshot.views.setdefault(uri, current[earlier.tool_id])
    for retired in snapshot.endpoint.retired_tools.all():
        view = OurView(None, partial(snapshot.dialect.page, blank_view(retired.name, snapshot.endpoint)))
        for key in (retired.uid.hex, f"ui://{retired.name}"):
            snapshot.views.setdefault(key, view)


def _keep_callable(snapshot: Snapshot, entries: list[EndpointTool]) -> None:
    """Registers former names, except one that another tool has or had, since a caller could mean either tool."""
    holders: dict[str, set[UUID]] = defaultdict(set)
    for entry in entries:
        for name in (entry.name, *entry.former_names):
            holders[name].add(entry.tool.uid)
    for retired in snapshot.endpoint.retired_tools.all():
        holders[retired.name].add(retired.uid)
    for name, served in snapshot.tools.items():
        for former in served.entry.former_names:
            if former != name and len(holders[former]) == 1 and former not in snapshot.builders:
                snapshot.renamed[former] = name
