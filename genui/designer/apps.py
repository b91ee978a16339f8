"""The first spec of an app: a grid with one query for each tool that its author chose."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from genui.designer.names import label_of, title_of

Json = dict[str, Any]


@dataclass(frozen=True)
class StartingTool:
    """A read-only tool that a new app shows."""

    name: str
    """The tool as a spec names it: "server/tool"."""
    definition: Mapping[str, Any]
    example: Mapping[str, Any] = field(default_factory=dict)
    """The arguments of one of the tool's samples."""


def design_app(name: str, tools: Sequence[StartingTool]) -> Json:
    """A required argument gets a control above its query, which starts with the example's value."""
    state: Json = {}
    parts = [_part_for(tool, state) for tool in tools] or [{"type": "text", "text": "This app has no parts yet."}]
    root = {"type": "grid", "columns": 2, "children": parts}
    return {"version": 1, "title": label_of(name), **({"state": state} if state else {}), "root": root}


def _part_for(tool: StartingTool, state: Json) -> Json:
    """The tool's query and its controls. Adds the controls' names to `state`."""
    arguments, controls = {}, []
    for argument in _required_by(tool.definition):
        # Two tools may mean different things by one name, such as "id", so they share no state.
        name = argument if argument not in state else f"{argument}_{len(state) + 1}"
        state[name], arguments[argument] = tool.example.get(argument), {"$state": name}
        controls.append({"type": "control", "state": name, "label": label_of(argument)})
    query = {"type": "query", "tool": tool.name, **({"arguments": arguments} if arguments else {})}
    title, show = {"title": title_of(tool.definition)}, {"show": {"type": "auto"}}
    return {"type": "section", **title, "children": [*controls, query | show]} if controls else query | title | show


def _required_by(definition: Mapping[str, Any]) -> list[str]:
    required = definition["inputSchema"].get("required")
    return [name for name in required if isinstance(name, str)] if isinstance(required, list) else []
