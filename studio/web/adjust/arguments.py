"""The settings for the arguments that a query, a form or a button gives to its tool."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from genui.components.properties import is_reference
from genui.designer.parameters import Parameter, parameters_of
from genui.edits import EditError
from studio.upstream.listing import Json
from studio.web.adjust.inputs import Choice, Edits, Group, Setting
from studio.web.adjust.parts import Part
from studio.web.adjust.values import Origins, untyped
from studio.web.adjust.wording import LABELS

ASKED = Choice("asked", "The user types it")
REQUIRED = Choice("", "Choose (required)")
_MAX_TIP = 300


def argument_groups(part: Part, origins: Origins) -> Iterator[Group]:
    """The arguments that are required or given, in a fold the others, and what a form's inputs start with."""
    context, is_rerun = origins.view.context, bool(part.node.get("rerun"))
    definition = context.definition if is_rerun else context.tools.get(part.node.get("tool", ""))
    if definition is None:
        return
    given, asked = part.node.get("arguments", {}), _asked_by(part)
    parameters = list(_parameters(definition, given, asked))
    main: list[Setting] = []
    others: list[Setting] = []
    for each in parameters:
        is_needed = each.is_required and not is_rerun
        is_main = is_needed or each.name in asked or _value_at(given, each.path) is not None
        unset = REQUIRED if is_needed else Choice("", "As in the call" if is_rerun else "Not sent")
        (main if is_main else others).append(_argument(part, each, origins, unset))
    if main:
        yield Group(LABELS["arguments"], main)
    if others:
        yield Group("Other arguments" if main else LABELS["arguments"], others, is_folded=bool(main))
    if asked:
        firsts = [named_value(part, "values", each, origins, "Nothing") for each in parameters if each.name in asked]
        yield Group(LABELS["values"], firsts, is_folded="values" not in part.node)


def named_value(part: Part, key: str, parameter: Parameter, origins: Origins, blank: str) -> Setting:
    """One member of a property that holds values by name, such as `set`."""
    name, values = parameter.name, part.node.get(key, {})
    inputs = origins.inputs(f"{key}:{name}", f"{LABELS[key]}: {name}", values.get(name), parameter, [Choice("", blank)])

    def edits(origin: str, text: str) -> Edits:
        return part.change(**{key: _with_value(values, [name], origins.value(origin, text, parameter))})

    return Setting(inputs, edits, caption=name)


def tip_for(parameter: Parameter) -> str:
    return parameter.description[:_MAX_TIP]


def _asked_by(part: Part) -> list[str]:
    return list(part.node["fields"]) if part.type == "form" else []


def _parameters(definition: Mapping[str, Any], given: Json, asked: Sequence[str]) -> Iterator[Parameter]:
    """An object's members stand in its place, unless it gets a single value. A form can only ask for all of it."""
    declared = parameters_of(definition).values()
    for name in dict.fromkeys([*(each.path[0] for each in declared), *given, *asked]):
        own = [each for each in declared if each.path[0] == name]
        is_object = bool(own) and own[0].is_nested
        is_whole = name in asked or is_reference(given.get(name)) or not isinstance(given.get(name, {}), dict)
        if not own or (is_object and (is_whole or (asked and name not in given))):
            yield untyped(name)
        if not (is_object and is_whole):
            yield from own


def _value_at(values: Any, path: Sequence[str]) -> Any:
    for step in path:
        values = values.get(step) if isinstance(values, dict) else None
    return values


def _with_value(values: Json, path: Sequence[str], value: Any) -> Json | None:
    """A copy with the value at the path. None takes a value away, and with it each object that is left empty."""
    name, *rest = path
    inner = _with_value(values.get(name) or {}, rest, value) if rest else value
    return {key: each for key, each in (values | {name: inner}).items() if key != name or each is not None} or None


def _argument(part: Part, parameter: Parameter, origins: Origins, unset: Choice) -> Setting:
    node, name, asked = part.node, parameter.name, _asked_by(part)

    def edits(origin: str, text: str) -> Edits:
        arguments = _with_value(node.get("arguments", {}), parameter.path, origins.value(origin, text, parameter))
        if origin == ASKED.value:
            return part.change(arguments=arguments, fields=list(dict.fromkeys([*asked, name])))
        if name not in asked:
            return part.change(arguments=arguments)
        if asked == [name]:
            raise EditError("A form must ask for something. Let the user type another argument first.")
        values = _with_value(node.get("values", {}), [name], None)
        return part.change(values=values, fields=[each for each in asked if each != name], arguments=arguments)

    others = [unset, *([ASKED] if asked and not parameter.is_nested else [])]
    value = _value_at(node.get("arguments"), parameter.path)
    inputs = origins.inputs(f"argument:{name}", name, value, parameter, others)
    if name in asked:
        inputs[0].value = ASKED.value
    return Setting(inputs, edits, caption=name, tip=tip_for(parameter))
