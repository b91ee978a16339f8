"""Finds the scope that an edit is about, in a view whose queries and opened rows show different data."""

import json
from collections.abc import Iterator

from genui.edits.base import CHOICES, FIELD_CHOICES, Edit
from genui.edits.places import Scope
from genui.edits.schema import declared_schema
from genui.edits.view import View
from genui.lookup import PLACEHOLDER


def scope_for(edit: Edit, view: View) -> Scope:
    """The scope that the edit names. Failing that, the first that has its kind of component and most of its fields."""
    if inside := getattr(edit, "inside", None):
        return view.scope_inside(view.find(inside))
    if target := getattr(edit, "target", None):
        return view.find(target).scope
    scopes = view.scopes()
    if len(scopes) == 1:
        return view.scope
    fields = list(_fields_named(edit))

    def fit(scope: Scope) -> tuple[bool, int]:
        context = scope.context
        has_place = edit.has_component_in(view.within(scope)) if edit.works_on else context.sources != []
        known = (any(context.find_field(field, source) for source in context.sources or ()) for field in fields)
        return has_place, sum(known)

    return max(sorted(scopes, key=lambda scope: len(scope.owners)), key=fit)


def _fields_named(edit: Edit) -> Iterator[str]:
    given = edit.model_dump(by_alias=True, exclude_none=True)
    for name, schema in declared_schema(type(edit))["properties"].items():
        if name in given and schema.get("items", schema).get(CHOICES) in FIELD_CHOICES:
            yield from given[name] if "items" in schema else [given[name]]
    yield from (name.strip() for name in PLACEHOLDER.findall(json.dumps(given, ensure_ascii=False)))
