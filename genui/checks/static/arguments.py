"""Checks the arguments that actions, queries, forms, controls and paging give to tools."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from genui.checks.places import Place, root_of
from genui.checks.references import as_reference, references_in
from genui.checks.static.state import states_changed_by
from genui.checks.subject import Json, Subject
from genui.checks.wording import alternatives, listed, quoted
from genui.input_schemas import declared_arguments, may_have_argument, required_arguments, resolved, types_of
from genui.lookup import PLACEHOLDER
from genui.spec.validation import pointer_to

NUMBERS = {"integer", "number"}
_TYPES: dict[str, tuple[type, ...]] = {
    "string": (str,),
    "integer": (int, float),
    "number": (int, float),
    "boolean": (bool,),
    "array": (list,),
    "object": (dict,),
}
_MAX_SHOWN = 60


@dataclass(frozen=True)
class Signature:
    """What a tool's definition says about its arguments."""

    definition: Json

    def __str__(self) -> str:
        return quoted(self.definition.get("name"))

    @property
    def _schema(self) -> Json:
        schema = self.definition.get("inputSchema")
        return schema if isinstance(schema, Mapping) else {}

    @property
    def declared(self) -> dict[str, Any]:
        return declared_arguments(self._schema)

    @property
    def required(self) -> list[str]:
        return required_arguments(self._schema)

    def schema_of(self, name: str) -> Json:
        return resolved(self.declared.get(name), self._schema)

    def name_faults(self, where: object, name: str) -> Iterator[str]:
        if not may_have_argument(self._schema, name):
            yield f"{where}: {self} has no argument {quoted(name)}. {alternatives(name, self.declared, 'arguments')}"

    def value_faults(self, where: object, name: str, value: Any) -> Iterator[str]:
        if fault := _value_fault(value, self.schema_of(name)):
            yield f"{where}: The argument {quoted(name)} of {self} {fault}"


class ArgumentCheck:
    """Checks each call in a spec against its tool's input schema."""

    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._own = Signature(subject.definition)
        self._places = list(root_of(subject.spec).walk())
        self._stored = [place.node for place in root_of(subject.stored).walk()] if subject.stored else []

    def faults(self) -> Iterator[str]:
        for place in self._places:
            if definition := self._subject.definition_called_by(place.node):
                yield from self._call_faults(place, Signature(definition))
        for name in self._own.declared:
            for where, value in self._values_of_state(name):
                yield from self._own.value_faults(where, name, value)
        if more := self._subject.spec.get("more"):
            yield from _paging_faults("/more", more, self._own)

    def _call_faults(self, place: Place, tool: Signature) -> Iterator[str]:
        given, asked = place.get("arguments", {}), place.get("fields", [])
        # A rerun starts from the arguments of the call that the view shows.
        if not place.get("rerun") and (missing := [name for name in tool.required if name not in (*given, *asked)]):
            holders = '"fields" or "arguments"' if asked else '"arguments"'
            yield f"{place}: {tool} requires {listed(missing)}. Give each in {holders}."
        for name in asked:
            yield from tool.name_faults(f'{place}, "fields"', name)
        for name in given:
            yield from tool.name_faults(place, name)
        for name, value in (given | place.get("values", {})).items():
            if (reference := as_reference(value)) and reference.kind == "state":
                yield from self._state_faults(place, tool, name, reference.name)
            elif not self._was_accepted(place, tool.declared.get(name)):
                yield from tool.value_faults(place, name, value)
        if more := place.get("more"):
            yield from _paging_faults(f'{place}, "more"', more, tool)

    def _was_accepted(self, place: Place, schema: object) -> bool:
        """Whether a stored action gives an argument whose type is behind a union or `$ref`. It stays in service."""
        is_plain = isinstance(schema, Mapping) and (isinstance(schema.get("type"), str) or "enum" in schema)
        return place.is_action and not is_plain and place.node in self._stored

    def _state_faults(self, place: Place, tool: Signature, argument: str, state: str) -> Iterator[str]:
        """Checks an argument that is a state against every value that the spec can give that state."""
        for where, value in self._values_of_state(state):
            yield from tool.value_faults(f"{where}, which {place.path} uses", argument, value)
        wanted, held = types_of(tool.schema_of(argument)), types_of(self._own.schema_of(state))
        if wanted and held and not (wanted & held or (wanted & NUMBERS and held & NUMBERS)):
            yield (
                f"{place}: The argument {quoted(argument)} of {tool} is of the type {_either(wanted)}, and the state "
                f"{quoted(state)} is an argument of {self._own} of the type {_either(held)}. "
                + (
                    f'Write "{{{{$state.{state}}}}}" to send it as text.'
                    if "string" in wanted
                    else "Use another value."
                )
            )
        is_null = self._subject.spec.get("state", {}).get(state, "") is None
        is_needed = argument in tool.required and argument in place.get("arguments", {})
        if is_needed and is_null and not any(state in states_changed_by(each) for each in self._places):
            yield (
                f"{place}: {tool} requires {quoted(argument)}, and nothing gives the state {quoted(state)} a value. "
                'Give it a first value in "state", a control, or an action with "set".'
            )

    def _values_of_state(self, name: str) -> Iterator[tuple[str, Any]]:
        """Each value that the spec gives a state, after the place that gives it."""
        if name not in self._own.declared and name in (first := self._subject.spec.get("state", {})):
            yield pointer_to(["state", name]), first[name]
        for place in self._places:
            if name in place.get("set", {}):
                yield f'{place}, "set"', place.get("set")[name]
            elif name in states_changed_by(place):
                for option in place.get("options", []):
                    yield f'{place}, "options"', option["value"] if isinstance(option, dict) else option


def _paging_faults(where: str, more: Json, tool: Signature) -> Iterator[str]:
    name = more["argument"]
    yield from tool.name_faults(where, name)
    if "step" in more and (types := types_of(tool.schema_of(name))) and not types & NUMBERS:
        yield (
            f'{where}: "step" counts pages, and the argument {quoted(name)} of {tool} is of the type {_either(types)}. '
            'For a cursor, give "from" in place of "step".'
        )


def _value_fault(value: Any, schema: Json) -> str | None:
    if value is None or as_reference(value):
        return None
    types, choices = types_of(schema), schema.get("enum")
    is_template = isinstance(value, str) and PLACEHOLDER.search(value)
    if types and not any(type(value) in _TYPES.get(kind, (type(value),)) for kind in types):
        shown = json.dumps(value, ensure_ascii=False)[:_MAX_SHOWN]
        return f"is of the type {_either(types)}, and gets {shown}.{_advice_on_text(value) if is_template else ''}"
    if isinstance(choices, list) and not any(references_in(value)) and value not in choices:
        return f"cannot be {quoted(value)}. {alternatives(str(value), map(str, choices), 'choices')}"
    return None


def _advice_on_text(template: str) -> str:
    if next(references_in(template)).kind == "state":
        return ' A {{$state.name}} gives text: write {"$state": name} for the value itself.'
    return ' A {{field}} gives text: write {"field": name} for the value itself.'


def _either(types: set[str]) -> str:
    return " or ".join(sorted(types))
