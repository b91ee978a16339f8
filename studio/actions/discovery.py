"""Brings a server's stored tools into line with what it lists."""

from django.db import transaction
from django.utils import timezone

from studio.actions import cache, jobs
from studio.actions.audit import audit
from studio.actions.naming import free_tool_name
from studio.infra import events
from studio.models import EndpointTool, Job, Server, Team, Tool, ToolDefinition
from studio.queries.access import System
from studio.upstream.listing import Listing

DISCOVERY = System("discovery")


@transaction.atomic
def record_listing(server: Server, listing: Listing) -> None:
    # Names on its endpoints are handed out in turn.
    team = Team.objects.select_for_update(no_key=True).get(pk=server.team_id)
    unlisted = {tool.name: tool for tool in server.tools.all()}
    added: list[Tool] = []
    changed: list[Tool] = []
    moved: list[Tool] = []
    for position, definition in enumerate(listing.tools):
        tool = unlisted.pop(definition["name"], None)
        if tool is None:
            added.append(Tool(server=server, name=definition["name"], position=position, definition=definition))
        elif tool.definition != definition or tool.position != position or tool.removed_at:
            (changed if tool.definition != definition else moved).append(tool)
            tool.definition, tool.position, tool.removed_at = definition, position, None
            tool.save(update_fields=["definition", "position", "removed_at"])
    removed = [tool for tool in unlisted.values() if not tool.removed_at]

    Tool.objects.bulk_create(added)
    ToolDefinition.objects.bulk_create(ToolDefinition(tool=tool, body=tool.definition) for tool in added + changed)
    Tool.objects.filter(pk__in=[tool.pk for tool in removed]).update(removed_at=timezone.now())
    cache.forget(changed + removed)
    _join_endpoints(team, server, added)
    server.discovered_at, server.error, server.problems = timezone.now(), "", listing.problems
    server.save(update_fields=["discovered_at", "error", "problems"])

    if designable := [tool.pk for tool in added + changed if tool.definition.get("outputSchema")]:
        jobs.enqueue(DISCOVERY, Job.Kind.DESIGN, server, tool_ids=designable)
    if added or changed or moved or removed:
        audit(DISCOVERY, team, "server.tools", server, added=len(added), changed=len(changed), removed=len(removed))
        events.endpoints_changed(team.pk)
    events.pages_changed(team.pk, events.SERVERS_TOPIC)


@transaction.atomic
def record_failure(job: Job, error: str) -> None:
    """A failed discovery removes nothing."""
    jobs.fail(job, error)
    Server.objects.filter(pk=job.server_id).update(error=error)


def _join_endpoints(team: Team, server: Server, tools: list[Tool]) -> None:
    for endpoint in team.endpoints.all():
        taken = set(endpoint.entries.values_list("name", flat=True))
        entries = []
        for tool in sorted(
            tools, key=lambda tool: tool.name in taken
        ):  # Free names first, so none is prefixed in vain.
            entries.append(
                EndpointTool(endpoint=endpoint, tool=tool, name=free_tool_name(server.slug, tool.name, taken))
            )
            taken.add(entries[-1].name)
        EndpointTool.objects.bulk_create(entries)
