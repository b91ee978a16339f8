from typing import Literal

from genui.components.properties import Label
from genui.definitions import is_app, is_read_only
from genui.designer.names import label_of
from genui.designer.operations import operation_of
from genui.edits.base import Edit, Inside, QueryName, ReadingTool, Target, WiringEdit
from genui.edits.calls import paging_for
from genui.edits.context import Json
from genui.edits.errors import EditError
from genui.edits.places import Scope
from genui.edits.rows import OPENING_COMPONENTS
from genui.edits.values import (
    Arguments,
    Binder,
    ParameterName,
    Value,
    by_name,
    definition_of,
    fields_in,
    missing_arguments,
)
from genui.edits.view import View
from genui.edits.writes import refresh_with_writes, subject_at

_SHOWING_A_ROW = ("item", "record")


class AddQuery(WiringEdit):
    """Also shows the answer of a read-only tool. A value is a constant or "{{$state.name}}"."""

    rank = 70
    op: Literal["add_query"]
    tool: ReadingTool
    arguments: Arguments | None = None
    title: Label | None = None
    inside: Inside | None = None

    def apply(self, view: View) -> None:
        scope = view.scope_inside(view.find(self.inside)) if self.inside else view.scope
        query = _query(view, scope, self.tool, by_name(self.arguments)) | self.given("title")
        if is_app(view.context.definition) and [place.type for place in view.places()] == ["auto"]:
            scope.top.clear()  # An app has no result for `auto` to show.
        _add(view, scope, query)


class OpenRowsWith(Edit):
    """Shows a read-only tool's answer in each opened row. A value may be "{{field}}"."""

    rank = 70
    is_common = False
    works_on = OPENING_COMPONENTS
    op: Literal["open_rows_with"]
    tool: ReadingTool
    arguments: Arguments
    target: Target | None = None

    def apply(self, view: View) -> None:
        arguments = by_name(self.arguments)
        if not fields_in(arguments):
            raise EditError('Every row would show the same. Take an argument from the row, as in "{{id}}".')
        rows = view.choose(self.target, self.works_on, fields_in(arguments))
        scope = view.scope_inside(rows)
        query = _query(view, scope, self.tool, arguments)
        operation, subject = operation_of(self.tool, view.context.tools[self.tool], arguments), subject_at(rows)
        if not operation.is_about(subject):
            part = operation.words_after(subject)
            _add(view, scope, query | ({"title": label_of(" ".join(part))} if part else {}))
            return
        # The tool gives the whole thing, of which the row is only a part.
        scope.top[:] = [node for node in scope.top if node["type"] not in _SHOWING_A_ROW or "actions" in node]
        _add(view, scope, query, is_first=True)


class SetArgument(WiringEdit):
    """Changes an argument of a query. With no value, it leaves the argument out."""

    rank = 70
    op: Literal["set_argument"]
    query: QueryName
    name: ParameterName
    value: Value | None = None

    def apply(self, view: View) -> None:
        place = view.find(self.query, "query")
        tool, context = place.node["tool"], place.scope.context
        arguments = place.node.pop("arguments", {})
        if self.value is None:
            outer, _, member = (self.name, "", "") if self.name in arguments else self.name.partition(".")
            holder = arguments.get(outer) if member else arguments
            if isinstance(holder, dict):
                holder.pop(member or outer, None)
            _require_arguments(view, tool, arguments)
        else:
            binder = Binder(view, context, context.source_at(place.base))
            [(key, value)] = binder.arguments(tool, {self.name: self.value}).items()
            is_member = key != self.name and isinstance(arguments.get(key), dict)
            arguments[key] = arguments[key] | value if is_member else value
        place.node.update({"arguments": arguments} if arguments else {})


def _query(view: View, scope: Scope, tool: str, given: Json) -> Json:
    if not is_read_only(definition_of(view, tool)):
        raise EditError(f"{tool} is not marked as read-only, so it cannot run by itself. Give it a button or a form.")
    source = scope.context.source_at("")
    arguments = Binder(view, scope.context, None if source and source.is_rows else source).arguments(tool, given)
    _require_arguments(view, tool, arguments)
    more = paging_for(scope.whole.of_tool(tool))
    return {"type": "query", "tool": tool} | {
        key: each for key, each in (("arguments", arguments), ("more", more)) if each
    }


def _require_arguments(view: View, tool: str, arguments: Json) -> None:
    if missing := missing_arguments(definition_of(view, tool), arguments):
        raise EditError(f'{tool} needs a value for "{missing[0].name}".')


def _add(view: View, scope: Scope, query: Json, *, is_first: bool = False) -> None:
    """Adds the query above the forms at the scope's end, unless the scope has the same query."""
    if any(
        all(node.get(key) == query.get(key) for key in ("type", "tool", "arguments", "title")) for node in scope.top
    ):
        return
    end = max((index + 1 for index, node in enumerate(scope.top) if node["type"] != "form"), default=0)
    scope.top.insert(0 if is_first else end, query)
    refresh_with_writes(view, query)
