"""Makes a team's servers and endpoints match an `apply` file."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.core.management.base import CommandError
from django.db import transaction
from django.db.models import Max, QuerySet

from genui.dialects.design_systems import DesignSystemError, load_design_system
from studio.actions import accents, acceptance, apps, curation, endpoints, servers
from studio.actions.discovery import record_listing
from studio.actions.errors import RefusedError
from studio.actions.teams import create_team
from studio.apply.file import EndpointPlan, Plan, ServerPlan, ToolPlan
from studio.gateway.gaps import gaps_on
from studio.models import AuditEntry, Endpoint, Server, Team, Tool
from studio.queries.acceptance import waiting_servers_in
from studio.queries.access import System
from studio.queries.apps import apps_of
from studio.queries.servers import stored_target
from studio.queries.tools import tools_of
from studio.queries.ui_tools import ui_tool_access
from studio.upstream.errors import UpstreamError
from studio.upstream.listing import Listing
from studio.upstream.oauth import try_out
from studio.upstream.target import InvalidTargetError, Target

APPLY = System("apply")


@dataclass(frozen=True)
class _Choice:
    """One key under an endpoint's `tools` or `apps`, with the tools that it stands for."""

    place: str
    key: str
    tools: QuerySet[Tool]
    settings: ToolPlan


def apply_plan(plan: Plan, folder: Path, *, dry_run: bool, warn: Callable[[str], None]) -> list[AuditEntry]:
    """Applies the whole plan or none of it, and returns the changes. Paths in the plan are relative to `folder`."""
    tried = {slug: _connect(plan, slug, warn) for slug in plan.servers}
    with transaction.atomic():
        before = AuditEntry.objects.aggregate(last=Max("pk", default=0))["last"]
        team = Team.objects.filter(slug=plan.team).first() or create_team(APPLY, plan.team)
        if plan.accent is not None:
            with _about("accent"):
                accents.set_team_accent(APPLY, team, plan.accent)
        for slug, server in plan.servers.items():
            with _about(f"servers.{slug}"):
                _apply_server(team, slug, server, *tried[slug])
        for name, app in plan.apps.items():
            with _about(f"apps.{name}"):
                described, _ = apps.create_or_describe_app(APPLY, team, name, app.description)
                acceptance.accept_own_description(APPLY, described)
        for slug, endpoint in plan.endpoints.items():
            with _about(f"endpoints.{slug}"):
                _apply_endpoint(team, slug, endpoint, folder)
            for gap in gaps_on(team.endpoints.get(slug=slug)):
                warn(f"endpoints.{slug}: {gap}")
            if (access := ui_tool_access(team.endpoints.get(slug=slug))) and access.is_hindered:
                warn(f"endpoints.{slug}: {access.explanation}")
        for waiting in waiting_servers_in(team).filter(slug__in=plan.servers):
            url = settings.PUBLIC_URL + waiting.changes_url
            warn(f"servers.{waiting.slug}: New or changed definitions wait for a reviewer at {url}")
        changes = list(AuditEntry.objects.filter(team=team, pk__gt=before, user=None).order_by("pk"))
        transaction.set_rollback(dry_run)
    return changes


def _connect(plan: Plan, slug: str, warn: Callable[[str], None]) -> tuple[Target, Listing | None]:
    """Lists a server's tools. A server that is already stored with the same settings may be down: it has no listing."""
    with _about(f"servers.{slug}"):
        target = plan.servers[slug].target()
        try:
            return asyncio.run(try_out(target))
        except UpstreamError as error:
            stored = Server.objects.filter(team__slug=plan.team, slug=slug).first()
            if not (stored and stored_target(stored) == target):
                raise
            warn(f"servers.{slug}: {error} Its last tools are kept.")
            return target, None


@contextmanager
def _about(place: str) -> Iterator[None]:
    try:
        yield
    except (DesignSystemError, InvalidTargetError, RefusedError, UpstreamError) as error:
        raise CommandError(f"{place}: {error} Nothing was changed.") from None


def _apply_server(team: Team, slug: str, plan: ServerPlan, target: Target, listing: Listing | None) -> None:
    if (server := team.servers.filter(slug=slug).first()) is None:
        server = servers.add_server(APPLY, team, slug, target, listing)
    elif stored_target(server) != target:
        servers.change_target(APPLY, server, target, listing)
    elif listing:
        record_listing(server, listing)
    servers.rename_server(APPLY, server, plan.name or server.name)
    servers.set_call_limits(
        APPLY, server, is_stateful=plan.stateful, timeout_seconds=plan.timeout_seconds, concurrency=plan.concurrency
    )
    servers.set_shared(APPLY, server, shared=plan.shared)
    if server.trusted != plan.trusted:
        servers.set_trusted(APPLY, server, trusted=plan.trusted)


def _apply_endpoint(team: Team, slug: str, plan: EndpointPlan, folder: Path) -> None:
    endpoint = team.endpoints.filter(slug=slug).first() or endpoints.create_endpoint(APPLY, team, slug)
    wanted = plan.model_dump(exclude={"shares", "tools", "apps"})
    wanted["requests_per_minute"] = plan.requests_per_minute or None
    wanted["design_system"] = load_design_system(plan.design_system, folder) if plan.design_system else {}
    endpoints.configure_endpoint(APPLY, endpoint, **wanted)
    choices = [_Choice(f'tools."{path}"', path, _tools_at(team, path), each) for path, each in plan.tools.items()]
    choices += [_Choice(f"apps.{name}", name, _app_named(team, name), each) for name, each in plan.apps.items()]
    chosen = tools_of(team).filter(pk__in=[tool.pk for choice in choices for tool in choice.tools])
    shared = [_server(team, name) for name in plan.shares]
    if plan.takes_new_tools:  # What has joined by itself stays.
        shared += endpoint.shared_servers.all()
    else:
        curation.exclude_tools(APPLY, endpoint, tools_of(team).exclude(pk__in=chosen))
    for choice in choices:
        # "server/*" accepts the tools that are there when it is added, and not those that the server adds later.
        if not (choice.key.endswith("/*") and endpoint.entries.filter(tool__in=choice.tools).exists()):
            acceptance.accept_new(APPLY, team, choice.tools)
    curation.include_tools(APPLY, endpoint, chosen, accepts=False)
    curation.share_servers(APPLY, endpoint, shared)
    for choice in choices:
        if not choice.key.endswith("/*"):
            with _about(f"endpoints.{slug}.{choice.place}"):
                for tool in choice.tools:
                    _curate(endpoint, tool, choice.settings)
        elif choice.settings != ToolPlan():
            raise RefusedError(f"{choice.key} takes no settings. Name the tool that they are for.")


def _curate(endpoint: Endpoint, tool: Tool, plan: ToolPlan) -> None:
    entry, pinned = endpoint.entries.get(tool=tool), tool.versions.filter(number=plan.pin or 0).first()
    if plan.pin and not pinned:
        raise RefusedError(f"It has no version {plan.pin}.")
    curation.curate_tool(
        APPLY,
        entry,
        name=plan.name or entry.name,
        description=plan.description,
        fixed_arguments=plan.fixed,
        hidden_arguments=plan.hidden,
        visibility=plan.visibility,
        view=plan.view,
        pinned=pinned,
    )


def _server(team: Team, slug: str) -> Server:
    if (server := team.servers.filter(slug=slug).first()) is None:
        raise RefusedError(f"There is no server {slug}.")
    return server


def _app_named(team: Team, name: str) -> QuerySet[Tool]:
    if not (found := apps_of(team).filter(name=name)):
        raise RefusedError(f'There is no app "{name}". Make it in the studio, or describe it under [apps].')
    return found


def _tools_at(team: Team, path: str) -> QuerySet[Tool]:
    slug, _, name = path.partition("/")
    server = _server(team, slug)
    tools = server.tools.all() if name == "*" else server.tools.filter(name=name)
    # The tools of a server that nobody has signed in to yet are found by a later run.
    if not (tools or name == "*" or server.discovered_at is None):
        raise RefusedError(f'{slug} has no tool "{name}". Name one as "server/tool", or all as "server/*".')
    return tools
