"""The input of the checks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from genui.definitions import is_read_only
from genui.dialects import ToolLink, ToolView, build_page
from genui.packs import Packs, with_fallbacks
from genui.spec import tools_named

Json = Mapping[str, Any]


@dataclass(frozen=True)
class Sample:
    name: str
    arguments: Json
    result: Json


@dataclass(frozen=True)
class Subject:
    """A spec to check, with its tool and the samples to try it on."""

    spec: Json
    definition: Json
    samples: Sequence[Sample] = ()
    tools: Mapping[str, Json] = field(default_factory=dict)
    """The definitions of the tools that the spec may call, including its own, by the name that the spec would use."""
    allows_custom: bool = True
    packs: Packs = field(default_factory=dict)
    is_preview: bool = field(default=False, kw_only=True)
    """The author will read the report, so it gains remarks on bindings, and a picture of the first thing that opens."""
    stored: Json | None = None
    """The stored spec that this one is, or was made from.

    What a field means is a guess, which a later sample or release may make differently. So what the stored spec
    charts or aggregates is never faulted for its meaning, and stays in service. The view leaves a wrong figure out.
    """
    tool_samples: Mapping[str, Sequence[Sample]] = field(default_factory=dict)
    """The samples that answer the spec's queries, by the names in `tools`."""

    def samples_of(self, tool: str) -> Sequence[Sample]:
        """The samples of a tool that the spec queries, which may be the view's own."""
        return self.tool_samples.get(tool, self.samples if tool == self.definition.get("name") else ())

    def definition_called_by(self, node: Json) -> Json | None:
        """The definition of the tool that an action, a query or a form calls, if there is such a tool."""
        return self.definition if node.get("rerun") else self.tools.get(node.get("tool", ""))

    def html(self) -> str:
        """The page that an MCP Apps host would get. The spec must be valid."""
        named = [name for name in tools_named(self.spec) if name in self.tools]
        links = {name: ToolLink(name, is_read_only(self.tools[name]), dict(self.tools[name])) for name in named}
        return build_page(ToolView(with_fallbacks(self.spec, self.packs), dict(self.definition), links)).html
