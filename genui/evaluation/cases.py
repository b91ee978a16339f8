"""Sets of instructions, read from TOML files. docs/authoring.md#write-your-own-set describes the format."""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, Json, ValidationError, model_validator

from genui.author import GenerationInputs
from genui.checks import Sample, Subject
from genui.evaluation.parts import flatten
from genui.spec import validate_spec

SETS = {path.stem: path for path in sorted((Path(__file__).parent / "sets").glob("*.toml"))}
DEFAULT_SET = "held-out"


class SetError(Exception):
    """The set cannot be read. The message names the cause."""


def _as_pattern(properties: dict[str, Any]) -> dict[str, Any]:
    pattern = flatten(properties)
    for name, wanted in pattern.items():
        try:
            re.compile(str(wanted))
        except re.error as error:
            raise ValueError(f"{name} is not a regular expression: {error}") from None
    return pattern


Pattern = Annotated[dict[str, Any], AfterValidator(_as_pattern)]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Request(_Table):
    """What a person typed, and what must come of it."""

    name: str
    kind: str
    start: str
    say: str = Field(min_length=1)
    has: list[Pattern] = []
    has_any: list[Pattern] = []
    lacks: list[Pattern] = []
    in_order: list[Pattern] = []
    impossible: bool = False
    may_change: list[str] = []
    solution: list[list[Any]] = []

    @model_validator(mode="after")
    def _has_one_outcome(self) -> Self:
        if self.impossible == bool(self.has or self.has_any or self.lacks or self.in_order):
            raise ValueError("a case either states an outcome or is impossible")
        return self


class Start(_Table):
    spec: Annotated[Json[dict[str, Any]], AfterValidator(validate_spec)]
    history: list[str] = []


class _Call(_Table):
    arguments: dict[str, Any] = {}
    text: str
    structured: bool = False

    @model_validator(mode="after")
    def _is_json_if_structured(self) -> Self:
        if self.structured:
            json.loads(self.text)
        return self

    def as_sample(self, name: str) -> Sample:
        structure = {"structuredContent": json.loads(self.text)} if self.structured else {}
        return Sample(name, self.arguments, {"content": [{"type": "text", "text": self.text}], **structure})


class _Tool(_Table):
    definition: Json[dict[str, Any]]
    other_tools: Json[list[dict[str, Any]]] = []
    other_samples: dict[str, _Call] = {}
    sample: _Call
    unseen_sample: _Call
    starts: dict[str, Start]
    cases: list[Request] = Field(min_length=1)

    @model_validator(mode="after")
    def _names_are_known(self) -> Self:
        if not all("name" in definition for definition in [self.definition, *self.other_tools]):
            raise ValueError("a definition needs a name")
        if unknown := self.other_samples.keys() - {definition["name"] for definition in self.other_tools}:
            raise ValueError(f"there is a sample of {min(unknown)!r}, which is not among the other tools")
        if unknown := {request.start for request in self.cases} - self.starts.keys():
            raise ValueError(f"there is no start named {min(unknown)!r}")
        return self


class _Set(_Table):
    tools: list[_Tool] = Field(min_length=1)


@dataclass(frozen=True)
class Case:
    request: Request
    start: Start
    definition: dict[str, Any]
    other_tools: dict[str, Any]
    sample: Sample
    unseen_sample: Sample
    """A sample that neither the model nor the checks that report to it are given."""
    other_samples: dict[str, list[Sample]] = field(default_factory=dict)

    def subject(self, spec: Mapping[str, Any], sample: Sample) -> Subject:
        tools = {self.definition["name"]: self.definition, **self.other_tools}
        return Subject(spec, self.definition, [sample], tools, tool_samples=self.other_samples)

    @property
    def inputs(self) -> GenerationInputs:
        return GenerationInputs(
            spec=self.start.spec,
            definition=self.definition,
            instruction=self.request.say,
            history=self.start.history,
            samples=[self.sample],
            other_tools=self.other_tools,
            other_samples={self.definition["name"]: [self.sample], **self.other_samples},
        )

    @property
    def id(self) -> str:
        return f"{self.definition['name']}/{self.request.name}"


def load_set(name_or_path: str) -> list[Case]:
    """Reads a set. Cases are grouped by tool and start, so that a model's prompt cache helps. Raises SetError."""
    path = SETS.get(name_or_path, Path(name_or_path))
    try:
        tools = _Set.model_validate(tomllib.loads(path.read_text(encoding="utf-8"))).tools
    except OSError as error:
        raise SetError(f"Cannot read {path}: {error.strerror}. The built-in sets are {', '.join(SETS)}.") from None
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors())
        raise SetError(f"{path} is not a set of cases. {'; '.join(faults)}") from None
    except ValueError as error:
        raise SetError(f"{path} is not TOML: {error}") from None

    cases = [case for tool in tools for case in _cases_of(tool)]
    if repeated := [name for name, count in Counter(case.id for case in cases).items() if count > 1]:
        raise SetError(f"{path} has more than one case named {repeated[0]}.")
    return cases


def _cases_of(tool: _Tool) -> list[Case]:
    other_tools = {definition["name"]: definition for definition in tool.other_tools}
    sample, unseen_sample = tool.sample.as_sample("Sample"), tool.unseen_sample.as_sample("Unseen sample")
    other_samples = {name: [call.as_sample("Sample")] for name, call in tool.other_samples.items()}
    return [
        Case(request, start, tool.definition, other_tools, sample, unseen_sample, other_samples)
        for name, start in tool.starts.items()
        for request in tool.cases
        if request.start == name
    ]
