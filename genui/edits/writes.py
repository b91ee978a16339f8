"""What goes with a button or a form that changes data: what it reloads, and which rows get it."""

from collections.abc import Mapping
from itertools import count
from typing import Any

from genui.components.properties import OWN_CALL
from genui.definitions import is_read_only
from genui.designer.operations import Nouns, Operation, operation_of, subject_of
from genui.designer.transitions import condition_for, state_parameter
from genui.edits.context import Json
from genui.edits.places import Place, Scope, places_in
from genui.edits.references import callers_in
from genui.edits.view import View


def operation_behind(scope: Scope) -> Operation:
    """The call that gave a scope its data, or the rows of which the scope shows one."""
    call = next((owner.node for owner in scope.owners if "tool" in owner.node), {})
    definition = scope.context.definition
    return operation_of(call.get("tool", str(definition.get("name", ""))), definition, call.get("arguments"))


def subject_at(place: Place) -> Nouns:
    """What the component's rows are, or its record is."""
    scope = place.scope
    outer = scope.owner.pointer if scope.owner and scope.is_row else ""
    return subject_of(operation_behind(scope), outer + place.pointer)


def when_for(place: Place, tool: str, arguments: Mapping[str, Any]) -> Json | None:
    """The condition of a button on the component's rows. `arguments` are named as an edit names them."""
    context, source = place.scope.context, place.source
    operation = operation_of(tool, context.tools[tool], arguments)
    if operation.is_read_only or not (source and context.examples):
        return None
    parameter = state_parameter(operation)
    new_state = arguments.get(parameter.name) if parameter else None
    return condition_for(operation, new_state, subject_at(place), source.records, context.definition)


def stale_after(view: View, scope: Scope, tool: str, rows: Place | None = None) -> list[Place | None]:
    """The queries whose answers the tool may outdate, if it is called from the scope. None is the view's own call.

    `rows` is the component whose rows have the button, if any.
    """
    whole, operation = view.whole, operation_of(tool, view.context.tools[tool])
    if operation.is_read_only:
        return []
    row_scopes = [rows.inner_scope] if rows else []
    row_scopes += [owner.inner_scope for owner in scope.owners if "tool" not in owner.node]
    in_row = [place for each in filter(None, row_scopes) for place in _queries_in(each)]
    # A comment changes what the opened row shows. The list stays as it is, unless it is all that the row shows.
    if in_row and operation.is_about_comments:
        return list(in_row)
    server = tool.rpartition("/")[0]
    around = [owner.node for owner in scope.owners]
    outside_rows = [
        place
        for place in whole.places("query")
        if not any(each.scope.is_row for each in (place, *place.scope.owners))
        and (place.node["tool"].rpartition("/")[0] == server or any(place.node is node for node in around))
    ]
    own_call = [None] if whole.context.can_run_again else []
    return [*own_call, *outside_rows, *in_row]


def refresh_for(view: View, scope: Scope, tool: str, rows: Place | None = None) -> Json:
    """The "refresh" property for what `stale_after` finds, or nothing."""
    ids = [id_of(view, place) if place else OWN_CALL for place in stale_after(view, scope, tool, rows)]
    return {"refresh": list(dict.fromkeys(ids))} if ids else {}


def refresh_with_writes(view: View, query: Json) -> None:
    """Has the view's writes reload a new query too, wherever they would if they had been added after it."""
    tools = view.context.tools
    for place in view.whole.places():
        for caller in callers_in(place):
            if caller.get("tool") in tools and not is_read_only(tools[caller["tool"]]):
                rows = None if caller is place.node else place
                for stale in stale_after(view, place.scope, caller["tool"], rows):
                    if stale and stale.node is query:
                        caller["refresh"] = [*caller.get("refresh", []), id_of(view, stale)]


def id_of(view: View, query: Place) -> str:
    """The query's id. A query that has none is named after its tool."""
    if "id" not in query.node:
        taken = {OWN_CALL, *(place.node.get("id") for place in view.whole.places("query"))}
        stem = query.node["tool"].rpartition("/")[2][:90]
        ids = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
        query.node["id"] = next(each for each in ids if each not in taken)
    return str(query.node["id"])


def _queries_in(scope: Scope) -> list[Place]:
    return [place for place in places_in(scope, with_inner_scopes=True) if place.type == "query"]
