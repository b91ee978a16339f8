"""The types of components' properties. The docstrings of the models are published, in prompts and in the docs."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, ForwardRef, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Discriminator,
    Field,
    GetCoreSchemaHandler,
    Tag,
    WithJsonSchema,
    model_validator,
)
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
Name = Annotated[str, Field(min_length=1, max_length=100)]
Values = dict[str, Any]
"""By name, each a constant, {"field": name} or {"$state": name}. A text may hold {{field}} and {{$state.name}}."""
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


NAME_TAG, OBJECT_TAG, LIST_TAG = "<name>", "<object>", "<list>"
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


OWN_CALL = "result"
"""What `refresh` calls the view's own call."""
Refresh = Annotated[list[Name], Field(min_length=1, max_length=12)]


def is_reference(value: object) -> bool:
    """Whether the value is {"field": name} or {"$state": name}, rather than a constant."""
    return isinstance(value, dict) and len(value) == 1 and isinstance(value.get("field", value.get("$state")), str)


def _is_scalar(value: object) -> bool:
    return isinstance(value, str | int | float)


def _require_choices(value: object) -> object:
    if _is_scalar(value) or is_reference(value) or (isinstance(value, list) and value and all(map(_is_scalar, value))):
        return value
    raise ValueError('Write text, a number, true or false, a list of those, or {"$state": name}.')


def _require_bound(value: object) -> object:
    if is_reference(value) or (_is_scalar(value) and not isinstance(value, bool)):
        return value
    raise ValueError('Write a number, a date such as "2026-03-01", or {"$state": name}.')


def _require_scalar(value: object) -> object:
    if _is_scalar(value):
        return value
    raise ValueError("Write text, a number, true or false.")


def _one_of(*types: str) -> WithJsonSchema:
    return WithJsonSchema({"anyOf": [{"type": name} for name in types]})


# Pydantic would report a wrong value once for each member of a union.
Scalar = Annotated[Any, AfterValidator(_require_scalar), _one_of("string", "number", "boolean")]
_Choices = Annotated[Any, AfterValidator(_require_choices), _one_of("string", "number", "boolean", "array", "object")]
_Bound = Annotated[Any, AfterValidator(_require_bound), _one_of("string", "number", "object")]


class Condition(Model):
    """A test of one field or one state. A value to compare with may be {"$state": name} or {"field": name}."""

    field: FieldName | None = None
    """The field to test."""
    state: Name | None = None
    """The state to test, in place of a field."""
    is_: _Choices | None = Field(None, alias="is")
    """It is this value, or one in this list, in any letter case. "" stands for no value."""
    is_not: _Choices | None = None
    """It is not this value, nor any in this list."""
    above: _Bound | None = None
    """It is more than this number, or later than this date."""
    below: _Bound | None = None
    """It is less than this number, or earlier than this date."""

    @model_validator(mode="after")
    def _has_a_subject_and_a_test(self) -> Self:
        if (self.field is None) == (self.state is None):
            raise ValueError('Give exactly one of "field" and "state".')
        if all(test is None for test in (self.is_, self.is_not, self.above, self.below)):
            raise ValueError('Give "is", "isNot", "above" or "below". To test for no value, write "is": "".')
        return self


Conditions = Annotated[
    Annotated[Condition, Tag(OBJECT_TAG)]
    | Annotated[list[Condition], Field(min_length=1, max_length=8), Tag(LIST_TAG)],
    Discriminator(lambda given: LIST_TAG if isinstance(given, list) else OBJECT_TAG),
]


class More(Model):
    """How to ask for the next page. It has exactly one of from and step."""

    argument: Name
    """The tool's argument that chooses the page."""
    source: Pointer | None = Field(None, alias="from")
    """Where an answer holds the next page's cursor."""
    step: Annotated[int, Field(ge=1)] | None = None
    """What to add to the argument: 1 for a page number, or the size of a page for an offset."""

    @model_validator(mode="after")
    def _has_one_way(self) -> Self:
        if (self.source is None) == (self.step is None):
            raise ValueError('Give exactly one of "from" and "step".')
        return self


class Action(Model):
    """A button. It has one of tool, rerun, message, url and context, or else only set or refresh."""

    label: Label
    """The button's text."""
    tool: Label | None = None
    """Calls this tool. A tool of another server is "server/tool"."""
    rerun: bool | None = None
    """Calls the view's own tool again, changing only the given arguments."""
    arguments: Values | None = None
    """For tool or rerun. A value is a constant, {"field": name} to take it from the row, or {"$state": name}."""
    show: Child | None = None
    """Shows the answer in place. If left out, a tool's answer is shown as auto, and a rerun's replaces the result."""
    message: Text | None = None
    """Sends this text to the chat, as the user."""
    url: Url | None = None
    """Opens this link."""
    context: Text | None = None
    """Tells the model this text, and the row, without starting a reply."""
    set: Values | None = None
    """Gives state these values, as when a row is picked."""
    refresh: Refresh | None = None
    """The ids of the queries to run again after a success. "result" is the view's own call."""
    when: Conditions | None = None
    """Shows the button only where this holds."""

    @model_validator(mode="after")
    def _has_one_effect(self) -> Self:
        effects = sum(map(bool, (self.tool, self.rerun, self.message, self.url, self.context)))
        if effects > 1 or not (effects or self.set or self.refresh):
            raise ValueError(
                'Give exactly one of "tool", "rerun", "message", "url" and "context", or else only "set" or "refresh".'
            )
        if (self.arguments or self.show) and not (self.tool or self.rerun):
            raise ValueError('"arguments" and "show" go only with "tool" or "rerun".')
        return self


Actions = Annotated[list[Action], Field(max_length=8)]
