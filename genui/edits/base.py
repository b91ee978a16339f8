"""What edits are declared with. The docstring of an edit is published to models."""

from abc import abstractmethod
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field, WithJsonSchema

from genui.components.properties import FieldName, Model
from genui.edits.view import View

CHOICES = "x-choices"


def one_of(choices: str) -> WithJsonSchema:
    """Marks a text whose allowed values depend on the request. `schema.py` fills them in."""
    return WithJsonSchema({"type": "string", CHOICES: choices})


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


OR_JUST_ONE = BeforeValidator(_as_list)

AnyField = Annotated[FieldName, one_of("field")]
RowField = Annotated[FieldName, one_of("rowField")]
Fields = Annotated[list[AnyField], Field(min_length=1, max_length=100), OR_JUST_ONE]
Name = Annotated[str, one_of("component")]
Names = Annotated[list[Name], Field(min_length=1, max_length=12), OR_JUST_ONE]
Which = Annotated[str, one_of("which")]
"""Needed only where the view has several components that the edit works on."""


class Step(Model):
    """Something that an answer may list."""

    works_on: ClassVar[tuple[str, ...]] = ()
    """The types of component of which the view needs one."""
    can_stand_alone: ClassVar[bool] = False
    """It also works where the view has none of those."""
    op: str

    @classmethod
    def is_offered(cls, view: View) -> bool:
        """Whether a model may choose this step for the view."""
        # While the data is not known, an `auto` may turn out to be a table.
        may_be_table = view.context.sources is None and "table" in cls.works_on and view.places("auto")
        return bool(may_be_table or cls.can_stand_alone or view.places(*cls.works_on))


class Edit(Step):
    rank: ClassVar[int] = 500
    """Orders the components' own edits in a prompt. Edits of equal rank keep the order of the catalog and the file."""

    @abstractmethod
    def apply(self, view: View) -> None:
        """Raises EditError."""

    def given(self, *names: str) -> dict[str, Any]:
        """Those of these properties that are not left out, as a spec writes them."""
        return self.model_dump(include=set(names), by_alias=True, exclude_none=True)
