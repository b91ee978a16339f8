"""Checks that the tools which a spec names exist, and that actions give them valid arguments."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from genui.checks.places import Place, root_of
from genui.checks.subject import Json, Subject
from genui.checks.wording import alternatives, listed, quoted
from genui.lookup import PLACEHOLDER
from genui.spec.code import code_of

_KEYWORDS_ALLOWING_MORE = ("patternProperties", "allOf", "anyOf", "oneOf", "$ref", "if")
_TYPES: dict[str, tuple[type, ...]] = {
    "string": (str,),
    "integer": (int, float),
    "number": (int, float),
    "boolean": (bool,),
    "array": (list,),
    "object": (dict,),
}


def tool_faults(subject: Subject) -> Iterator[str]:
    for place in root_of(subject.spec).walk():
        for name in filter(None, (place.get("tool"), *place.get("tools", []))):
            if name not in subject.tools:
                yield f"{place}: There is no tool {quoted(name)}. {alternatives(name, subject.tools, 'tools')}"
        if place.declaration.code_properties:
            yield from _unlisted_calls(place)
        elif place.get("rerun"):
            yield from _argument_faults(place, subject.definition)
        elif place.get("tool") in subject.tools:
            yield from _argument_faults(place, subject.tools[place.get("tool")])


def _unlisted_calls(place: Place) -> Iterator[str]:
    for script in code_of(place.node).scripts:
        for name in script.tools_called(is_widget=place.type == "widget"):
            if name not in place.get("tools", []):
                yield f'{place}: {script.where} calls {quoted(name)}, which must be listed in the component\'s "tools".'


def _argument_faults(place: Place, definition: Json) -> Iterator[str]:
    schema, given = _object(definition.get("inputSchema")), place.get("arguments", {})
    declared, tool = _object(schema.get("properties")), quoted(definition.get("name"))
    required = schema["required"] if isinstance(schema.get("required"), list) else []
    # A rerun starts from the arguments of the call that the view shows.
    if not place.get("rerun") and (missing := [name for name in required if str(name) not in given]):
        yield f'{place}: {tool} requires {listed(missing)}. Give each in "arguments".'
    is_open = schema.get("additionalProperties", False) is not False or any(
        key in schema for key in _KEYWORDS_ALLOWING_MORE
    )
    for name, value in given.items():
        if name in declared:
            if fault := _value_fault(value, _object(declared[name])):
                yield f"{place}: The argument {quoted(name)} of {tool} {fault}"
        elif "properties" in schema and not is_open and name not in required:
            yield f"{place}: {tool} has no argument {quoted(name)}. {alternatives(name, declared, 'arguments')}"


def _value_fault(value: Any, schema: Json) -> str | None:
    if value is None or (isinstance(value, dict) and value.keys() == {"field"}):
        return None
    kind, choices = schema.get("type"), schema.get("enum")
    is_template = isinstance(value, str) and PLACEHOLDER.search(value)
    if isinstance(kind, str) and type(value) not in _TYPES.get(kind, (type(value),)):
        advice = ' A {{field}} gives text: write {"field": name} for the value itself.' if is_template else ""
        return f"is of the type {kind}, and gets {json.dumps(value, ensure_ascii=False)[:60]}.{advice}"
    if isinstance(choices, list) and not is_template and value not in choices:
        return f"cannot be {quoted(value)}. {alternatives(str(value), map(str, choices), 'choices')}"
    return None


def _object(value: object) -> Json:
    return value if isinstance(value, Mapping) else {}
