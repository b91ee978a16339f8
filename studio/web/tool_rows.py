"""A tool, as a list shows it."""

from dataclasses import dataclass

from studio.models import Tool, Version
from studio.queries.versions import servable


@dataclass(frozen=True)
class ToolRow:
    tool: Tool

    @property
    def approved(self) -> Version | None:
        return servable(self.tool.approved, self.tool.server.team)

    @property
    def latest(self) -> Version | None:
        return servable(self.tool.latest, self.tool.server.team)

    @property
    def ruled_out(self) -> Version | None:
        """A version that a pointer names, and that the standard view stands in for."""
        if self.tool.approved != self.approved:
            return self.tool.approved
        return self.tool.latest if self.tool.latest != self.latest else None
