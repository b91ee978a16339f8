"""The catalog for a prompt, with one line for each component. The full text is three times as long."""

from functools import cache

from genui.components.properties import FieldSettings
from genui.spec.catalog import CODE_COMPONENTS
from genui.spec.describe import Entry, Property, component_entries, notation, part_entries

_SHARED = ("from", "title")


@cache
def catalog_summary() -> str:
    entries = [entry for entry in component_entries() if entry.name not in CODE_COMPONENTS]
    return "\n".join(
        [
            'A component is an object with a "type". Those with a + also take a "title", and in "from" a JSON pointer '
            "to their data. A text may hold {{field}} or {{$state.name}}. "
            'Any component takes a Condition in "when", and one with a + keeps only the rows that pass its "where".',
            *map(_signature, entries),
            'Parts, which have no "type":',
            # The spec's own "fields" are set by edits, and no component holds them.
            *(_signature(entry) for entry in part_entries() if entry.name != FieldSettings.__name__),
        ]
    )


def _signature(entry: Entry) -> str:
    is_bound = set(_SHARED) <= {each.name for each in entry.properties}
    own = [each for each in entry.properties if not (is_bound and each.name in _SHARED)]
    return f"{entry.name}{'+' * is_bound}({', '.join(map(_property, own))})"


def _property(declared: Property) -> str:
    kind = notation(declared.schema).replace('"', "")
    return declared.name + "?" * (not declared.is_required) + ("" if kind == "string" else f": {kind}")
