"""The types of components' properties. The docstrings of the models are published, in prompts and in the docs."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, ForwardRef, Literal, Self

from pydantic import BaseModel, ConfigDict, Discriminator, Field, GetCoreSchemaHandler, Tag, model_validator
from pydantic.alias_generators import to_camel
from pydantic_core import CoreSchema, core_schema

# Any component, nested in another. `genui.spec.catalog` resolves the reference once it has found every folder.
if TYPE_CHECKING:
    Child = BaseModel
else:
    Child = ForwardRef("Component")


@dataclass(frozen=True)
class Matches:
    """Requires text to match a pattern. The error message is `advice`, which reads better than the pattern."""

    pattern: str
    advice: str

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        text = core_schema.str_schema(pattern=self.pattern)
        return core_schema.custom_error_schema(text, "advice", custom_error_message=self.advice)


Pointer = Annotated[str, Matches(r"^(/|$)", 'Write a JSON pointer such as "/rows", or leave it out for all the data.')]
Currency = Annotated[str, Matches(r"^[A-Z]{3}$", 'Write a currency code of three capitals, such as "EUR".')]
Url = Annotated[str, Matches(r"^(https?://|mailto:|\{\{)", 'Start with "https://", "mailto:" or a {{field}}.')]
ImageUrl = Annotated[str, Matches(r"^(https?://|data:image/|\{\{)", 'Start with "data:image/" or a {{field}}.')]
FieldName = Annotated[str, Field(min_length=1, max_length=200)]
Label = Annotated[str, Field(min_length=1, max_length=200)]
Text = Annotated[str, Field(min_length=1, max_length=4000)]
Format = Literal[
    "text", "id", "number", "money", "percent", "bytes", "duration", "date", "datetime", "relative", "status", "link",
    "person", "labels",
]  # fmt: skip
Role = Literal[
    "title", "reference", "state", "priority", "author", "assignee", "amount", "progress", "time", "due", "start",
    "end", "labels", "link", "body", "error", "plumbing",
]  # fmt: skip
Tone = Literal["neutral", "info", "success", "warning", "danger"]
Scale = Literal["major", "minor", "fraction", "points"]
Unit = Annotated[str, Field(min_length=1, max_length=20)]
Aggregate = Literal["sum", "average", "min", "max", "count"]

SCALES = {"money": ("major", "minor"), "percent": ("fraction", "points")}
"""The scales of each format that has any."""
SCALE_WORDS = {
    "major": "major units (42 is 42.00)",
    "minor": "minor units (4200 is 42.00)",
    "fraction": "fractions (0.125 is 12.5%)",
    "points": "points (12.5 is 12.5%)",
}
AGGREGATE_NOUNS = {"sum": "sum", "average": "average", "min": "lowest", "max": "highest", "count": "count"}
DURATION_UNITS = ("ns", "us", "ms", "s", "min", "h", "d")


class Model(BaseModel):
    model_config = ConfigDict(
        extra="forbid", strict=True, alias_generator=to_camel, use_attribute_docstrings=True, defer_build=True
    )


class Formatted(Model):
    """The properties that say how a field's values are written."""

    format: Format | None = None
    """Chosen from the data if left out. An id keeps its digits, and is never summed or charted."""
    currency: Currency | None = None
    """For money, a code such as EUR."""
    scale: Scale | None = None
    """For money, major or minor (4200 is 42.00). For a percent, fraction (0.25 is 25%) or points (25 is 25%)."""
    unit: Unit | None = None
    """Written after a number, such as °C or mm. For a duration, what it counts: ns, us, ms, s, min, h or d."""

    @model_validator(mode="after")
    def _scale_and_unit_fit_the_format(self) -> Self:
        scaled = next((name for name, scales in SCALES.items() if self.scale in scales), None)
        if scaled and self.format not in (None, scaled):
            raise ValueError(f'The scale "{self.scale}" goes only with the format "{scaled}".')
        if self.format == "duration" and self.unit not in (None, *DURATION_UNITS):
            raise ValueError(f"The unit of a duration is one of: {', '.join(DURATION_UNITS)}.")
        return self


# A model lists its last base's properties first. These two bases put "field" and "label" before the format.
class _OfField(Model):
    field: FieldName
    """The field."""


class _Labelled(Model):
    label: Label | None = None
    """Shown in place of the field's name."""


class FieldSettings(Formatted, _Labelled):
    """How a field is shown throughout the view, in the spec's own "fields"."""

    role: Role | None = None
    """Its place in items, an item, a thread or an agenda. Chosen from the data if left out."""
    tones: Annotated[dict[str, Tone], Field(max_length=40)] | None = None
    """For a state, the colour of each value, as in {"triggered": "danger"}."""


class Column(FieldSettings, _OfField):
    """A field and how one component shows it. A field's name alone will do."""


NAME_TAG, OBJECT_TAG = "<name>", "<object>"
Columns = Annotated[
    list[
        Annotated[
            Annotated[FieldName, Tag(NAME_TAG)] | Annotated[Column, Tag(OBJECT_TAG)],
            Discriminator(lambda column: NAME_TAG if isinstance(column, str) else OBJECT_TAG),
        ]
    ],
    Field(min_length=1, max_length=100),
]


class Sort(Model):
    """An order for rows."""

    field: FieldName
    """The field to sort by."""
    order: Literal["asc", "desc"] | None = None
    """Ascending if left out."""


class Action(Model):
    """A button. It has exactly one of tool, rerun, message, url and context."""

    label: Label
    """The button's text."""
    tool: Label | None = None
    """Calls this tool. A tool of another server is "server/tool"."""
    rerun: bool | None = None
    """Calls the view's own tool again, changing only the given arguments."""
    arguments: dict[str, Any] | None = None
    """For tool or rerun. A value is a constant, or {"field": name} to take it from the row."""
    show: Child | None = None
    """Shows the answer in place. If left out, a tool's answer is shown as auto, and a rerun's replaces the result."""
    message: Text | None = None
    """Sends this text to the chat, as the user."""
    url: Url | None = None
    """Opens this link."""
    context: Text | None = None
    """Tells the model this text, and the row, without starting a reply."""

    @model_validator(mode="after")
    def _has_exactly_one_effect(self) -> Self:
        if sum(map(bool, (self.tool, self.rerun, self.message, self.url, self.context))) != 1:
            raise ValueError('Give exactly one of "tool", "rerun", "message", "url" and "context".')
        if (self.arguments or self.show) and not (self.tool or self.rerun):
            raise ValueError('"arguments" and "show" go only with "tool" or "rerun".')
        return self


Actions = Annotated[list[Action], Field(max_length=8)]
