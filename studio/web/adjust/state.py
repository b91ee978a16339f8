"""The settings for a view's state: a control's choices, the first values, and what a button sets."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from genui.components.properties import is_reference
from genui.designer.parameters import Parameter, parameters_of
from genui.edits import View
from genui.edits.values import state_names
from genui.edits.view import WHOLE_VIEW
from studio.web.adjust.arguments import named_value
from studio.web.adjust.inputs import Choice, Edits, Group, Input, Setting, select
from studio.web.adjust.parts import Part
from studio.web.adjust.values import Origins, as_text, constant_input, constant_of, untyped
from studio.web.adjust.wording import LABELS


def state_parameters(view: View) -> dict[str, Parameter]:
    """Each state, as the argument that it is or feeds."""
    own = parameters_of(view.context.definition)
    states = {name: own.get(name, untyped(name)) for name in state_names(view)}
    for place in view.places():
        fed = parameters_of(view.context.tools.get(place.node.get("tool", ""), {}))
        for argument, value in place.node.get("arguments", {}).items():
            name = value.get("$state") if is_reference(value) else None
            if name in view.state and argument in fed:
                states[name] = replace(fed[argument], path=(name,))
    return states


def control_settings(view: View, part: Part) -> Iterator[Setting]:
    states, name = state_parameters(view), part.node["state"]
    yield Setting(
        [select("state", "Changes", name, [Choice(each, each) for each in states])],
        lambda state: part.change(state=state, options=None),
    )
    if name in view.state:
        yield _first_value(view, name, states[name], "First value")
    known = {_line_of(option): option for option in part.node.get("options", ())}

    def choose(text: str) -> Edits:
        lines = dict.fromkeys(filter(None, map(str.strip, text.splitlines())))
        return part.change(
            options=[known.get(line, option_of(line, states.get(name, untyped()))) for line in lines] or None
        )

    control = Input("options", LABELS["options"], "\n".join(known), "lines", placeholder="Automatic")
    yield Setting([control], choose, hint="One on each line. To give one a label, write value = label.")


def option_of(line: str, parameter: Parameter) -> Any:
    text, _, label = (each.strip() for each in line.partition(" = "))
    value = constant_of(text, replace(parameter, is_list=False))
    return {"value": value, "label": label} if label else value


def _line_of(option: Any) -> str:
    return f"{as_text(option['value'])} = {option['label']}" if isinstance(option, dict) else as_text(option)


def first_values_group(view: View) -> Group | None:
    states = state_parameters(view)
    settings = [_first_value(view, name, states[name], name) for name in view.state]
    return Group("First values of the state", settings, is_folded=True) if settings else None


def _first_value(view: View, name: str, parameter: Parameter, label: str) -> Setting:
    def edits(text: str) -> Edits:
        state = view.state | {name: constant_of(text, parameter) if text.strip() else None}
        return [{"op": "set_property", "target": WHOLE_VIEW, "property": "state", "value": state}]

    return Setting([constant_input(f"first:{name}", label, as_text(view.state[name]), parameter)], edits)


def set_group(view: View, part: Part, origins: Origins) -> Group | None:
    states = {name: untyped(name) for name in part.node.get("set", ())} | state_parameters(view)
    settings = [named_value(part, "set", each, origins, "Unchanged") for each in states.values()]
    hint = "Whatever uses a state follows it."
    return Group(LABELS["set"], settings, is_folded="set" not in part.node, hint=hint) if settings else None
