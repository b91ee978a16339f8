"""Turns the values that an edit gives (a constant, "{{field}}" or "{{$state.name}}") into those of a spec."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any

from pydantic import Field

from genui.components.properties import Model, Name, Scalar, is_reference
from genui.designer.parameters import Parameter, parameters_of
from genui.edits.base import one_of
from genui.edits.context import Context, Json
from genui.edits.errors import EditError, unknown_name_error
from genui.edits.sources import Source
from genui.edits.view import View
from genui.input_schemas import may_have_argument
from genui.lookup import PLACEHOLDER

STATE_PREFIX = "$state."

Value = Annotated[Scalar, one_of("argument")]
ParameterName = Annotated[Name, one_of("parameter")]


class Argument(Model):
    name: ParameterName
    value: Value


Arguments = Annotated[list[Argument], Field(max_length=30)]


def by_name(arguments: Sequence[Argument] | None) -> Json:
    return {each.name: each.value for each in arguments or ()}


def state_names(view: View) -> list[str]:
    """The state that the spec declares, and the arguments of the view's own tool."""
    return list(dict.fromkeys([*view.state, *argument_names(view.whole.context.definition)]))


def state_placeholder(name: str) -> str:
    return "{{" + STATE_PREFIX + name + "}}"


def state_in(value: object) -> str | None:
    """The state's name, if the value is exactly one placeholder for a state."""
    found = PLACEHOLDER.fullmatch(value) if isinstance(value, str) else None
    return found[1].strip().removeprefix(STATE_PREFIX) if found and STATE_PREFIX in found[1] else None


def argument_names(definition: Mapping[str, Any]) -> list[str]:
    return list(dict.fromkeys(each.path[0] for each in parameters_of(definition).values()))


def require_state(view: View, name: str) -> str:
    if name not in state_names(view):
        raise unknown_name_error("state", name, state_names(view))
    return name


def definition_of(view: View, tool: str) -> Json:
    if tool not in view.context.tools:
        raise unknown_name_error("tool", tool, view.context.tools)
    return view.context.tools[tool]


def fields_in(value: object) -> list[str]:
    """The fields that a value takes, at any depth."""
    if isinstance(value, str):
        names = (name.strip() for name in PLACEHOLDER.findall(value))
        return [name for name in names if not name.startswith(STATE_PREFIX)]
    if isinstance(value, dict) and is_reference(value):
        return [value["field"]] if "field" in value else []
    members = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [field for member in members for field in fields_in(member)]


class Binder:
    """Checks values against the row or the answer that they will take their fields from."""

    def __init__(self, view: View, context: Context, source: Source | None) -> None:
        self._view, self._context, self._source = view, context, source

    def field(self, name: str) -> str:
        """The field, which may lie at any depth. A near miss is refused, since it could send the wrong value."""
        if self._values_of(name):
            return name
        if self._source is None and self._context.sources is not None:
            raise EditError(f'There is no row here to take "{name}" from.')
        if (spelt := self._context.field(name, self._source)) != name:
            raise EditError(f'There is no field "{name}". Did you mean "{spelt}"?')
        return name

    def value(self, given: Any) -> Any:
        """A text that is exactly one placeholder becomes a reference, so that the value keeps its type."""
        for field in fields_in(given):
            self.field(field)
        names = [name.strip() for name in PLACEHOLDER.findall(given)] if isinstance(given, str) else []
        states = [
            require_state(self._view, name[len(STATE_PREFIX) :]) for name in names if name.startswith(STATE_PREFIX)
        ]
        if not (names and PLACEHOLDER.fullmatch(given)):
            return given
        return {"$state": states[0]} if states else {"field": names[0]}

    def arguments(self, tool: str, given: Mapping[str, Any]) -> Json:
        """The arguments of a spec, each in the type and at the depth that the tool's schema asks for."""
        definition = definition_of(self._view, tool)
        parameters = parameters_of(definition)
        arguments: Json = {}
        for name, value in given.items():
            if name not in parameters and not may_have_argument(definition.get("inputSchema"), name):
                raise unknown_name_error(f"argument of {tool} named", name, parameters)
            parameter = parameters.get(name)
            *outer, key = parameter.path if parameter else [name]
            holder = arguments.setdefault(outer[0], {}) if outer else arguments
            if not isinstance(holder, dict):
                raise EditError(f'Give either "{outer[0]}" or its members, such as "{name}", but not both.')
            holder[key] = self.fitted(value, parameter) if parameter else self.value(value)
        return arguments

    def fitted(self, given: Any, parameter: Parameter) -> Any:
        """The value in the type that the argument takes: a number as text, or a single value as a list."""
        value = self.value(given)
        if isinstance(value, list) or (isinstance(value, dict) and not is_reference(value)):
            return value
        if not isinstance(value, dict):
            value = value if fields_in(value) else constant_for(parameter, value)
        elif "$state" in value or any(isinstance(each, list) for each in self._values_of(value["field"])):
            return value
        elif parameter.types == {"string"} and any(map(_is_number, self._values_of(value["field"]))):
            value = "{{" + value["field"] + "}}"
        return [value] if parameter.is_list else value

    def _values_of(self, field: str) -> list[Any]:
        return self._source.values_of(field) if self._source else []


def constant_for(parameter: Parameter, value: Any) -> Any:
    """The constant in the argument's own type. Raises EditError if it is not among the argument's choices."""
    if isinstance(value, str) and PLACEHOLDER.search(value):
        return value
    if parameter.choices:
        alike = [choice for choice in parameter.choices if str(choice).lower() == str(value).lower()]
        if not alike:
            choices = ", ".join(map(str, parameter.choices))
            raise EditError(f'"{parameter.name}" cannot be "{value}". Choose from: {choices}.')
        return value if value in alike else alike[0]
    if parameter.types == {"string"} and _is_number(value):
        return str(value)
    if isinstance(value, str) and not parameter.takes("string") and parameter.takes("integer", "number"):
        with suppress(ValueError):
            return int(value)
    return value


def missing_arguments(definition: Mapping[str, Any], arguments: Json) -> list[Parameter]:
    """The required arguments that a spec's "arguments" do not give."""

    def is_given(parameter: Parameter) -> bool:
        outer = arguments.get(parameter.path[0])
        is_spelt_out = parameter.is_nested and isinstance(outer, dict) and not is_reference(outer)
        return parameter.path[-1] in (outer or ()) if is_spelt_out else outer is not None

    return [each for each in parameters_of(definition).values() if each.is_required and not is_given(each)]


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)
