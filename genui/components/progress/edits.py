from typing import Annotated, Literal

from pydantic import Field

from genui.components.properties import FieldName
from genui.edits.adding import AddFigure, From, bound_to, insert_beside_rows, require_measure, source_with
from genui.edits.base import AnyField, Inside, one_of
from genui.edits.errors import EditError
from genui.edits.settings import require_scale
from genui.edits.view import View

_Number = Annotated[FieldName, one_of("value")]


class AddProgress(AddFigure):
    """Adds a progress bar, one for each row. A percent needs no maximum."""

    rank = 45
    is_common = False
    op: Literal["add_progress"]
    field: _Number
    max_field: _Number | None = None
    remaining_field: _Number | None = None
    max: Annotated[float, Field(gt=0, allow_inf_nan=False)] | None = None
    title_field: AnyField | None = None
    source: From | None = Field(None, alias="from")
    inside: Inside | None = None

    def apply(self, view: View) -> None:
        if sum(map(bool, (self.max_field, self.remaining_field, self.max))) > 1:
            raise EditError("Give only one of the maximum's field, the field of what remains, and a fixed maximum.")
        named = {"field": self.field, "max": self.max_field, "remaining": self.remaining_field}
        source = source_with(view, self.source, list(filter(None, named.values())), rows_only=False)
        fields = {key: view.context.field(name, source) for key, name in named.items() if name}
        for field in fields.values():
            require_measure(view, field, source)
        node = {"type": "progress"} | bound_to(source, self.source) | fields | self.given("max")
        if not node.keys() & {"max", "remaining"}:
            try:
                require_scale(node["field"], source, {"format": "percent"} | view.fields.get(node["field"], {}))
            except EditError:
                raise EditError(f'Say what "{node["field"]}" is out of: a field, or a maximum such as 100.') from None
        if self.title_field:
            node["label"] = "{{" + view.context.field(self.title_field, source) + "}}"
        insert_beside_rows(view, node)
