"""Checks that the states and queries which a spec names exist, and that whatever runs again may do so unasked."""

from collections.abc import Iterator

from genui.checks.places import Place, queries_of, root_of
from genui.checks.references import references_of
from genui.checks.subject import Json, Subject
from genui.checks.wording import alternatives, quoted
from genui.components.properties import OWN_CALL
from genui.definitions import is_app, is_read_only
from genui.input_schemas import declared_arguments
from genui.spec.validation import pointer_to


def uses_state(spec: Json) -> bool:
    return bool(spec.get("state") or spec.get("more")) or any(
        place.get("refresh") or any(_states_named(place)) for place in root_of(spec).walk()
    )


def state_faults(subject: Subject) -> Iterator[str]:
    spec, tool = subject.spec, quoted(subject.definition.get("name"))
    arguments = declared_arguments(subject.definition.get("inputSchema"))
    known = [*spec.get("state", {}), *arguments]
    obstacle = why_not_rerun(subject.definition)
    for name in spec.get("state", {}).keys() & arguments.keys():
        yield (
            f"{pointer_to(['state', name])}: {quoted(name)} is an argument of {tool}, so it is state already, with the "
            'value that the call had. Remove it from "state", or choose another name.'
        )
    if spec.get("more") and obstacle:
        yield f'/more: {obstacle} Put "more" on a query instead.'
    for place in root_of(spec).walk():
        for holder, name in _states_named(place):
            if name not in known:
                yield (
                    f'{place}, "{holder}": There is no state {quoted(name)}. {alternatives(name, known, "states")} '
                    'A new one needs a first value, or null, in the spec\'s "state".'
                )
            elif obstacle and name in arguments and name in states_changed_by(place):
                yield f'{place}: Changing {quoted(name)} would run the view\'s tool again. {obstacle} Use a "form".'
        yield from _refresh_faults(place, spec, obstacle)


def states_changed_by(place: Place) -> list[str]:
    return [place.get("state")] if place.type == "control" else list(place.get("set", {}))


def why_not_rerun(definition: Json) -> str | None:
    """Why a view cannot run its own tool again by itself, or None if it can."""
    if is_app(definition):
        return "An app has no call of its own."
    if not is_read_only(definition):
        return f"{quoted(definition.get('name'))} is not read-only, so a view never runs it again by itself."
    return None


def _states_named(place: Place) -> Iterator[tuple[str, str]]:
    """Each state that the place reads or changes, after the name of the property that names it."""
    yield from (("state" if place.type == "control" else "set", name) for name in states_changed_by(place))
    yield from ((holder, each.name) for holder, each in references_of(place) if each.kind == "state")


def _refresh_faults(place: Place, spec: Json, obstacle: str | None) -> Iterator[str]:
    for name in place.get("refresh", []):
        ids = [query.get("id") for query in queries_of(spec) if query.get("id")]
        if name == OWN_CALL and obstacle:
            yield f'{place}, "refresh": "{OWN_CALL}" is the view\'s own call. {obstacle} Name a query instead.'
        elif name != OWN_CALL and name not in ids:
            advice = alternatives(name, ids if obstacle else [*ids, OWN_CALL], "ids")
            yield f'{place}, "refresh": No query has the id {quoted(name)}. {advice} Give the query that "id".'
