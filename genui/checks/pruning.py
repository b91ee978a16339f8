"""Mends a spec that no longer fits its tool, by leaving out as little as it can."""

import copy
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from genui.checks.places import Place, queries_of, root_of
from genui.checks.references import EFFECTS
from genui.checks.static.bindings import binding_faults, own_scope_of
from genui.checks.static.queries import query_faults
from genui.checks.static.state import state_faults
from genui.checks.static.tools import tool_faults
from genui.checks.subject import Json, Subject
from genui.components.base import DataNode
from genui.components.properties import OWN_CALL
from genui.spec import SpecError, components_used, validate_spec
from genui.spec.catalog import declaration_of

Path = tuple[str | int, ...]


def prune(subject: Subject) -> dict[str, Any] | None:
    """The spec without the columns, buttons and components at fault. None if faults remain, or no data is left.

    A condition or an argument is never dropped by itself, since its button would then act where it should not.
    """
    scope = own_scope_of(subject)

    def count_faults(spec: Json) -> int:
        trial = replace(subject, spec=spec)
        return len([*binding_faults(trial, scope), *tool_faults(trial), *state_faults(trial), *query_faults(trial)])

    spec = original = validate_spec(subject.spec)
    faults = count_faults(spec)
    paths = deque(_removable(spec))
    while faults and paths:
        if (smaller := _without(spec, paths.popleft())) and (left := count_faults(smaller)) < faults:
            if len(queries_of(smaller)) < len(queries_of(spec)):  # Its buttons went with it, which moved other parts.
                paths = deque(_removable(smaller))
            spec, faults = smaller, left
    kept = map(declaration_of, components_used(spec))
    takes_data = queries_of(spec) or any(each.shows_data or issubclass(each, DataNode) for each in kept)
    return spec if spec != original and not faults and takes_data else None


def _removable(spec: Json) -> Iterator[Path]:
    """Inner before outer and last before first, so that no removal moves what is still to be tried."""
    places = list(root_of(spec).walk())[::-1]
    if "more" in spec:
        yield ("more",)
    yield from (("state", name) for name in spec.get("state", {}))
    for place in places:
        if OWN_CALL in place.get("refresh", []):
            yield (*_path_of(place), "refresh", place.get("refresh").index(OWN_CALL))
    for place in places:
        path = _path_of(place)
        for name in place.declaration.prunable:
            if name in place.node:
                yield (*path, name)
            elif name.endswith("[]"):
                yield from ((*path, name[:-2], index) for index in reversed(range(len(place.get(name[:-2], [])))))


def _path_of(place: Place) -> Path:
    return tuple(int(step) if step.isdigit() else step for step in place.path.split("/")[1:])


def _without(spec: Json, path: Path) -> dict[str, Any] | None:
    holder: Any = (smaller := copy.deepcopy(spec))
    for step in path[:-1]:
        holder = holder[step]
    del holder[path[-1]]
    _forget_removed_parts(smaller)
    try:
        return validate_spec(smaller)
    except SpecError:
        return None


def _forget_removed_parts(spec: Json) -> None:
    """Drops what is of no use without a removed query or form field: its refresh, and its first value."""
    ids = {OWN_CALL, *(query.get("id") for query in queries_of(spec))}
    for place in list(root_of(spec).walk()):
        node: Any = place.node
        if "values" in node:
            node["values"] = {name: value for name, value in node["values"].items() if name in node["fields"]}
        if "refresh" in node:
            node["refresh"] = [name for name in node["refresh"] if name in ids] or None
            siblings = place.parent and place.parent.get(place.holder)
            if isinstance(siblings, list) and not any(map(node.get, (*EFFECTS, "set", "refresh"))):
                siblings.remove(node)
