"""The base classes and property types of edits. The docstring of an edit is published to models."""

from abc import abstractmethod
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, ConfigDict, Field, WithJsonSchema

from genui.components.properties import FieldName, Label, Model
from genui.edits.view import View

CHOICES = "x-choices"
FIELD_CHOICES = ("field", "hiddenField", "rowField", "axis", "measure", "value", "group", "latitude", "longitude")
"""The names given to `one_of` whose values are fields of the data."""


def one_of(choices: str) -> WithJsonSchema:
    """Marks a text whose allowed values depend on the request. `schema.py` fills them in."""
    return WithJsonSchema({"type": "string", CHOICES: choices})


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str | int | float) else value


ACCEPTS_ONE_ITEM = BeforeValidator(_as_list)

AnyField = Annotated[FieldName, one_of("field")]
RowField = Annotated[FieldName, one_of("rowField")]
Fields = Annotated[list[AnyField], Field(min_length=1, max_length=100), ACCEPTS_ONE_ITEM]
Name = Annotated[str, one_of("component")]
Names = Annotated[list[Name], Field(min_length=1, max_length=12), ACCEPTS_ONE_ITEM]
Target = Annotated[str, one_of("which")]
"""The component to edit. It is needed only if the view has several components that the edit works on."""
Inside = Annotated[str, one_of("holder")]
"""The query in whose answer, or the rows in whose opened row, the edit adds something."""
QueryName = Annotated[str, one_of("query")]
AnyTool = Annotated[Label, one_of("tool")]
ReadingTool = Annotated[Label, one_of("readingTool")]


class Step(Model):
    """An item of a model's answer: an edit, or another request, such as to write code."""

    # A step's properties have no docstrings, and searching the source for them slows start-up.
    model_config = ConfigDict(use_attribute_docstrings=False)

    works_on: ClassVar[tuple[str, ...]] = ()
    """The step is offered only if the view has a component of one of these types. Empty means any."""
    can_stand_alone: ClassVar[bool] = False
    """The step is also offered if the view has no component of those types."""
    is_common: ClassVar[bool] = True
    """The shortest prompt offers only the common steps."""
    op: str

    @classmethod
    def is_offered(cls, view: View) -> bool:
        """Whether a model may choose this step for the view, or for the one scope of it that `view` is."""
        return cls.can_stand_alone or cls.has_component_in(view)

    @classmethod
    def has_component_in(cls, view: View) -> bool:
        # While the data is not known, an `auto` may turn out to be a table.
        may_be_table = view.context.sources is None and "table" in cls.works_on and view.places("auto")
        return bool(may_be_table or view.places(*cls.works_on))


class Edit(Step):
    rank: ClassVar[int] = 500
    """Orders the components' own edits in a prompt. Edits of equal rank keep the order of the catalog and the file."""
    is_about_data: ClassVar[bool] = True
    """The edit is given only the scope whose data it is about. Any other edit is given the whole view."""

    @abstractmethod
    def apply(self, view: View) -> None:
        """Changes the view in place. Raises EditError."""

    def given(self, *names: str) -> dict[str, Any]:
        """The named properties that have a value, under the names that a spec uses."""
        return self.model_dump(include=set(names), by_alias=True, exclude_none=True)


class WiringEdit(Edit):
    """The base class of the edits to a view's calls, state and conditions, which may reach across its scopes."""

    is_common = False
    is_about_data = False
