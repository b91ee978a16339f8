"""The few questions that are asked before a part is added."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from django.http import QueryDict

from genui.edits import Context, View
from genui.edits.sources import Source
from genui.edits.values import missing_arguments
from studio.upstream.listing import Json
from studio.web.adjust.arguments import ASKED, REQUIRED, tip_for
from studio.web.adjust.inputs import Choice, Edits, Input, Setting, select
from studio.web.adjust.names import source_choices
from studio.web.adjust.parts import Part
from studio.web.adjust.values import FIXED, Origins, as_given
from studio.web.adjust.wording import LABELS


class Questions:
    """Asks for what an addition needs, and gives each answer as it was last posted.

    A question may depend on earlier answers. Its name has the kind of part, so no answer carries over to another kind.
    """

    def __init__(self, view: View, parts: Sequence[Part], holder: Part | None, posted: QueryDict) -> None:
        self.view, self.parts, self.holder = view, parts, holder
        self._posted = posted
        self.settings: list[Setting] = []
        self.missing: list[str] = []
        """The labels of the questions that need an answer and have none."""
        self.kind = ""

    @property
    def context(self) -> Context:
        """The data that the new part will be bound to."""
        if self.holder is None:
            return self.view.context
        if "tool" in self.holder.node:
            return self.view.context.of_tool(self.holder.node["tool"])
        return self.holder.place.scope.context.of_row(self.holder.place.source)

    @property
    def inside(self) -> Json:
        return {"inside": self.holder.name} if self.holder else {}

    @property
    def position(self) -> Json:
        return {"to": "inside", "other": self.holder.name} if self.holder else {"to": "bottom"}

    @property
    def origins(self) -> Origins:
        source = self.context.source_at("")
        is_row = self.holder is not None and "tool" not in self.holder.node
        return Origins(self.view, None if source and source.is_rows else source, is_row)

    def choose(self, key: str, label: str, choices: Sequence[Choice], blank: str = "") -> str:
        """With no `blank`, the first choice is chosen at first."""
        name = f"new:{self.kind}:{key}"
        posted = self._posted.get(name)
        control = select(
            name, label, posted if any(each.value == posted for each in choices) else "", choices, blank=blank
        )
        self.settings.append(Setting([control], is_wide=True))
        self.missing += [] if control.value else [label]
        return str(control.value)

    def type(
        self, key: str, label: str, placeholder: str = "", *, usual: str | None = None, is_long: bool = False
    ) -> str:
        """An answer is needed, unless there is a `usual` one."""
        control = Input(f"new:{self.kind}:{key}", label, "", "lines" if is_long else "text", (), usual or placeholder)
        self.settings.append(Setting([control]).keep(self._posted))
        answer = str(control.value).strip()
        self.missing += [label] if not answer and usual is None else []
        return answer or usual or ""

    def source(self, sources: Sequence[Source]) -> Source:
        """The rows that the view lists come first."""
        ranked = sorted(sources, key=lambda each: not each.is_rows)
        chosen = self.choose("from", LABELS["from"], source_choices(ranked))[1:] if ranked[1:] else ranked[0].pointer
        return next(each for each in ranked if each.pointer == chosen)

    def arguments(self, tool: str, origins: Origins, *, can_ask: bool = False) -> Callable[[], Json]:
        """Asks where each required argument comes from. The function gives the values, and may raise EditError."""
        answers = []
        for each in missing_arguments(self.view.context.tools.get(tool, {}), {}):
            others = [ASKED if can_ask else REQUIRED]
            inputs = origins.inputs(f"new:{self.kind}:{tool}:{each.name}", each.name, None, each, others)
            self.settings.append(Setting(inputs, caption=each.name, tip=tip_for(each)).keep(self._posted))
            origin, text = (str(control.value) for control in inputs)
            self.missing += [each.name] if not origin or (origin == FIXED and not text.strip()) else []
            answers += [] if origin == ASKED.value else [(each, origin, text)]
        # An edit takes one value for a list, and makes the list itself.
        return lambda: {
            each.name: as_given(origin, text, replace(each, is_list=False)) for each, origin, text in answers
        }


Plan = Callable[[], Edits]


@dataclass(frozen=True)
class Addition:
    key: str
    noun: str
    group: str
    type: str
    """The component that it adds."""
    ask: Callable[[Questions], Plan]
    """Asks its questions, and returns a function that makes the edits once all are answered."""

    @property
    def button(self) -> str:
        return f"Add {self.noun[0].lower()}{self.noun[1:]}"
