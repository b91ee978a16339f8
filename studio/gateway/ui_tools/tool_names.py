"""Translates the tools in a spec between their names on an endpoint, which an agent knows, and their stored names."""

from copy import deepcopy

from genui.spec import tools_named
from genui.spec.tree import calls_in
from studio.gateway.ui_tools.reach import HIDDEN, Reach
from studio.models import EndpointTool, Tool
from studio.queries.server_matching import with_tools_renamed
from studio.queries.tools import ToolIndex
from studio.upstream.listing import Json


def as_published(reach: Reach, stored: Json, owner: Tool) -> Json:
    """A stored spec with the endpoint's names. Every tool that the endpoint hides becomes HIDDEN."""
    found = _entries_in(reach, stored, owner)
    return with_tools_renamed(
        stored, {name: found[name].name if name in found else HIDDEN for name in tools_named(stored)}
    )


def with_present_names(reach: Reach, spec: Json) -> Json:
    """An agent's spec with the present name of each tool that it calls by a former name, or as "server/tool"."""
    return with_tools_renamed(spec, {name: entry.name for name in tools_named(spec) if (entry := reach.find(name))})


def as_stored(reach: Reach, spec: Json, owner: Tool, earlier: Json) -> Json:
    """A spec whose tools are all on the endpoint, as the team stores it. `earlier` is its parent's spec."""
    spec = deepcopy(spec)
    for call in calls_in(spec):
        # A version serves on every endpoint, so it must give each required argument. This endpoint replaces the null.
        if entry := reach.entries.get(call.get("tool", "")):
            required = entry.tool.definition["inputSchema"].get("required") or ()
            for name in entry.fixed_arguments:
                if name in required and name not in call.get("fields", ()):
                    call.setdefault("arguments", {}).setdefault(name, None)
    names = {name: _stored_name(reach.entries[name].tool, owner) for name in tools_named(spec)}
    # A tool of the same server has two spellings. Keeping the earlier one keeps an unchanged spec unchanged.
    kept = {entry.name: name for name, entry in _entries_in(reach, earlier, owner).items()}
    return with_tools_renamed(spec, {name: kept.get(name, usual) for name, usual in names.items()})


def _stored_name(tool: Tool, owner: Tool) -> str:
    return tool.name if owner.server_id == tool.server_id else tool.path


def _entries_in(reach: Reach, stored: Json, owner: Tool) -> dict[str, EndpointTool]:
    """The endpoint's entry for each name in a stored spec that has one."""
    entries = {entry.tool: entry for entry in reach.entries.values()}
    return {name: entries[tool] for name, tool in ToolIndex(entries).named_by(stored, owner).items()}
