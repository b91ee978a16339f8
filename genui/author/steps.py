"""What a model may answer with: the edits, a request to write code, or a reason to do nothing."""

from typing import Literal

from genui.author.inputs import Json
from genui.components.properties import Text
from genui.edits import Edit, Insert, Name, Replace, Step, all_edits, by_op


class WriteCode(Step):
    """Only if no edit can do it: HTML and script, which you write next. It replaces or revises the target."""

    op: Literal["write_custom_code"]
    target: Name | None = None

    def placing(self, component: Json) -> Edit:
        if self.target:
            return Replace(op="replace", target=self.target, component=component)
        return Insert(op="insert", component=component, to="top")


class Decline(Step):
    """Says why not, if the data lacks what is asked for, a view cannot do it, or the view does it already."""

    op: Literal["decline"]
    reason: Text


STEPS: dict[str, type[Step]] = {**all_edits(), **by_op(WriteCode), **by_op(Decline)}
