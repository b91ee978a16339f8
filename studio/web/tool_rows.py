"""A tool, as a list shows it."""

from collections.abc import Sequence
from dataclasses import dataclass

from studio.models import Tool, Version
from studio.queries.versions import servable
from studio.web.thumbnails import Thumbnail, thumbnails_of


@dataclass(frozen=True)
class ToolRow:
    tool: Tool
    thumbnail: Thumbnail

    @property
    def approved(self) -> Version | None:
        return servable(self.tool.approved, self.tool.server.team)

    @property
    def latest(self) -> Version | None:
        return servable(self.tool.latest, self.tool.server.team)

    @property
    def ruled_out(self) -> Version | None:
        """The approved or latest version, if it cannot be served and the standard view replaces it."""
        if self.tool.approved != self.approved:
            return self.tool.approved
        return self.tool.latest if self.tool.latest != self.latest else None


def rows_of(tools: Sequence[Tool]) -> list[ToolRow]:
    shown = (servable(tool.latest, tool.server.team) or servable(tool.approved, tool.server.team) for tool in tools)
    return [ToolRow(tool, thumbnail) for tool, thumbnail in zip(tools, thumbnails_of(shown), strict=True)]
