"""Mends a spec that no longer fits its tool, by leaving out as little as it can."""

import copy
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from genui.checks.places import root_of
from genui.checks.static.bindings import binding_faults
from genui.checks.static.tools import tool_faults
from genui.checks.static.values import possible_values
from genui.checks.subject import Json, Subject
from genui.components.base import DataNode
from genui.spec import SpecError, components_used, validate_spec
from genui.spec.catalog import declaration_of

Path = tuple[str | int, ...]


def prune(subject: Subject) -> dict[str, Any] | None:
    """The spec without the columns, buttons and components at fault. None if faults remain, or no data is left."""
    scope = possible_values(subject.definition, subject.samples)

    def count_faults(spec: Json) -> int:
        trial = replace(subject, spec=spec)
        return len(binding_faults(trial, scope)) + len(list(tool_faults(trial)))

    spec = original = validate_spec(subject.spec)
    faults = count_faults(spec)
    for path in _removable(original):
        if faults and (smaller := _without(spec, path)) and (left := count_faults(smaller)) < faults:
            spec, faults = smaller, left
    kept = map(declaration_of, components_used(spec))
    takes_data = any(each.shows_data or issubclass(each, DataNode) for each in kept)
    return spec if spec != original and not faults and takes_data else None


def _removable(spec: Json) -> Iterator[Path]:
    """Inner before outer and last before first, so that no removal moves what is still to be tried."""
    for place in reversed(list(root_of(spec).walk())):
        path = tuple(int(step) if step.isdigit() else step for step in place.path.split("/")[1:])
        for name in place.declaration.prunable:
            if name in place.node:
                yield (*path, name)
            elif name.endswith("[]"):
                yield from ((*path, name[:-2], index) for index in reversed(range(len(place.get(name[:-2], [])))))


def _without(spec: Json, path: Path) -> dict[str, Any] | None:
    holder: Any = (smaller := copy.deepcopy(spec))
    for step in path[:-1]:
        holder = holder[step]
    del holder[path[-1]]
    try:
        return validate_spec(smaller)
    except SpecError:
        return None
