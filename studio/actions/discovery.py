"""Updates a server's stored tools to match what the server lists."""

from dataclasses import dataclass, field
from datetime import datetime

from django.db import transaction
from django.db.models.functions import Coalesce
from django.utils import timezone

from genui.definitions import search_text_of
from genui.designer.schemas import has_lost_fields
from studio.actions import cache, curation, drift, jobs, packs, webhooks
from studio.actions.acceptance import Intake
from studio.actions.audit import audit
from studio.messaging import events
from studio.models import Job, Offering, Server, Team, Tool, ToolDefinition
from studio.models.server import next_refresh
from studio.queries.access import System
from studio.upstream.listing import Json, Listing

DISCOVERY = System("discovery")
_MAX_FAILURES_COUNTED = 10_000
_LISTED_FIELDS = ("definition", "search_text", "position", "mark", "changed_at", "removed_at", *Tool.ACCEPTANCE_FIELDS)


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
    offering = Offering.objects.get(server=server)
    intake = Intake(team, offering)
    found = _store_tools(server, listing, intake)
    cache.evict(found.changed + found.removed)
    curation.add_new_tools(team, found.added)
    if _store_offers(server, offering, listing, intake):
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
    webhooks.announce_waiting(server)
    events.pages_changed(team.pk, events.SERVERS_TOPIC)


def record_discovery(job: Job, listing: Listing) -> None:
    """Ends the job with its listing. If the server was edited meanwhile, the listing is stale and is made again."""
    with jobs.completing(job):
        Team.objects.select_for_update(no_key=True).get(pk=job.team_id)
        if Server.objects.filter(pk=job.server_id, encrypted_target=job.server.encrypted_target).exists():
            record_listing(job.server, listing)
        else:
            jobs.enqueue(DISCOVERY, Job.Kind.DISCOVER, job.server, unasked=True)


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


def _store_tools(server: Server, listing: Listing, intake: Intake) -> _ToolChanges:
    found, now = _ToolChanges(), timezone.now()
    unlisted = {tool.name: tool for tool in server.tools.all()}
    for position, definition in enumerate(listing.tools):
        tool = unlisted.pop(definition["name"], None)
        if tool is None:
            tool = Tool(server=server, name=definition["name"], position=position, definition=definition)
            tool.search_text = search_text_of(definition)
            found.added.append(intake.new_tool(tool))
            continue
        if tool.definition != definition:
            found.changed.append(tool)
            _update_samples(tool, definition)
            intake.change_tool(tool, definition)
            tool.search_text, tool.changed_at = search_text_of(definition), tool.changed_at or now
        elif tool.removed_at or tool.position != position:
            (found.returned if tool.removed_at else found.moved).append(tool)
        else:
            continue
        if tool.changed_at and definition == _definition_before(tool, tool.changed_at):
            tool.changed_at = None  # The tool is again as the team last saw it.
        tool.position, tool.removed_at = position, None
        tool.save(update_fields=_LISTED_FIELDS)
    found.removed = [tool for tool in unlisted.values() if not tool.removed_at]

    Tool.objects.bulk_create(found.added)
    ToolDefinition.objects.bulk_create(
        ToolDefinition(tool=tool, body=tool.definition) for tool in found.added + found.changed
    )
    removed = Tool.objects.filter(pk__in=[tool.pk for tool in found.removed])
    removed.update(removed_at=now, changed_at=Coalesce("changed_at", now))
    return found


def _update_samples(tool: Tool, definition: Json) -> None:
    """Outdates the samples if the output has lost fields, and brings back those whose output schema has returned."""
    schema = definition.get("outputSchema")
    if has_lost_fields(tool.definition.get("outputSchema"), schema):
        tool.samples.update(is_outdated=True)
    for pk, created_at in tool.samples.filter(is_outdated=True).values_list("pk", "created_at"):
        if _definition_before(tool, created_at).get("outputSchema") == schema:
            tool.samples.filter(pk=pk).update(is_outdated=False)


def _definition_before(tool: Tool, time: datetime) -> Json:
    earlier = tool.definitions.filter(created_at__lt=time).order_by("pk").last()
    return earlier.body if earlier else {}


def _store_offers(server: Server, offering: Offering, listing: Listing, intake: Intake) -> bool:
    """Stores resources and prompts, and says if they changed. A personal account's resources are not stored."""
    before, lists = (offering.lists, offering.acceptance), offering.lists | listing.offers
    if server.is_personal:
        lists.pop("resources", None)
    intake.change_offering(offering, lists)
    if has_changed := (offering.lists, offering.acceptance) != before:
        offering.save()
    return has_changed
