from collections.abc import Iterable

from django.db.models import Exists, OuterRef, QuerySet

from genui.spec import STANDARD_SPEC, tools_named
from studio.models import CheckReport, Sample, Team, Tool, Version
from studio.upstream.listing import Json

SERVING_RELATIONS = ("approved__report", "approved__standing", "latest__report", "latest__standing")
"""The relations to load in order to tell whether a tool's approved and latest versions can be served."""


def tools_of(team: Team) -> QuerySet[Tool]:
    return Tool.objects.filter(server__team=team).select_related("server__team", *SERVING_RELATIONS)


def listed_tools_of(team: Team) -> QuerySet[Tool]:
    """The team's tools that their servers still list."""
    return tools_of(team).filter(removed_at=None)


def upstream_tools_of(team: Team) -> QuerySet[Tool]:
    """The team's tools that a view can name: those that their servers still list, and no app."""
    return Tool.objects.filter(server__in=team.servers.all(), removed_at=None).select_related("server")


def without_model_version(tools: QuerySet[Tool]) -> QuerySet[Tool]:
    written = Version.objects.filter(source=Version.Source.MODEL, report__outcome=CheckReport.Outcome.PASSED)
    return tools.filter(~Exists(written.filter(tool=OuterRef("pk"))))


def history_of(tool: Tool) -> QuerySet[Version]:
    return tool.versions.select_related("author", "report", "standing", "parent").defer("parent__spec")


def samples_of(tool: Tool) -> list[Sample]:
    """The samples to design, check and prompt with: all that are not outdated."""
    return [sample for sample in tool.samples.all() if not sample.is_outdated]


def spec_of(version: Version | None) -> Json:
    return version.spec if version else STANDARD_SPEC


class ToolIndex:
    """Finds the tools that a spec's actions name: `name` on the view's own server, or `server/name` on any."""

    def __init__(self, tools: Iterable[Tool]) -> None:
        self._by_path = {f"{tool.server.slug}/{tool.name}": tool for tool in tools if not tool.is_app}

    def named_by(self, spec: Json, owner: Tool) -> dict[str, Tool]:
        return self.find(tools_named(spec), owner)

    def find(self, names: Iterable[str], owner: Tool) -> dict[str, Tool]:
        found = {
            name: self._by_path.get(f"{owner.server.slug}/{name}") or self._by_path.get(name) for name in sorted(names)
        }
        return {name: tool for name, tool in found.items() if tool}
