"""What the checks and the model are told about a tool."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from genui.author import GenerationInputs
from genui.checks import Sample, Subject
from genui.definitions import with_read_only_hint
from genui.edits import Context, context_of
from genui.offers import design_view
from genui.packs import Packs
from genui.redaction import Redactor, redact_result, secrets_in
from genui.spec import STANDARD_SPEC, spec_digest, tools_queried
from studio.models import Team, Tool, Version
from studio.queries.llm import model_of
from studio.queries.packs import approved_packs
from studio.queries.tools import ToolIndex, samples_of, spec_of, upstream_tools_of
from studio.queries.versions import instructions_behind, lineage
from studio.upstream.errors import UpstreamError
from studio.upstream.listing import Json


@dataclass(frozen=True)
class Assignment:
    """What a model is asked to do. With no instruction, it improves the spec as it sees fit."""

    instruction: str
    parent: Version | None
    spec: Json


def refinement_of(parent: Version | None, instruction: str) -> Assignment:
    return Assignment(instruction, parent, spec_of(parent))


def design_of(tool: Tool) -> Json | None:
    return TeamContext(tool.server.team).design(tool)


def first_generation_of(tool: Tool) -> Assignment:
    """A tool's first generation. It starts from the designer's spec, which may never have been saved as a version."""
    if tool.is_app:  # Only its versions say which tools an app is about.
        return refinement_of(tool.latest, "")
    spec = design_of(tool) or STANDARD_SPEC
    return Assignment("", tool.versions.filter(source=Version.Source.DESIGNER, digest=spec_digest(spec)).first(), spec)


def retry_of(tool: Tool, version: Version | None) -> Assignment:
    """Repeats the request that made the version, starting from the version's parent."""
    if version and version.source == Version.Source.MODEL and version.instruction:
        return refinement_of(version.parent, version.instruction)
    is_hand_made = any(each.source == Version.Source.EDIT for each in lineage(version))
    return refinement_of(version, "") if is_hand_made else first_generation_of(tool)


class TeamContext:
    """Builds the input of checks and generations. It loads the team's tools, packs and secrets only once."""

    def __init__(self, team: Team) -> None:
        self._team = team
        self._definitions: dict[int, dict[str, Json]] = {}
        self._callable: dict[int, tuple[dict[str, Json], _Samples]] = {}

    def subject(self, tool: Tool, spec: Json, *, stored: Json | None = None) -> Subject:
        queried = self._index.find(tools_queried(spec), tool)
        return Subject(
            spec=spec,
            definition=_definition_of(tool),
            samples=_samples_of(tool),
            tools=self._definitions_seen_from(tool.server_id),
            allows_custom=self._team.allows_custom_code,
            packs=self.packs,
            stored=stored,
            tool_samples={name: _samples_of(each) for name, each in queried.items()},
        )

    def design(self, tool: Tool) -> Json | None:
        """The designer's spec for the tool, or None if the standard view shows as much."""
        results = [sample.result for sample in samples_of(tool)]
        definitions, samples = self._callable_from(tool)
        return design_view(_definition_of(tool), results, tools=definitions, samples=samples)

    def edit_context(self, tool: Tool) -> Context:
        """What edits and offers may rely on in a view of the tool, or in the app."""
        definitions, samples = self._callable_from(tool)
        return context_of(
            _definition_of(tool),
            [sample.result for sample in samples_of(tool)],
            tools=definitions,
            samples=samples,
            allows_custom=self._team.allows_custom_code,
            packs=self.packs,
        )

    def inputs(self, tool: Tool, assignment: Assignment) -> GenerationInputs:
        definitions, samples = self._callable_from(tool)
        return GenerationInputs(
            spec=assignment.spec,
            definition=_definition_of(tool),
            instruction=assignment.instruction,
            history=instructions_behind(assignment.parent),
            samples=_samples_of(tool),
            other_tools={name: each for name, each in definitions.items() if name != tool.name},
            other_samples=samples,
            style_guide=self._team.style_guide,
            allows_custom=self._team.allows_custom_code,
            secrets=self.secrets,
            packs=self.packs,
        )

    def redacted(self, sample: Sample) -> Sample:
        """The sample as an agent may see it."""
        secrets = [*self.secrets, *secrets_in(sample.arguments)]
        redactor = Redactor(secrets)
        return Sample(
            redactor.text(sample.name), redactor.json(sample.arguments), redact_result(sample.result, secrets)
        )

    def _callable_from(self, tool: Tool) -> tuple[dict[str, Json], Mapping[str, list[Sample]]]:
        """The definitions and the samples of the tools that a view can call, under the one name that edits use."""
        if tool.server_id not in self._callable:
            tools = {
                each.name if each.server_id == tool.server_id else f"{each.server.slug}/{each.name}": each
                for each in self._tools
            }
            self._callable[tool.server_id] = {name: _definition_of(tools[name]) for name in tools}, _Samples(tools)
        return self._callable[tool.server_id]

    def _definitions_seen_from(self, server_id: int) -> dict[str, Json]:
        if server_id not in self._definitions:
            near = {each.name: _definition_of(each) for each in self._tools if each.server_id == server_id}
            anywhere = {f"{each.server.slug}/{each.name}": _definition_of(each) for each in self._tools}
            self._definitions[server_id] = anywhere | near
        return self._definitions[server_id]

    @cached_property
    def _tools(self) -> list[Tool]:
        return list(upstream_tools_of(self._team))

    @cached_property
    def _index(self) -> ToolIndex:
        return ToolIndex(self._tools)

    @cached_property
    def packs(self) -> Packs:
        return approved_packs(self._team)

    @cached_property
    def secrets(self) -> list[str]:
        """The credentials to redact from prompts. A server may repeat its own in a result or a description."""
        model = model_of(self._team)
        secrets = [model.api_key] if model and model.api_key else []
        for server in self._team.servers.all():
            with suppress(UpstreamError):
                secrets += server.read_target().credentials
        return secrets


class _Samples(Mapping[str, list[Sample]]):
    """Each tool's samples, which are loaded only once something asks for them."""

    def __init__(self, tools: Mapping[str, Tool]) -> None:
        self._tools = tools
        self._loaded: dict[str, list[Sample]] = {}

    def __getitem__(self, name: str) -> list[Sample]:
        if name not in self._loaded:
            self._loaded[name] = _samples_of(self._tools[name])
        return self._loaded[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._tools)

    def __len__(self) -> int:
        return len(self._tools)


def _definition_of(tool: Tool) -> Json:
    """The tool's definition, with the `readOnlyHint` that the studio goes by."""
    return with_read_only_hint(tool.definition, tool.is_read_only)


def _samples_of(tool: Tool) -> list[Sample]:
    return [Sample(sample.name, sample.arguments, sample.result) for sample in samples_of(tool)]
