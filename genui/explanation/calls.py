"""Writes a sentence for each way in which a spec can call a tool, or send something elsewhere."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from genui.checks.places import Place, queries_of, root_of
from genui.checks.references import as_reference, references_in
from genui.checks.static.state import states_changed_by
from genui.checks.subject import Json
from genui.components.properties import OWN_CALL
from genui.definitions import is_app, is_read_only
from genui.explanation import phrases
from genui.explanation.phrases import joined, literal, name_of, value_in_words
from genui.explanation.sentences import Kind, Sentence
from genui.input_schemas import declared_arguments, required_arguments
from genui.spec import is_widget, spec_digest

Entry = tuple[Kind, Sentence]

_SENDING = {
    "message": "sends a message to the chat, as the person",
    "context": "tells the chat's model a text, with every field of the row",
    "url": "opens a link",
}
_HASH_LENGTH = 12
_FILLED_ADDRESS = re.compile(r"(?:https?://|mailto:)[^\s{]*\{\{[^{}]*\}\}(?:\{\{[^{}]*\}\}|[^\s)])*", re.IGNORECASE)


class Calls:
    def __init__(self, spec: Json, definition: Json, tools: Mapping[str, Json]) -> None:
        self._spec, self._definition, self._tools = spec, definition, tools
        self._own = str(definition["name"])
        self._own_arguments = declared_arguments(definition.get("inputSchema"))
        self._places = list(root_of(spec).walk())

    def sentences(self) -> Iterator[Entry]:
        if not is_app(self._definition):
            yield from self._own_call()
        for place in self._places:
            yield from self._addresses(place)
            if place.declaration.code_properties:
                yield from self._code(place)
            elif place.type == "query":
                yield from self._query(place)
            elif place.get("tool") or place.get("rerun"):
                yield self._call_on_click(place)
            else:
                yield from self._without_call(place)

    def _own_call(self) -> Iterator[Entry]:
        yield _entry("opens", f"The view shows the result of {self._own}, which the chat has called.")
        if not is_widget(self._spec):
            typed = ["The person types the arguments."] if self._own_arguments else []
            yield _entry(_kind_of(self._definition), f"“Run”, under “Inputs”, calls {self._own} again.", typed)
        if more := self._spec.get("more"):
            yield _paging(self._own, more)

    def _query(self, query: Place) -> Iterator[Entry]:
        tool = query.get("tool")
        click = self._awaited_state(query) or phrases.click_that_reveals(query)
        text = f"the view reads {tool}{' for each card in sight' if query.is_repeated else ''}."
        details = [*self._arguments(query), *self._conditions(query), *self._remarks_on(tool)]
        if tool in self._tools and not is_read_only(self._tools[tool]):
            details.append(f"{tool} is not read-only now, so the view does not call it.")
        yield _entry("clicks", f"When {click}, {text}", details) if click else _entry("opens", text, details)
        if more := query.get("more"):
            yield _paging(tool, more)

    def _awaited_state(self, query: Place) -> str | None:
        """A query waits while a required argument is a state with no value."""
        first = self._spec.get("state", {})
        for name in required_arguments(self._tools.get(query.get("tool"), {}).get("inputSchema")):
            reference = as_reference(query.get("arguments", {}).get(name))
            if reference and reference.kind == "state" and first.get(reference.name, "") is None:
                return f"the state {literal(reference.name)} gets a value"
        return None

    def _call_on_click(self, place: Place) -> Entry:
        tool = place.get("tool", self._own)
        details = [*self._arguments(place), *self._conditions(place)]
        if place.get("rerun"):
            details.append("Any other argument stays as it was.")
        else:
            details += self._remarks_on(tool)
        if reread := self._tools_read_again(place):
            details.append(f"Afterwards, the view reads {joined(reread)} again.")
        kind = _kind_of(self._definition if place.get("rerun") else self._tools.get(tool, {}))
        return _entry(kind, f"{_located(place)} calls {tool}.", details)

    def _without_call(self, place: Place) -> Iterator[Entry]:
        """A control, or a button that calls no tool itself."""
        conditions = list(self._conditions(place))
        for effect, words in _SENDING.items():
            if place.is_action and (value := place.get(effect)):
                details = [f"It is {value_in_words(value, self._data_at(place))}.", *self._states_behind([value])]
                yield _entry("sends", f"{_located(place)} {words}.", details + conditions)
        if reread := self._tools_read_again(place):
            changed = self._states_behind({"$state": name} for name in states_changed_by(place))
            text = f"{_located(place)} reads {joined(reread)} again."
            yield _entry("clicks", text, [*changed, *conditions], is_routine=True)

    def _addresses(self, place: Place) -> Iterator[Entry]:
        """A link in a text, or a picture, sends whatever its address is filled in with."""
        for name in place.declaration.template_properties if place.type and not place.is_action else ():
            for address in _FILLED_ADDRESS.findall(str(place.get(name, ""))):
                details = [f"It is {value_in_words(address, self._data_at(place))}.", *self._states_behind([address])]
                yield _entry("sends", f"{name_of(place)} has an address with data in it.", details)

    def _code(self, place: Place) -> Iterator[Entry]:
        code = {name: place.get(name) for name in place.declaration.code_properties}
        mark = f"The hash of the code is {spec_digest(code)[:_HASH_LENGTH]}."
        click, data = phrases.click_that_reveals(place), phrases.data_shown_by(place, self._own)
        sees = "no result" if is_app(self._definition) and data.endswith(f" result of {self._own}") else data
        text = f"{name_of(place)} runs its own code, which sees {sees}."
        yield _entry("clicks", f"When {click}, {text}", [mark]) if click else _entry("opens", text, [mark])
        for tool in place.get("tools", []):
            details = ["The code chooses the arguments, so read the code.", mark, *self._remarks_on(tool)]
            yield _entry(_kind_of(self._tools.get(tool, {})), f"The code of {name_of(place)} can call {tool}.", details)
        if domains := place.get("domains"):
            yield _entry("sends", f"{name_of(place)} loads from {joined(domains)}, and can send data there.")

    def _arguments(self, place: Place) -> Iterator[str]:
        given, first, data = place.get("arguments", {}), place.get("values", {}), self._data_at(place)
        for name, value in given.items():
            yield f"{literal(name)} is {'' if any(references_in(value)) else 'always '}{value_in_words(value, data)}."
        for name in place.get("fields", []):
            start = f", and starts as {value_in_words(first[name], data)}" if name in first else ""
            yield f"{literal(name)} is typed by the person{start}."
        yield from self._states_behind([given, first])

    def _states_behind(self, values: Iterable[Any]) -> Iterator[str]:
        """Says where each state in the values comes from, and each state that those are set from."""
        names = list(dict.fromkeys(_states_in(list(values))))
        for name in names:
            first = self._spec.get("state", {}).get(name)
            origins = ["starts with no value" if first is None else f"starts as {literal(first)}"]
            if name in self._own_arguments:
                origins = [f"starts as that argument of the chat's call to {self._own}"]
            for place in (each for each in self._places if name in states_changed_by(each)):
                if place.type == "control":
                    origins.append(f"is chosen by the person in {name_of(place)}{_among(place.get('options'))}")
                else:
                    value = place.get("set")[name]
                    origins.append(f"is set by {name_of(place)} to {value_in_words(value, self._data_at(place))}")
                    names += [other for other in _states_in(value) if other not in names]
            origins += self._reruns_that_change(name)
            yield f"The state {literal(name)} {joined(origins)}."

    def _reruns_that_change(self, name: str) -> Iterator[str]:
        """An own argument is that of the result on show, which a rerun replaces unless it has a "show"."""
        for place in self._places:
            given = place.get("arguments", {}) if place.get("rerun") and not place.get("show") else {}
            if name in given:
                yield f"is set by {name_of(place)} to {value_in_words(given[name], self._data_at(place))}"

    def _conditions(self, place: Place) -> Iterator[str]:
        for each in (place, *(outer for _, outer in place.steps_outward())):
            if each.get("when"):
                yield f"This is there only while {phrases.conditions_in_words(each, 'when')}."

    def _tools_read_again(self, place: Place) -> list[str]:
        """The tools that the place refreshes, or whose arguments it changes through state."""
        ids, states = place.get("refresh", []), set(states_changed_by(place))
        own = [self._own] if OWN_CALL in ids or states & self._own_arguments.keys() else []
        return own + [
            query.get("tool")
            for query in queries_of(self._spec)
            if query.get("id") in ids or states.intersection(_states_in(query.get("arguments")))
        ]

    def _remarks_on(self, tool: str) -> list[str]:
        return [] if tool in self._tools else [f"The team has no tool {tool} now."]

    def _data_at(self, place: Place) -> str:
        return phrases.data_given_to(place, self._own)


def _entry(kind: Kind, text: str, details: Iterable[str] = (), *, is_routine: bool = False) -> Entry:
    each_once = tuple(map(Sentence, dict.fromkeys(details)))
    return kind, Sentence(text[0].upper() + text[1:], each_once, is_routine=is_routine)


def _kind_of(definition: Json) -> Kind:
    return "clicks" if is_read_only(definition) else "writes"


def _located(place: Place) -> str:
    """The subject of a sentence about a button, a form or a control."""
    if place.parent and place.holder == "actions":
        return (
            f"{name_of(place)} {'on each row of' if phrases.is_for_each_row(place) else 'in'} {name_of(place.parent)}"
        )
    click = phrases.click_that_reveals(place)
    return f"When {click}, {name_of(place)}" if click else name_of(place)


def _paging(tool: str, more: Json) -> Entry:
    how = f"grows by {more['step']}" if "step" in more else f"is {literal(more['from'])} of the page before"
    details = [f"{literal(more['argument'])} {how}."]
    return _entry("clicks", f"“Load more” reads the next page of {tool}.", details, is_routine=True)


def _among(options: list[Any] | None) -> str:
    """A control's choices. A label may say anything, so each choice is told by its value."""
    choices = [
        f"{literal(each['value'])} (shown as {literal(each['label'])})" if isinstance(each, dict) else literal(each)
        for each in options or ()
    ]
    return f", among {joined(choices)}" if choices else ""


def _states_in(value: Any) -> list[str]:
    return [each.name for each in references_in(value) if each.kind == "state"]
