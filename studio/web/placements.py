"""Where an app stands on each of its team's endpoints, for the app's page."""

from dataclasses import dataclass

from studio.gateway.gaps import Gap, gaps_in
from studio.models import Endpoint, Tool
from studio.queries.endpoints import entries_of, is_served
from studio.queries.tools import ToolIndex, tools_of
from studio.upstream.listing import Json


@dataclass(frozen=True)
class Placement:
    endpoint: Endpoint
    is_included: bool = False
    is_served: bool = False
    gaps: tuple[Gap, ...] = ()


def placements_of(app: Tool, spec: Json) -> list[Placement]:
    """The gaps are those of `spec`, so that a reviewer sees them before a version is served."""
    team = app.server.team
    named = ToolIndex(tools_of(team)).named_by(spec, app)
    placements = []
    for endpoint in team.endpoints.all():
        entries = {entry.tool_id: entry for entry in entries_of(endpoint).filter(tool__in=[app, *named.values()])}
        if (own := entries.get(app.pk)) and own.is_included:
            placements.append(Placement(endpoint, True, is_served(own), tuple(gaps_in(own, spec, named, entries))))
        else:
            placements.append(Placement(endpoint))
    return placements
