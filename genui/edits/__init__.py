"""Small typed edits to a spec. They need no model: anything that can name a field or a component can make them."""

from genui.edits.base import Edit, Name, Step
from genui.edits.catalog import GENERAL_EDITS, all_edits, apply_edits, by_op, read_step
from genui.edits.columns import columns_of, hidden_fields
from genui.edits.context import Context, context_of
from genui.edits.describe import describe_edits
from genui.edits.errors import EditError
from genui.edits.general import Insert, Replace
from genui.edits.places import Place, Scope
from genui.edits.schema import MAX_EDITS, arguments_of, declared_schema, edits_schema, ops_in
from genui.edits.view import View

__all__ = [
    "GENERAL_EDITS",
    "MAX_EDITS",
    "Context",
    "Edit",
    "EditError",
    "Insert",
    "Name",
    "Place",
    "Replace",
    "Scope",
    "Step",
    "View",
    "all_edits",
    "apply_edits",
    "arguments_of",
    "by_op",
    "columns_of",
    "context_of",
    "declared_schema",
    "describe_edits",
    "edits_schema",
    "hidden_fields",
    "ops_in",
    "read_step",
]
