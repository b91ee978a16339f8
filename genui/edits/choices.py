"""The names that one view allows for each kind of value in an edit: its fields, components, tools and so on."""

from collections.abc import Iterable, Sequence
from typing import get_args

from genui.components.chart import Bucket
from genui.components.properties import OWN_CALL, Aggregate
from genui.definitions import is_app, is_read_only
from genui.designer.parameters import parameters_of
from genui.edits.base import FIELD_CHOICES
from genui.edits.buttons import button_labels
from genui.edits.columns import COLUMN_COMPONENTS, hidden_fields
from genui.edits.context import Json
from genui.edits.references import callers_in
from genui.edits.sources import Source
from genui.edits.values import argument_names, state_names, state_placeholder
from genui.edits.view import WHOLE_VIEW, View
from genui.spec.catalog import CODE_COMPONENTS, COMPONENTS

Choices = dict[str, Json | None]

MAX_NAME = 200
_CONSTANT = {"type": "string", "pattern": '^[^{}"]{0,60}$'}
_ANY_TEXT = {"type": "string", "minLength": 1, "maxLength": 60}


def enum_of(values: Iterable[str]) -> Json | None:
    unique = [value for value in dict.fromkeys(values) if len(value) <= MAX_NAME]
    return {"type": "string", "enum": unique} if unique else None


def choices_in(view: View) -> Choices:
    """The schema of the allowed values for each name given to `one_of`. None if no value is allowed."""
    sources = _known_sources(view)
    of_data = _any_field() if sources is None else _of_data(view, sources)
    return _of_components(view) | _of_tools(view) | of_data | {"argument": _argument(view, sources or ())}


def _known_sources(view: View) -> list[Source] | None:
    """The sources of all of the view's data. None if its main data is not known, so that a field is free text."""
    contexts = [scope.context for scope in view.scopes() if not scope.is_row and not is_app(scope.context.definition)]
    if contexts and contexts[0].sources is None:
        return None
    return [source for context in contexts for source in context.sources or ()]


def _of_components(view: View) -> Choices:
    components = view.components()
    callers = [caller for place in components.values() for caller in callers_in(place)]
    actions = [action for place in components.values() for action in place.node.get("actions", [])]
    queries = list(view.components("query"))
    conditional = [name for name, place in components.items() if "when" in place.node]
    types = [name for name in COMPONENTS if name not in CODE_COMPONENTS] + sorted(view.context.packs)
    return {
        "component": enum_of(components),
        "componentOrView": enum_of([*components, WHOLE_VIEW]),
        "componentOrButton": enum_of([*components, *(action["label"] for action in actions)]),
        "conditional": enum_of([*conditional, *(action["label"] for action in actions if "when" in action)]),
        # A small model fills in every option, and would hide its chart in an opened row. A form finds the rows itself.
        "holder": enum_of(queries) if len(queries) > 1 else None,
        "query": enum_of(queries),
        "call": enum_of([*([OWN_CALL] if view.context.can_run_again else []), *queries]),
        "caller": enum_of(caller["label"] for caller in callers),
        "filter": enum_of(name for place in view.places() for name in place.node.get("filters", [])),
        "button": enum_of(button_labels(view)),
        "Component": {
            "type": "object",
            "properties": {"type": enum_of(types)},
            "required": ["type"],
            "additionalProperties": True,
        },
    }


def _of_tools(view: View) -> Choices:
    tools = view.context.tools
    queried = [tools.get(place.node["tool"], {}) for place in view.places("query")]
    rerun = [view.context.definition] if view.context.can_run_again else []
    return {
        "tool": enum_of(tools),
        "readingTool": enum_of(name for name, definition in tools.items() if is_read_only(definition)),
        "parameter": enum_of(name for each in [*tools.values(), *queried] for name in parameters_of(each)),
        "state": enum_of(state_names(view)),
        "controllable": enum_of([*view.state, *(name for each in [*rerun, *queried] for name in argument_names(each))]),
    }


def _any_field() -> Choices:
    fixed = {"bucket": enum_of(get_args(Bucket)), "aggregate": enum_of(get_args(Aggregate))}
    return {**dict.fromkeys(FIELD_CHOICES, _ANY_TEXT), **fixed, "source": None, "part": None}


def _of_data(view: View, sources: Sequence[Source]) -> Choices:
    tables = [source for source in sources if source.is_rows]
    measures = [name for source in tables for name in view.measures(source)]
    values = [name for source in sources if not source.is_rows for name in source.fields]
    row_fields = [name for source in tables for name in source.fields]
    groups = (name for source in tables for name in source.fields_of_kind("status", "text", "boolean", "id", "year"))
    pointers = list(dict.fromkeys(source.pointer for source in tables))
    return {
        "field": enum_of(name for source in sources for name in source.fields),
        "hiddenField": enum_of(
            name for place in view.places(*COLUMN_COMPONENTS) for name in hidden_fields(view, place)
        ),
        "rowField": enum_of(row_fields),
        "axis": enum_of(name for name in row_fields if name not in measures) or enum_of(row_fields),
        "measure": enum_of(measures),
        "value": enum_of([*measures, *values]),
        "group": enum_of(groups),
        "latitude": enum_of(name for source in sources for name in source.fields_of_kind("latitude")),
        "longitude": enum_of(name for source in sources for name in source.fields_of_kind("longitude")),
        "bucket": enum_of(get_args(Bucket) if any(source.fields_of_kind("date") for source in tables) else ()),
        "aggregate": enum_of(get_args(Aggregate) if measures else ["count"] if tables else ()),
        "source": enum_of(pointers) if len(pointers) > 1 else None,
        "part": enum_of(source.pointer for source in sources if source.pointer),
    }


def _argument(view: View, sources: Sequence[Source]) -> Json:
    """A constant, or a placeholder for a field or a state that exists."""
    fields = [name for source in sources for name in source.fields]
    placeholders = enum_of([*("{{" + name + "}}" for name in fields), *map(state_placeholder, state_names(view))])
    texts = [placeholders, _CONSTANT] if fields else [{"type": "string", "maxLength": MAX_NAME}]
    return {"anyOf": [*texts, {"type": "number"}, {"type": "boolean"}]}
