from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from genui.edits import EditError
from genui.edits.context import Json
from genui.lookup import step_to
from genui.offers.feeds import Binding


@dataclass(frozen=True)
class Proposal:
    """An edit, and the mapping that will be its "arguments"."""

    edit: Json
    mapping: Sequence[Binding] = ()
    prefix: str = ""
    """The pointer from the data that the edit binds to, to the record that the mapping's fields are of."""

    def completed(self, chosen: Mapping[str, str]) -> Json:
        arguments = {each.argument: self._value(each, chosen) for each in self.mapping}
        if not arguments or self.edit["op"] == "add_tool_button":
            return self.edit | ({"arguments": arguments} if arguments else {})
        return self.edit | {"arguments": [{"name": name, "value": value} for name, value in arguments.items()]}

    def _value(self, binding: Binding, chosen: Mapping[str, str]) -> Any:
        if not binding.fields:
            return binding.value
        name = chosen.get(binding.argument) or binding.field
        if name is None:
            raise EditError(f"Choose which field {binding.argument} is taken from: {' or '.join(binding.fields)}.")
        return "{{" + (self.prefix + (name if name[0] == "/" else step_to(name)) if self.prefix else name) + "}}"


@dataclass(frozen=True)
class Offer:
    """A change that a person can accept after reading its mapping."""

    label: str
    tool: str
    """As a spec writes it."""
    target: str
    """The name of the component that it is for."""
    proposals: Sequence[Proposal] = field(repr=False)
    writes: bool = False
    is_confirmed: bool = False
    """Samples show that the mapping is right."""
    effects: Sequence[str] = ()
    """Sentences on what else comes with it."""

    @property
    def key(self) -> str:
        """Identifies the offer among those for one spec."""
        return f"{self.target}|{self.tool}|{self.label}"

    @property
    def mapping(self) -> list[Binding]:
        """Where the arguments of all of its calls come from."""
        return list(dict.fromkeys(binding for proposal in self.proposals for binding in proposal.mapping))

    def edits(self, chosen: Mapping[str, str] | None = None) -> list[Json]:
        """The edits to apply. Raises EditError.

        `chosen` has a field for each argument that `needs_choice`, and may overrule any other that takes a field.
        """
        return [proposal.completed(chosen or {}) for proposal in self.proposals]
