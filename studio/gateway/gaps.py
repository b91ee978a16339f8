"""Finds the tools that an endpoint's views need, and that the endpoint does not give them."""

from dataclasses import dataclass

from genui.spec import tools_named
from studio.gateway.views import views_may_call
from studio.models import Endpoint, EndpointTool, Tool
from studio.queries.endpoints import entries_of, live_version
from studio.queries.tools import ToolIndex, tools_of


@dataclass(frozen=True)
class Gap:
    """A tool that a served view names, but cannot call on this endpoint."""

    entry: EndpointTool
    """The entry of the tool or app whose view needs the tool."""
    name: str
    """The needed tool, as the spec names it."""
    reason: str
    to_include: Tool | None
    """The tool, if the endpoint only has to include it."""

    def __str__(self) -> str:
        return (
            f"{'The app' if self.entry.tool.is_app else 'The view of'} {self.entry} needs {self.name}, {self.reason}."
        )


def gaps_on(endpoint: Endpoint) -> list[Gap]:
    entries = {entry.tool_id: entry for entry in entries_of(endpoint)}
    shown = (entry for entry in entries.values() if entry.is_listed and entry.view != EndpointTool.View.OFF)
    versions = {entry: live_version(endpoint, entry.tool, entry.pinned) for entry in shown}
    specs = {entry: version.spec for entry, version in versions.items() if version and tools_named(version.spec)}
    if not specs:
        return []
    index, gaps = ToolIndex(tools_of(endpoint.team)), []
    for entry, spec in specs.items():
        found = index.named_by(spec, entry.tool)
        for name in sorted(tools_named(spec)):
            tool = found.get(name)
            needed = entries.get(tool.pk) if tool else None
            if not (needed and views_may_call(needed)):
                gaps.append(Gap(entry, name, *_explain(tool, needed)))
    return gaps


def _explain(tool: Tool | None, entry: EndpointTool | None) -> tuple[str, Tool | None]:
    """Why views cannot call the tool, and the tool itself if including it is what is missing."""
    if tool is None:
        return "which none of the team's servers has", None
    if tool.removed_at:
        return f"which {tool.server} no longer lists", None
    if tool.server.is_paused:
        return f"but {tool.server} is paused", None
    if not (entry and entry.is_included):
        return "which this endpoint does not include", tool
    if entry.is_withheld:
        return "whose definition no reviewer has accepted", None
    return "which only the model may call here", None
