"""Updates a server's stored tools to match what the server lists."""

from dataclasses import dataclass, field

from django.db import transaction
from django.utils import timezone

from genui.designer.schemas import has_lost_fields
from studio.actions import cache, curation, drift, jobs, packs
from studio.actions.audit import apply_changes, audit
from studio.messaging import events
from studio.models import Job, Offering, Server, Team, Tool, ToolDefinition
from studio.models.server import next_refresh
from studio.queries.access import System
from studio.upstream.listing import Listing

DISCOVERY = System("discovery")
_MAX_FAILURES_COUNTED = 10_000


@dataclass
class _ToolChanges:
    added: list[Tool] = field(default_factory=list)
    changed: list[Tool] = field(default_factory=list)
    moved: list[Tool] = field(default_factory=list)
    removed: list[Tool] = field(default_factory=list)
    returned: list[Tool] = field(default_factory=list)


@transaction.atomic
def record_listing(server: Server, listing: Listing) -> None:
    # The team's lock keeps tool names unique on its endpoints.
    team = Team.objects.select_for_update(no_key=True).get(pk=server.team_id)
    found = _store_tools(server, listing)
    cache.evict(found.changed + found.removed)
    curation.update_endpoint_entries(team, found.added, found.changed)
    if _store_offers(server, listing):
        events.endpoints_changed(team.pk)
    problems = listing.problems + packs.register_manifests(DISCOVERY, server, listing.manifests)
    server.discovered_at, server.error, server.problems = timezone.now(), "", problems
    server.failed_refreshes, server.refresh_at = 0, next_refresh()
    server.save(update_fields=["discovered_at", "error", "problems", "failed_refreshes", "refresh_at"])

    # Added tools count too: other views may call them, if their server was removed and added again.
    touched = found.added + found.changed + found.removed + found.returned
    drift.check_views_again(server, {tool.name for tool in touched})
    if designable := [tool.pk for tool in found.added + found.changed if tool.definition.get("outputSchema")]:
        jobs.enqueue(DISCOVERY, Job.Kind.DESIGN, server, tool_ids=designable)
    if counts := {kind: len(tools) for kind, tools in vars(found).items() if tools}:
        audit(DISCOVERY, team, "server.tools", server, **counts)
        events.endpoints_changed(team.pk)
    events.pages_changed(team.pk, events.SERVERS_TOPIC)


@transaction.atomic
def record_failure(job: Job, error: str) -> None:
    """Records the error and schedules a retry. A failed discovery removes no tools."""
    jobs.fail(job, error)
    failures = min(job.server.failed_refreshes + 1, _MAX_FAILURES_COUNTED)
    Server.objects.filter(pk=job.server_id).update(
        error=error, failed_refreshes=failures, refresh_at=next_refresh(failures)
    )


def refresh_due_servers() -> None:
    due = Server.objects.filter(is_paused=False, refresh_at__lte=timezone.now())
    for server in due:
        with transaction.atomic():  # If several processes find the server due, only one wins this update.
            if due.filter(pk=server.pk).update(refresh_at=next_refresh(server.failed_refreshes)):
                refresh_in_background(server.pk)


@transaction.atomic
def refresh_in_background(server_id: int) -> None:
    """Queues a discovery that reuses the open connection. Earlier finished jobs of this kind are deleted."""
    server = Server.objects.filter(pk=server_id, is_paused=False).first()
    if server and not server.jobs.filter(kind=Job.Kind.DISCOVER, status=Job.Status.QUEUED).exists():
        server.jobs.filter(kind=Job.Kind.DISCOVER, payload__has_key="unasked").exclude(status__in=Job.OPEN).delete()
        jobs.enqueue(DISCOVERY, Job.Kind.DISCOVER, server, unasked=True)


def _store_tools(server: Server, listing: Listing) -> _ToolChanges:
    found, now = _ToolChanges(), timezone.now()
    unlisted = {tool.name: tool for tool in server.tools.all()}
    for position, definition in enumerate(listing.tools):
        tool = unlisted.pop(definition["name"], None)
        if tool is None:
            found.added.append(Tool(server=server, name=definition["name"], position=position, definition=definition))
            continue
        if tool.definition != definition:
            found.changed.append(tool)
            if has_lost_fields(tool.definition.get("outputSchema"), definition.get("outputSchema")):
                tool.samples.update(is_outdated=True)
        elif tool.removed_at or tool.position != position:
            (found.returned if tool.removed_at else found.moved).append(tool)
        else:
            continue
        tool.definition, tool.position, tool.removed_at = definition, position, None
        tool.save(update_fields=["definition", "position", "removed_at"])
    found.removed = [tool for tool in unlisted.values() if not tool.removed_at]

    Tool.objects.bulk_create(found.added)
    ToolDefinition.objects.bulk_create(
        ToolDefinition(tool=tool, body=tool.definition) for tool in found.added + found.changed
    )
    Tool.objects.filter(pk__in=[tool.pk for tool in found.removed]).update(removed_at=now)
    Tool.objects.filter(pk__in=[tool.pk for tool in found.changed + found.removed]).update(changed_at=now)
    return found


def _store_offers(server: Server, listing: Listing) -> bool:
    """Stores resources and prompts, and says if they changed. A personal account's resources are not stored."""
    offering, is_new = Offering.objects.get_or_create(server=server, defaults={"lists": {}})
    lists = offering.lists | listing.offers
    if server.is_personal:
        lists.pop("resources", None)
    return bool(apply_changes(offering, {"lists": lists})) or is_new
