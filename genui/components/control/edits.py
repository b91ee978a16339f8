from itertools import count
from typing import Annotated, Any, Literal

from pydantic import Field

from genui.components.properties import Label, Name, Scalar, is_reference
from genui.designer.names import label_of
from genui.designer.parameters import Parameter, parameters_of
from genui.edits.base import QueryName, WiringEdit, one_of
from genui.edits.calls import require_own_call
from genui.edits.errors import EditError, unknown_name_error
from genui.edits.places import Place
from genui.edits.values import argument_names, constant_for, fields_in, state_names
from genui.edits.view import View


class AddControl(WiringEdit):
    """Lets the reader choose an argument of the tool or of a query, or else a new state among options."""

    rank = 65
    op: Literal["add_control"]
    name: Annotated[Name, one_of("controllable")]
    label: Label | None = None
    options: Annotated[list[Scalar], Field(max_length=100)] | None = None
    query: QueryName | None = None

    def apply(self, view: View) -> None:
        own = view.context.definition
        queries, parameter = self._queries(view), parameters_of(own).get(self.name)
        if queries:
            parameter = _parameter_of(view, queries[0], self.name)
        options = [constant_for(parameter, each) if parameter else each for each in self.options or ()]
        state = self.name
        if queries and parameter:
            state = self._bind(view, queries, parameter)
        elif self.name in argument_names(own):
            require_own_call(view)
        elif self.name not in view.state:
            if not options:
                known = [*state_names(view), *(name for each in view.places("query") for name in _names(view, each))]
                raise unknown_name_error("argument or state", self.name, dict.fromkeys(known))
            view.state[self.name] = None
        control = {"type": "control", "state": state, "label": self.label or label_of(self.name)}
        _place(view, control | ({"options": options} if options else {}), queries)

    def _queries(self, view: View) -> list[Place]:
        """The queries whose argument the control feeds. Unless one is named, they must have the same value for it."""
        if self.query:
            query = view.find(self.query, "query")
            if not _parameter_of(view, query, self.name):
                raise unknown_name_error(f"argument of {query.node['tool']} named", self.name, _names(view, query))
            return [query]
        if self.name in state_names(view):
            return []
        queries = [each for each in view.places("query") if _parameter_of(view, each, self.name)]
        values = [each.node.get("arguments", {}).get(self.name) for each in queries]
        if any(value != values[0] for value in values):
            raise EditError(f'Several queries take "{self.name}", with different values. Say which query is meant.')
        return queries

    def _bind(self, view: View, queries: list[Place], parameter: Parameter) -> str:
        """Gives the queries their argument from a state that starts with the value they had, and returns its name."""
        before: Any = queries[0].node.get("arguments", {}).get(self.name, parameter.default)
        if fields_in(before):
            raise EditError(f'The query takes "{self.name}" from a field, so a control cannot set it.')
        if is_reference(before):
            return str(before["$state"])
        names = (f"{self.name}_{number}" if number > 1 else self.name for number in count(1))
        state = next(name for name in names if name not in state_names(view))
        view.state[state] = before
        for query in queries:
            query.node.setdefault("arguments", {})[self.name] = {"$state": state}
        return state


def _names(view: View, query: Place) -> list[str]:
    parameters = parameters_of(view.context.tools.get(query.node["tool"], {}))
    return [name for name, each in parameters.items() if not each.is_nested]


def _parameter_of(view: View, query: Place, name: str) -> Parameter | None:
    return parameters_of(view.context.tools[query.node["tool"]])[name] if name in _names(view, query) else None


def _place(view: View, control: dict[str, Any], queries: list[Place]) -> None:
    """Puts the control in place of the state's earlier one, or else above what it changes."""
    for place in view.places("control"):
        if place.node["state"] == control["state"]:
            place.node.update(control)
            return
    if queries:
        outermost = queries[0].ancestry[0]
        outermost.siblings.insert(outermost.index, control)
    else:
        kinds = (node["type"] for node in view.top)
        start = next((at for at, kind in enumerate(kinds) if kind not in ("heading", "text", "control")), len(view.top))
        view.top.insert(start, control)
