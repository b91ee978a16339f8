"""Writes a tool's first view from its output schema and samples. The same inputs always give the same spec."""

from collections.abc import Mapping, Sequence
from typing import Any

from genui.designer.layout import lay_out
from genui.designer.names import title_of
from genui.designer.samples import shape_of_samples
from genui.designer.schemas import shape_of_schema
from genui.field_notes import field_notes
from genui.reading import ReadingError
from genui.spec import SpecError, validate_spec

__all__ = ["design"]


def design(definition: Mapping[str, Any], results: Sequence[Mapping[str, Any]]) -> dict[str, Any] | None:
    """A valid spec, or None where nothing is known that would improve on the standard view."""
    try:
        shape = shape_of_samples(definition, results, shape_of_schema(definition.get("outputSchema")))
        root = lay_out(shape, field_notes(definition))
        return validate_spec({"title": title_of(definition), "root": root}) if root else None
    except (ReadingError, SpecError):  # The data is past a limit, or has names that no spec can hold.
        return None
