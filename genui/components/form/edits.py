from typing import Annotated, Literal

from pydantic import Field

from genui.components.properties import Label
from genui.edits.base import ACCEPTS_ONE_ITEM, AnyTool, Inside, WiringEdit
from genui.edits.context import Json
from genui.edits.errors import EditError, unknown_name_error
from genui.edits.places import Scope
from genui.edits.rows import OPENING_COMPONENTS
from genui.edits.values import (
    Arguments,
    Binder,
    ParameterName,
    argument_names,
    by_name,
    definition_of,
    fields_in,
    missing_arguments,
)
from genui.edits.view import View
from genui.edits.writes import refresh_for


class AddForm(WiringEdit):
    """Adds inputs for some arguments of a tool, and a button. With a "{{field}}" it goes into each opened row."""

    rank = 75
    op: Literal["add_form"]
    label: Label
    tool: AnyTool
    fields: Annotated[list[ParameterName], Field(max_length=30), ACCEPTS_ONE_ITEM] | None = None
    arguments: Arguments | None = None
    inside: Inside | None = None

    def apply(self, view: View) -> None:
        scope, given = self._scope(view), by_name(self.arguments)
        source = scope.context.source_at("")
        binder = Binder(view, scope.context, None if source and source.is_rows else source)
        # A small model gives a value even for what a person is to type.
        arguments = binder.arguments(self.tool, {key: given[key] for key in given if key not in (self.fields or ())})
        form: Json = {"type": "form", "label": self.label, "tool": self.tool, "fields": self._fields(view, arguments)}
        form |= ({"arguments": arguments} if arguments else {}) | refresh_for(view, scope, self.tool)
        same = next((node for node in scope.top if (node["type"], node.get("label")) == ("form", self.label)), None)
        scope.top[:] = [*(node for node in scope.top if node is not same), form]

    def _scope(self, view: View) -> Scope:
        """The scope that is named, or else the first record or opened row that has the arguments' fields."""
        if self.inside:
            return view.scope_inside(view.find(self.inside))
        fields = fields_in(by_name(self.arguments))
        if not fields:
            return view.scope
        records = [scope for scope in view.scopes() if not scope.is_row and scope.context.sources]
        for scope in records:
            source = scope.context.source_at("")
            if source and not source.is_rows and all(source.values_of(field) for field in fields):
                return scope
        lists = view.places(*OPENING_COMPONENTS)
        if not lists and view.context.sources is not None:
            return view.scope
        having = (each for each in lists if each.source and all(map(each.source.values_of, fields)))
        return view.scope_inside(next(having, None) or view.choose(None, OPENING_COMPONENTS))

    def _fields(self, view: View, arguments: Json) -> list[str]:
        """The arguments to ask for: those that are named, and the required ones that have no value."""
        definition = definition_of(view, self.tool)
        known = argument_names(definition)
        if unknown := [name for name in self.fields or () if name not in known]:
            raise unknown_name_error(f"argument of {self.tool} named", unknown[0], known)
        missing = missing_arguments(definition, arguments)
        if partly_given := [each for each in missing if each.path[0] in arguments]:
            raise EditError(f'{self.tool} needs a value for "{partly_given[0].name}".')
        fields = list(dict.fromkeys([*(self.fields or ()), *(each.path[0] for each in missing)]))
        if not fields:
            raise EditError(f"The form would ask for nothing. Name an argument of {self.tool}, or add a button.")
        return fields
