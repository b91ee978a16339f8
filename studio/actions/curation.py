"""Which tools an endpoint serves, and how. These actions change what clients get, so they need a reviewer."""

from collections.abc import Collection, Iterable
from typing import TypedDict, Unpack

from django.db import transaction
from django.db.models import Q, QuerySet

from studio.actions import acceptance, drift, webhooks
from studio.actions.audit import apply_changes, audit
from studio.actions.errors import RefusedError
from studio.actions.naming import can_keep_name, free_tool_name, require_valid_tool_name
from studio.messaging import events
from studio.models import Endpoint, EndpointTool, Offering, RetiredTool, Role, Server, Team, Tool, Version
from studio.queries.access import Actor, require_role
from studio.queries.endpoints import live_version
from studio.queries.versions import why_not_servable
from studio.upstream.listing import Json


class Curation(TypedDict, total=False):
    name: str
    description: str
    fixed_arguments: Json
    hidden_arguments: list[str]
    visibility: str
    view: str
    pinned: Version | None


@transaction.atomic
def include_tools(actor: Actor, endpoint: Endpoint, tools: QuerySet[Tool], *, accepts: bool = True) -> None:
    """Adds the tools to the endpoint. With `accepts`, that also accepts those that were never accepted."""
    _authorize_and_lock(actor, endpoint)
    included = endpoint.entries.filter(is_included=True).values("tool")
    newcomers = tools.filter(server__team=endpoint.team).exclude(pk__in=included).select_related("server")
    if accepts:
        acceptance.accept_new(actor, endpoint.team, newcomers)
    if entries := _add_entries(endpoint, newcomers):
        _record(actor, endpoint, "endpoint.include", entries)
        webhooks.announce_waiting(entries[0].tool.server)


@transaction.atomic
def exclude_tools(actor: Actor, endpoint: Endpoint, tools: QuerySet[Tool]) -> None:
    _authorize_and_lock(actor, endpoint)
    leaving = endpoint.entries.filter(is_included=True, tool__in=tools)
    if entries := list(leaving):
        leaving.update(is_included=False)
        _record(actor, endpoint, "endpoint.exclude", entries)


@transaction.atomic
def curate_tool(actor: Actor, entry: EndpointTool, **wanted: Unpack[Curation]) -> None:
    _authorize_and_lock(actor, entry.endpoint)
    entry.refresh_from_db()
    if (name := wanted.get("name", entry.name)) != entry.name:
        _require_free_name(entry, name)
        apply_changes(entry, {"former_names": list(dict.fromkeys([*entry.former_names, entry.name]))})
    if (pinned := wanted.get("pinned")) and pinned != entry.pinned:
        _require_servable(entry, pinned)
    if entry.tool.is_app and wanted.get("view") == EndpointTool.View.OFF:
        raise RefusedError("An app is nothing but its view. To stop serving the app, exclude it from the endpoint.")
    changes = apply_changes(entry, wanted)
    if changes.keys() & {"fixed_arguments", "hidden_arguments"}:
        _require_callable(entry)
    if changes:
        # Only the fields' names are logged, since a fixed argument may be a key.
        audit(actor, entry.endpoint.team, "endpoint.curate", entry, endpoint=entry.endpoint.slug, changed=list(changes))
        _announce(entry.endpoint)


@transaction.atomic
def share_servers(actor: Actor, endpoint: Endpoint, servers: Iterable[Server]) -> None:
    """Sets the servers whose resources and prompts the endpoint serves."""
    _authorize_and_lock(actor, endpoint)
    wanted = {server for server in servers if server.team_id == endpoint.team_id}
    if wanted != (shared := set(endpoint.shared_servers.all())):
        acceptance.accept_new(actor, endpoint.team, Offering.objects.filter(server__in=wanted - shared))
        endpoint.shared_servers.set(wanted)
        audit(actor, endpoint.team, "endpoint.share", endpoint, servers=sorted(server.slug for server in wanted))
        _announce(endpoint)


def add_new_tools(team: Team, added: Collection[Tool], *, also_to: Endpoint | None = None) -> None:
    """Adds new tools to the endpoints that take them, and to `also_to`. The caller has locked the team."""
    takes_them = Q(takes_new_tools=True) | Q(pk=also_to.pk if also_to else None)
    for endpoint in team.endpoints.filter(takes_them) if added else ():
        _add_entries(endpoint, added)


def retire_tools(tools: QuerySet[Tool]) -> None:
    """Keeps the URIs of the tools' views readable on every endpoint. Call this before deleting the tools."""
    RetiredTool.objects.bulk_create(
        RetiredTool(endpoint_id=entry.endpoint_id, uid=entry.tool.uid, name=name)
        for entry in EndpointTool.objects.filter(tool__in=tools).select_related("tool")
        for name in (entry.name, *entry.former_names)
    )


def _add_entries(endpoint: Endpoint, tools: Iterable[Tool]) -> list[EndpointTool]:
    known = {entry.tool_id: entry for entry in endpoint.entries.all()}
    taken, keep = {entry.name for entry in known.values() if entry.is_included}, endpoint.keeps_names
    entries = [known.get(tool.pk) or EndpointTool(endpoint=endpoint, tool=tool, name=tool.name) for tool in tools]
    # Tools that can keep their names go first, so that a generated name never displaces one.
    for entry in sorted(entries, key=lambda entry: not can_keep_name(entry.name, taken, keep=keep)):
        name = free_tool_name(entry.tool.server.slug, entry.name, taken, keep=keep)
        taken.add(name)
        if entry.pk:
            former_names = entry.former_names + [entry.name] * (name != entry.name)
            apply_changes(entry, {"name": name, "former_names": former_names, "is_included": True})
        entry.name = name
    EndpointTool.objects.bulk_create(entry for entry in entries if not entry.pk)
    return entries


def _require_free_name(entry: EndpointTool, name: str) -> None:
    require_valid_tool_name(name)
    if entry.endpoint.entries.filter(name=name, is_included=True).exists():
        raise RefusedError(f"Another tool of this endpoint is called {name}.")


def _require_servable(entry: EndpointTool, version: Version) -> None:
    if version.tool_id != entry.tool_id:
        raise RefusedError("That is a version of another tool.")
    if live_version(entry.endpoint, entry.tool, version) != version:
        unreviewed = f"Version {version.number} needs approval before this endpoint may serve it."
        raise RefusedError(why_not_servable(version, entry.endpoint.team) or unreviewed)
    drift.require_fit(version)


def _require_callable(entry: EndpointTool) -> None:
    from studio.actions.fixed_arguments import misfit  # Slow to import, so not at the top.

    schema = entry.accepted_definition["inputSchema"]
    known = schema.get("properties") or {}
    if unknown := [name for name in (*entry.fixed_arguments, *entry.hidden_arguments) if name not in known]:
        raise RefusedError(f"{entry.tool} has no argument {unknown[0]}. It has: {', '.join(known) or 'none'}.")
    for name, value in entry.fixed_arguments.items():
        if rule := misfit(schema, name, value):
            raise RefusedError(f"The fixed value of {name} does not fit the tool's schema, which asks for {rule}.")
    for name in schema.get("required") or ():
        if name in entry.hidden_arguments and name not in entry.fixed_arguments:
            raise RefusedError(f"{name} is required, so it needs a fixed value to be hidden.")


def _authorize_and_lock(actor: Actor, endpoint: Endpoint) -> None:
    require_role(actor, endpoint.team, Role.REVIEWER)
    Team.objects.select_for_update(no_key=True).get(pk=endpoint.team_id)  # Keeps tool names unique.


def _record(actor: Actor, endpoint: Endpoint, action: str, entries: Collection[EndpointTool]) -> None:
    audit(actor, endpoint.team, action, endpoint, tools=[entry.name for entry in entries])
    _announce(endpoint)


def _announce(endpoint: Endpoint) -> None:
    events.endpoints_changed(endpoint.team_id)
    events.pages_changed(endpoint.team_id, events.SERVERS_TOPIC)
