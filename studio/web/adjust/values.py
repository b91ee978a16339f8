"""The inputs that say where a value comes from: a constant, a field of the row, or state."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from genui.designer.parameters import Parameter
from genui.edits import EditError, Place, View
from genui.edits.sources import Source
from genui.edits.values import Binder, state_in, state_names, state_placeholder
from genui.lookup import PLACEHOLDER
from studio.web.adjust.inputs import Choice, Input, select
from studio.web.adjust.names import field_name, fields_of

FIXED = "fixed"
_YES_NO = (Choice("true", "Yes"), Choice("false", "No"))


def untyped(name: str = "") -> Parameter:
    """Stands for an argument or a state about which no schema says anything."""
    return Parameter((name,), frozenset(), is_list=False, is_required=False, choices=(), description="", default=None)


@dataclass(frozen=True)
class Origins:
    """What a value can be taken from at one place in the view. An origin is "fixed", "field:name" or "state:name"."""

    view: View
    source: Source | None
    is_row: bool = False

    @classmethod
    def at(cls, view: View, place: Place) -> "Origins":
        """For a component, which can take fields from a record, but not from a list of rows."""
        given = place.scope.context.source_at(place.base)
        return cls(view, None if given and given.is_rows else given, place.scope.is_row)

    @classmethod
    def of_rows(cls, view: View, source: Source | None) -> "Origins":
        """For a button on rows, or on a record."""
        return cls(view, source, is_row=source is None or source.is_rows)

    @property
    def states(self) -> list[str]:
        return state_names(self.view)

    @property
    def binder(self) -> Binder:
        return Binder(self.view, self.view.context, self.source)

    def choices(self) -> list[Choice]:
        whose = "Row's" if self.is_row else "Result's"
        return [
            Choice(FIXED, "A fixed value"),
            *(Choice(f"field:{name}", f"{whose} {field_name(name)}", "Fields") for name in fields_of(self.source)),
            *(Choice(f"state:{name}", f"Current {name}", "State") for name in self.states),
        ]

    def inputs(self, name: str, label: str, value: Any, parameter: Parameter, others: Sequence[Choice]) -> list[Input]:
        """A list of the origins, after the `others`, and an input for a constant."""
        origin = origin_of(value)
        text = as_text(value) if origin == FIXED else ""
        return [
            select(name, label, origin, [*others, *self.choices()], has_visible_label=False),
            constant_input(f"fixed:{name}", f"Value of {label}", text, parameter, has_visible_label=False),
        ]

    def value(self, origin: str, text: str, parameter: Parameter) -> Any:
        """What a spec holds for the inputs' values, or None if no origin is chosen. Raises EditError."""
        given = as_given(origin, text, parameter)
        return None if given is None else self.binder.fitted(given, parameter)


def as_given(origin: str, text: str, parameter: Parameter) -> Any:
    """The value as an edit takes it: a constant, "{{field}}" or "{{$state.name}}". Raises EditError."""
    kind, _, name = origin.partition(":")
    if kind in ("field", "state"):
        return state_placeholder(name) if kind == "state" else "{{" + name + "}}"
    if kind == FIXED and not text.strip():
        raise EditError("Give the value.")
    return constant_of(text, parameter) if kind == FIXED else None


def origin_of(value: Any) -> str:
    """The choice that stands for a spec's value. It is empty for no value."""
    if isinstance(value, list) and len(value) == 1 and origin_of(value[0]).startswith("field:"):
        return origin_of(value[0])
    if isinstance(value, str) and (found := PLACEHOLDER.fullmatch(value)):
        return f"state:{state}" if (state := state_in(value)) else f"field:{found[1].strip()}"
    for key, kind in (("field", "field"), ("$state", "state")):
        if isinstance(value, dict) and value.keys() == {key} and isinstance(value[key], str):
            return f"{kind}:{value[key]}"
    return "" if value is None else FIXED


def as_text(value: Any) -> str:
    is_list = isinstance(value, list) and value
    if is_list and not any(isinstance(each, dict | list) or "," in str(each) for each in value):
        return ", ".join(map(as_text, value))
    return "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def constant_input(name: str, label: str, text: str, parameter: Parameter, **more: Any) -> Input:
    choices = [Choice(as_text(each), as_text(each)) for each in parameter.choices]
    if parameter.is_list:
        return Input(name, label, text, choices=choices, placeholder="Values, with commas", **more)
    if choices or parameter.types == {"boolean"}:
        return select(name, label, text, choices or _YES_NO, blank="Choose", **more)
    return Input(name, label, text, **more)


def constant_of(text: str, parameter: Parameter) -> Any:
    """The value that the text stands for, in the argument's type. With no type, what looks like a number is one."""
    if not parameter.is_list:
        return _item_of(text, parameter)
    if isinstance(parsed := _parsed(text), list):
        return parsed
    return [_item_of(each.strip(), parameter) for each in text.split(",") if each.strip()]


def _item_of(text: str, parameter: Parameter) -> Any:
    if matches := [each for each in parameter.choices if as_text(each) == text]:
        return matches[0]
    if "string" in parameter.types:
        return text
    parsed = _parsed(text)
    if parameter.types == {"integer"} and type(parsed) is not int:
        raise EditError("Type a whole number.")
    if parameter.types == {"number"} and type(parsed) not in (int, float):
        raise EditError("Type a number.")
    return text.strip() if parsed is None else parsed


def _parsed(text: str) -> Any:
    try:
        value = json.loads(text, parse_constant=str)
    except (ValueError, RecursionError):
        return None
    return None if isinstance(value, float) and not math.isfinite(value) else value
