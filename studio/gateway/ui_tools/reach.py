"""What one caller can reach through one endpoint: its tools under their names there, and the samples that suit it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import cached_property

from genui.checks import Sample
from genui.redaction import Redactor
from genui.spec import tools_queried
from studio.actions.errors import RefusedError
from studio.gateway import curation
from studio.gateway.caller import Caller
from studio.gateway.snapshot import Snapshot
from studio.gateway.views import link_to
from studio.models import EndpointTool, Tool
from studio.queries.authoring import TeamContext
from studio.queries.endpoints import entries_of
from studio.queries.tools import ToolIndex, listed_tools_of, samples_of
from studio.upstream.listing import Json

HIDDEN = "(a tool that is not on this endpoint)"
_QUOTED = re.compile(r'"([^"]+)"')


class Reach:
    """Reads the database, because the snapshot's rows may be out of date. Use it only in a thread."""

    def __init__(self, snapshot: Snapshot, caller: Caller) -> None:
        self.snapshot, self.endpoint, self._caller = snapshot, snapshot.endpoint, caller
        self.team_context = TeamContext(self.endpoint.team)

    @cached_property
    def entries(self) -> dict[str, EndpointTool]:
        """The listed tools by name, and the endpoint's apps, which it lists only once they have a view to serve."""
        return {
            entry.name: entry
            for entry in entries_of(self.endpoint)
            if ((entry.is_listed and entry.name in self.snapshot.tools) or (entry.is_included and entry.tool.is_app))
            and self._caller.may_call(entry.tool)
        }

    @cached_property
    def callable_definitions(self) -> dict[str, Json]:
        """The tools that a view may call, as the endpoint publishes them."""
        callable_entries = (entry for entry in self.entries.values() if link_to(entry) and not entry.tool.is_app)
        return {entry.name: curation.definition_of(entry) for entry in callable_entries}

    @cached_property
    def tool_samples(self) -> Mapping[str, Sequence[Sample]]:
        return SamplesByName(self, self.entries)

    @cached_property
    def _by_path(self) -> dict[str, EndpointTool]:
        return {entry.tool.path: entry for entry in self.entries.values()}

    def find(self, name: str) -> EndpointTool | None:
        """The tool with this present or former name on the endpoint, or with this "server/tool"."""
        return self.entries.get(self.snapshot.renamed.get(name, name)) or self._by_path.get(name)

    def entry(self, name: str, *, otherwise: str = "") -> EndpointTool:
        if entry := self.find(name):
            return entry
        close = get_close_matches(name[:200], self.entries, n=1)
        advice = f"Did you mean {close[0]}?" if close else "_ui_list names them all."
        raise RefusedError(f"This endpoint has no tool {name[:200]}. {advice} {otherwise}".strip())

    def has_our_view(self, entry: EndpointTool) -> bool:
        served = self.snapshot.tools.get(entry.name)
        return served is None or served.has_our_view

    def entry_with_our_view(self, name: str, *, otherwise: str = "") -> EndpointTool:
        if not self.has_our_view(entry := self.entry(name, otherwise=otherwise)):
            raise RefusedError(f"{entry.name} is served without a view of the studio, so there is none to change.")
        return entry

    def samples(self, entry: EndpointTool) -> list[Sample]:
        """The tool's samples, redacted, but for those that the caller's own call could not have given."""
        user_id = self._caller.user_id
        return [
            self.team_context.redacted(Sample(each.name, entry.without_withheld(each.arguments), each.result))
            for each in samples_of(entry.tool)
            if entry.could_send(each.arguments | each.fixed_arguments)
            and (not entry.tool.server.is_personal or (user_id and each.created_by_id == user_id))
        ]

    def gets_all_samples(self, owner: Tool, stored: Json) -> bool:
        """Whether the caller gets, whole, every sample that the team's checks try this stored spec on.

        If not, their faults are not for the caller: a fault quotes data, and custom code can throw any of it.
        """
        entries = {entry.tool: entry for entry in self.entries.values()}
        queried = ToolIndex(entries).find(names := tools_queried(stored), owner)
        used = {*queried.values(), *([] if owner.is_app else [owner])}
        if len(queried) < len(names) or not used <= entries.keys():
            return False
        return all(
            self.samples(entries[tool]) == [Sample(each.name, each.arguments, each.result) for each in samples_of(tool)]
            for tool in used
        )

    @cached_property
    def redactor(self) -> Redactor:
        return Redactor(self.team_context.secrets)

    def censored(self, message: str) -> str:
        """A message that was written for the whole team, without secrets or the names of tools that are hidden here."""
        text = self.redactor.excerpt(message)
        return _QUOTED.sub(lambda quoted: HIDDEN if quoted[1] in self._hidden_names else quoted[0], text)

    @cached_property
    def _hidden_names(self) -> set[str]:
        def names_of(tool: Tool) -> set[str]:
            return {tool.name, tool.path}

        known = {name for entry in self.entries.values() for name in (entry.name, *names_of(entry.tool))}
        return {name for tool in listed_tools_of(self.endpoint.team) for name in names_of(tool)} - known


class SamplesByName(Mapping[str, Sequence[Sample]]):
    """Loads a tool's samples on first use, since an endpoint may have thousands of tools."""

    def __init__(self, reach: Reach, entries: Mapping[str, EndpointTool]) -> None:
        self._reach, self._entries = reach, entries
        self._loaded: dict[str, list[Sample]] = {}

    def __getitem__(self, name: str) -> Sequence[Sample]:
        if name not in self._loaded:
            self._loaded[name] = self._reach.samples(self._entries[name])
        return self._loaded[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)
