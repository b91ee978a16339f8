from typing import Annotated, Literal

from pydantic import Field

from genui.components.properties import FieldName, Label
from genui.edits.adding import AddFigure, From, bound_to, insert_among_metrics, require_measure, source_with
from genui.edits.base import Inside, one_of
from genui.edits.view import View


class AddSparkline(AddFigure):
    """Adds the latest value with a tiny trend line."""

    rank = 45
    is_common = False
    op: Literal["add_sparkline"]
    field: Annotated[FieldName, one_of("measure")]
    over: Annotated[FieldName, one_of("axis")] | None = None
    label: Label | None = None
    source: From | None = Field(None, alias="from")
    inside: Inside | None = None

    def apply(self, view: View) -> None:
        source = source_with(view, self.source, [self.field], rows_only=True)
        fields = {key: view.context.field(name, source) for key, name in self.given("field", "over").items()}
        require_measure(view, fields["field"], source)
        node = {"type": "sparkline"} | bound_to(source, self.source) | fields | self.given("label")
        if not any(place.node == node for place in view.places("sparkline")):
            insert_among_metrics(view, node)
