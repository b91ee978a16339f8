"""The list of a view's parts, and what can be added to it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from django.http import QueryDict

from genui.definitions import is_app
from genui.edits import EditError, View
from studio.web.adjust.additions.calls import ask_button, ask_form, ask_query
from studio.web.adjust.additions.content import ask_pack, ask_words, data_additions
from studio.web.adjust.additions.controls import ask_control
from studio.web.adjust.additions.questions import Addition, Plan, Questions
from studio.web.adjust.inputs import Choice, Edits, Group, Setting, select
from studio.web.adjust.names import tool_choices
from studio.web.adjust.parts import Part

_MAX_DEPTH = 3


@dataclass
class PartList(Group):
    parts: Sequence[tuple[Part, int]] = ()
    """Each with how deep it lies."""
    chosen: Addition | None = None
    edits: Plan = field(default=list)
    error: str = ""

    template = "studio/tool/adjust/parts.html"


def part_list(view: View, parts: Sequence[Part], holder: Part | None, posted: QueryDict) -> PartList | None:
    """The parts inside the holder, or those of the whole view, and what can be added to them."""
    inner = [(part, min(_depth(part, holder), _MAX_DEPTH)) for part in parts if part.is_inside(holder)]
    questions = Questions(view, parts, holder, posted)
    additions = {each.key: each for each in _additions(questions)}
    if not (inner or additions):
        return None
    chosen = additions.get(posted.get("new", ""))
    questions.kind = chosen.key if chosen else ""
    choices = [Choice(each.key, each.noun, each.group) for each in additions.values()]
    control = select("new", "Add a part", questions.kind, choices, blank="Add a part…", has_visible_label=False)
    plan = chosen.ask(questions) if chosen else list

    def edits() -> Edits:
        if questions.missing:
            raise EditError(f"The new {chosen and chosen.noun.lower()} still needs: {', '.join(questions.missing)}.")
        return plan()

    settings = [Setting([control]), *questions.settings] if additions else []
    return PartList("Parts inside it" if holder else "Parts", settings, parts=inner, chosen=chosen, edits=edits)


def _depth(part: Part, holder: Part | None) -> int:
    return 0 if part.holder is holder or part.holder is None else 1 + _depth(part.holder, holder)


def _additions(questions: Questions) -> Iterator[Addition]:
    holder, view = questions.holder, questions.view
    can_hold = holder is None or (holder.place.inner_property and holder.type != "form")
    if can_hold:
        is_row = holder is not None and holder.type != "query"
        where = " in the opened row" if is_row and holder and holder.type != "cards" else ""
        yield from (replace(each, group=each.group + where) for each in data_additions(questions))
        if tool_choices(view.context, only_reading=True):
            yield Addition("query", "Query", f"Calls and inputs{where}", "query", ask_query)
        if view.context.tools:
            yield Addition("form", "Form", f"Calls and inputs{where}", "form", ask_form)
        if holder is None:
            yield Addition("control", "Control", "Calls and inputs", "control", ask_control)
        for kind, noun in (("heading", "Heading"), ("text", "Paragraph"), ("callout", "Callout")):
            yield Addition(kind, noun, f"Words{where}", kind, partial(ask_words, kind))
    if can_hold or (holder and holder.has("actions")):
        nouns = {"tool": "calls a tool", "url": "opens a link", "message": "sends a message", "set": "picks a value"}
        for effect, does in nouns.items():
            yield Addition(f"button {effect}", f"Button that {does}", "Buttons", "button", partial(ask_button, effect))
    if can_hold and not is_app(questions.context.definition):
        yield from (
            Addition(name, name, "From packs", name, partial(ask_pack, name)) for name in sorted(view.context.packs)
        )
