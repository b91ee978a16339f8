from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from genui.components.base import DataNode, Properties
from genui.components.examples import Example
from genui.components.properties import FieldName, Formatted, Label

_RELEASES = [
    {"release": "Spring catalogue", "done": 34, "planned": 36},
    {"release": "Gift cards", "done": 7, "planned": 12},
    {"release": "New checkout", "done": 3, "planned": 28},
]


class _Share(DataNode):
    field: FieldName | None = None
    """The field that holds the value. A plain number needs none."""
    max: FieldName | Annotated[float, Field(gt=0, allow_inf_nan=False)] | None = None
    """What fills the bar: a field, or a number in the value's own scale. A fraction or a percent needs none."""
    remaining: FieldName | None = None
    """In place of max, the field that holds what is left."""
    label: Label | None = None
    """Each bar's name, such as "{{title}}". If left out, a row's first text, or else the field's label."""


class Progress(Formatted, _Share):
    """A bar for a value out of a maximum, a fraction or a percent. Rows get one bar each."""

    type: Literal["progress"]

    rank = 52
    noun = "progress bar"
    template_properties = ("title",)
    property_nouns = {"max": "maximum"}
    losses = {"outline": "The figures, without bars, of the first 50 rows."}
    examples = [
        Example(
            "Releases",
            "One bar for each row.",
            {"type": "progress", "field": "done", "max": "planned", "label": "{{release}}"},
            _RELEASES,
        ),
        Example(
            "Storage",
            "The figures keep their units.",
            {"type": "progress", "field": "used_bytes", "max": "quota_bytes", "label": "Storage"},
            {"used_bytes": 38_200_000_000, "quota_bytes": 50_000_000_000},
        ),
    ]

    @model_validator(mode="after")
    def _has_one_maximum(self) -> Self:
        if self.max and self.remaining:
            raise ValueError('Give "max" or "remaining", not both.')
        return self

    @classmethod
    def fields_drawn(cls, node: Properties, measures: Sequence[str]) -> list[str]:
        return [node[key] for key in ("field", "max", "remaining") if isinstance(node.get(key), str)]
