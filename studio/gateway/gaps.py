"""Finds the tools that an endpoint's views need, and that the endpoint does not give them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from genui.spec import tools_named
from genui.spec.tree import objects_in
from studio.gateway.views import link_to
from studio.models import Endpoint, EndpointTool, Tool
from studio.queries.endpoints import entries_of, live_version
from studio.queries.tools import ToolIndex, tools_of
from studio.upstream.listing import Json


@dataclass(frozen=True)
class Gap:
    """A tool that a served view names, but cannot call on this endpoint as its spec says."""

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
    """The gaps of the versions that the endpoint serves now."""
    entries = {entry.tool_id: entry for entry in entries_of(endpoint)}
    shown = (entry for entry in entries.values() if entry.is_listed and entry.view != EndpointTool.View.OFF)
    versions = {entry: live_version(endpoint, entry.tool, entry.pinned) for entry in shown}
    specs = {entry: version.spec for entry, version in versions.items() if version and tools_named(version.spec)}
    if not specs:
        return []
    index = ToolIndex(tools_of(endpoint.team))
    return [
        gap for entry, spec in specs.items() for gap in gaps_in(entry, spec, index.named_by(spec, entry.tool), entries)
    ]


def gaps_in(
    entry: EndpointTool, spec: Json, named: Mapping[str, Tool], entries: Mapping[int, EndpointTool]
) -> Iterator[Gap]:
    """The gaps of one spec. `named` has the team's tools that it names, and `entries` their entries by tool ID."""
    for name in sorted(tools_named(spec)):
        tool = named.get(name)
        needed = entries.get(tool.pk) if tool else None
        if not (needed and link_to(needed)):
            yield Gap(entry, name, *_explain(tool, needed))
        elif ignored := _ignored_arguments(spec, name, needed):
            yield Gap(entry, name, f"but this endpoint ignores what the view sends for {', '.join(ignored)}", None)


def _ignored_arguments(spec: Json, name: str, entry: EndpointTool) -> list[str]:
    """The tool's fixed or hidden arguments that the spec sets, unless it sets the fixed value itself."""
    ignored = set()
    for call in (part for part in objects_in(spec) if part.get("tool") == name):
        arguments = call.get("arguments") or {}
        constants = {key for key, value in arguments.items() if (key, value) in entry.fixed_arguments.items()}
        paging = [call["more"]["argument"]] if call.get("more") else []
        ignored |= {*arguments, *call.get("fields", ()), *paging} - constants
    return sorted(ignored & {*entry.fixed_arguments, *entry.hidden_arguments})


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
