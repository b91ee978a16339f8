"""A view as data. The catalog is declared once; validation, the schema, the prompt and the docs follow from it."""

from genui.spec.describe import elements, spec_schema
from genui.spec.tree import components_used, has_custom_code, is_widget, spec_digest, tools_named, tools_queried
from genui.spec.validation import Problem, SpecError, validate_spec

STANDARD_SPEC = validate_spec({"root": {"type": "auto"}})

__all__ = [
    "STANDARD_SPEC",
    "Problem",
    "SpecError",
    "components_used",
    "elements",
    "has_custom_code",
    "is_widget",
    "spec_digest",
    "spec_schema",
    "tools_named",
    "tools_queried",
    "validate_spec",
]
