"""Checks that the tools which a spec names exist, and that they get valid arguments."""

from collections.abc import Iterator

from genui.checks.places import Place, root_of
from genui.checks.static.arguments import ArgumentCheck
from genui.checks.subject import Subject
from genui.checks.wording import alternatives, quoted
from genui.definitions import is_app
from genui.spec.code import code_of


def tool_faults(subject: Subject) -> Iterator[str]:
    for place in root_of(subject.spec).walk():
        for name in filter(None, (place.get("tool"), *place.get("tools", []))):
            if name not in subject.tools:
                yield f"{place}: There is no tool {quoted(name)}. {alternatives(name, subject.tools, 'tools')}"
        if place.declaration.code_properties:
            yield from _unlisted_calls(place)
        elif place.get("rerun") and is_app(subject.definition):
            yield f'{place}: An app has no call of its own to rerun. Use "refresh" with the id of a query.'
    yield from ArgumentCheck(subject).faults()


def _unlisted_calls(place: Place) -> Iterator[str]:
    for script in code_of(place.node).scripts:
        for name in script.tools_called(is_widget=place.type == "widget"):
            if name not in place.get("tools", []):
                yield f'{place}: {script.where} calls {quoted(name)}, which must be listed in the component\'s "tools".'
