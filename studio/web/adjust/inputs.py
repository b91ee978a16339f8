"""What the panel's screens consist of: inputs, the settings that turn their values into edits, and groups of those."""

import hashlib
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Self

from django.http import QueryDict

from genui.edits import Edit
from studio.upstream.listing import Json

Edits = Sequence[Edit | Json]
Value = str | list[str]

TICKED = "on"


@dataclass(frozen=True)
class Choice:
    value: str
    label: str
    group: str = ""


@dataclass
class Input:
    name: str
    label: str
    value: Value = ""
    """A list for "ticks", and text for every other kind."""
    kind: Literal["text", "lines", "select", "check", "ticks"] = "text"
    choices: Sequence[Choice] = ()
    """For "text", these are only suggestions."""
    placeholder: str = ""
    has_visible_label: bool = True

    @property
    def id(self) -> str:
        """A name may hold a field's name, and so any character."""
        return f"adjust-{_digest(self.name)}"

    def read(self, posted: QueryDict) -> Value:
        """A checkbox follows an empty hidden input of its name, so that it is posted even when it is not ticked."""
        if self.name not in posted:
            return self.value
        if self.kind == "ticks":
            return list(dict.fromkeys(filter(None, posted.getlist(self.name))))
        return str(posted[self.name]).replace("\r\n", "\n")


def select(
    name: str, label: str, value: str | None, choices: Iterable[Choice], *, blank: str = "", **more: Any
) -> Input:
    """The present value is always among the choices, so that showing a control never changes it."""
    listed = [*([Choice("", blank)] if blank else []), *choices]
    if value and all(choice.value != value for choice in listed):
        listed.append(Choice(value, value))
    return Input(name, label, value or (listed[0].value if listed else ""), "select", listed, **more)


def check(name: str, label: str, *, is_ticked: bool) -> Input:
    return Input(name, label, TICKED if is_ticked else "", "check")


def choices_of(labels: Mapping[str, str]) -> list[Choice]:
    return [Choice(value, label) for value, label in labels.items()]


@dataclass
class Setting:
    """Inputs that together decide one thing about the view."""

    inputs: Sequence[Input]
    edits: Callable[..., Edits] = lambda *_: ()
    """Takes the value of each input, in order, and may raise EditError. A question that a button acts on has none."""
    caption: str = ""
    """Stands beside inputs that have no visible labels, as an argument's name does."""
    tip: str = ""
    """Explains the caption."""
    hint: str = ""
    is_wide: bool = False
    """Its list has long choices, and needs a line to itself."""
    error: str = ""
    stamps: list[str] = field(init=False)
    """Stand for the inputs' values as they were drawn. The form posts them back, which tells what the user touched."""

    def __post_init__(self) -> None:
        self.stamps = [_digest([each.name, each.value]) for each in self.inputs]

    @property
    def name(self) -> str:
        return self.inputs[0].name

    @property
    def is_narrow(self) -> bool:
        """Whether it can share a line with another setting."""
        control = self.inputs[0]
        is_small = control.kind in ("select", "check") and control.has_visible_label
        return len(self.inputs) == 1 and is_small and not self.is_wide

    def values_in(self, posted: QueryDict) -> list[Value]:
        return [each.read(posted) for each in self.inputs]

    def is_changed_in(self, posted: QueryDict) -> bool:
        """A new sample or another edit may have changed a value since it was drawn, which is not the user's doing."""
        untouched = {*self.stamps, *" ".join(posted.getlist("stamps")).split()}
        return any(_digest([each.name, each.read(posted)]) not in untouched for each in self.inputs)

    def refuse(self, posted: QueryDict, error: str) -> None:
        """Keeps what the user has set, and says why the view does not follow."""
        self.error = error
        self.keep(posted)

    def keep(self, posted: QueryDict) -> Self:
        for each in self.inputs:
            each.value = each.read(posted)
        return self


@dataclass
class Group:
    title: str
    settings: Sequence[Setting]
    is_folded: bool = False
    hint: str = ""

    template = "studio/tool/adjust/group.html"


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]
