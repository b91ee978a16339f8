"""Adding a control."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count

from genui.designer.names import label_of
from genui.designer.parameters import parameters_of
from genui.edits import Context, View
from genui.edits.sources import Source
from genui.edits.values import argument_names, state_names, state_placeholder
from studio.web.adjust.additions.questions import Plan, Questions
from studio.web.adjust.inputs import Choice, Edits
from studio.web.adjust.names import steps_of
from studio.web.adjust.parts import Part
from studio.web.adjust.values import constant_of, untyped
from studio.web.adjust.wording import LABELS

_MAX_OPTIONS = 20


def ask_control(questions: Questions) -> Plan:
    """A control changes an argument of a call, filters rows, or holds a choice for conditions and texts to use."""
    view = questions.view
    plans: dict[str, Callable[[], Edits]] = {}
    choices = []

    def offer(key: str, label: str, group: str, plan: Callable[[], Edits]) -> None:
        plans[key] = plan
        choices.append(Choice(key, label, group))

    def argument_edit(name: str, query: Part | None) -> Edits:
        return [{"op": "add_control", "name": name, "query": query and query.name}]

    calls: list[tuple[Part | None, Context]] = [(None, view.context)] if view.context.can_run_again else []
    calls += [(part, view.context.of_tool(part.node["tool"])) for part in questions.parts if part.type == "query"]
    for query, context in calls:
        for name in (name for name, each in parameters_of(context.definition).items() if not each.is_nested):
            group = f"An argument of {context.definition.get('name')}"
            offer(f"{query and query.key}:{name}", name, group, partial(argument_edit, name, query))
    for part in (each for each in questions.parts if each.has("where") and each.place.source):
        for name, values in _categories(part.place.source):
            offer(f"{part.key}:where:{name}", name, f"The rows of: {part}", partial(_filter, view, part, name, values))
    choices.append(Choice("new", "A choice of my own", "Something else"))
    if (key := questions.choose("changes", "It changes", choices, blank="Choose")) != "new":
        return plans.get(key, list)
    name = questions.type("name", "Name")
    lines = questions.type("options", LABELS["options"], "One on each line", is_long=True).splitlines()
    options = [constant_of(line.strip(), untyped()) for line in lines if line.strip()]
    return lambda: [{"op": "add_control", "name": name, "options": options}]


def _categories(source: Source | None) -> Iterator[tuple[str, list[str]]]:
    """The fields whose few values recur, with those values."""
    if source is None or not source.is_rows:
        return
    for name in source.fields_of_kind("status", "text"):
        values = [each for each in source.values_of(name) if isinstance(each, str) and each]
        if 0 < len(set(values)) < min(len(values), _MAX_OPTIONS):
            yield name, sorted(set(values))


def _filter(view: View, part: Part, name: str, values: list[str]) -> Edits:
    """The state gets a name that no call has as an argument, or the control would change that argument instead."""
    queried = [view.context.tools.get(place.node["tool"], {}) for place in view.places("query")]
    taken = set(state_names(view)).union(*map(argument_names, queried))
    stem = steps_of(name)[-1]
    names = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
    state = next(each for each in names if each not in taken)
    return [
        {"op": "add_control", "name": state, "label": label_of(name), "options": values},
        {"op": "keep_rows", "target": part.name, "field": name, "test": "is", "value": state_placeholder(state)},
    ]
