"""Follows a spec through the data with the runtime's scopes, and finds each binding that fits nothing.

One tool may answer in several shapes, and a view falls back where it does not fit. So a binding is at fault only if
some sample or the output schema speaks against it, and none for it.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from genui.checks.places import Place, root_of
from genui.checks.report import Check, judged, not_run
from genui.checks.static import needs
from genui.checks.static.evidence import (
    ANYTHING,
    InconclusiveError,
    Witness,
    field_of,
    pointers_in,
    resolve,
    witnesses_of,
)
from genui.checks.static.needs import MisfitError
from genui.checks.subject import Json, Subject
from genui.checks.wording import alternatives, listed, quoted
from genui.packs import with_fallbacks
from genui.packs.values import is_field
from genui.reading import ReadingError
from genui.spec.fields import MISSING, PLACEHOLDER

Scope = list[Witness]

_TEMPLATES = ("title", "subtitle", "badge", "image", "text", "url", "alt")
_ACTION_TEMPLATES = ("label", "message", "url", "context")
_MAX_ROWS_FOR_ADVICE = 50


def binding_faults(subject: Subject, scope: Scope) -> list[str]:
    walk = _Walk(subject)
    walk.view(scope)
    return walk.faults


def check_bindings(subject: Subject) -> Check:
    scope = witnesses_of(subject.definition, subject.samples)
    walk = _Walk(subject)
    walk.stays_literal("/title", subject.spec.get("title", ""))
    walk.view(scope)
    if walk.faults or walk.has_confirmed or (scope and not walk.has_doubts):
        return judged("bindings", walk.faults)
    return not_run("bindings", "Neither a sample nor the output schema says what the data holds.")


class _Walk:
    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self.faults: list[str] = []
        self.has_confirmed = False
        self.has_doubts = False

    def view(self, scope: Scope) -> None:
        self.component(root_of(with_fallbacks(self._subject.spec, self._subject.packs, native=True)), scope)

    def component(self, place: Place, scope: Scope) -> None:
        if place.get("from"):
            scope = self._require(place, scope, lambda each: [_pointed_to(each.data, place.get("from"))])
        if native := place.get("native"):
            known = len(self.faults)
            self._properties(place, native, scope)
            if len(self.faults) > known:  # Its fallback would say the same again, of parts that nobody wrote.
                return
        if place.type == "button":
            self._action(place, scope)
            return
        if place.type == "cards":
            scope = self._require(place, scope, lambda each: needs.rows(each.data))
        elif place.type == "card" and place.get("fields"):
            scope = self._require(place, scope, lambda each: needs.record(each.data))
        for name in (*_TEMPLATES, "label") if place.type == "metric" else _TEMPLATES:
            self._placeholders(place, name, scope)
        for tab in place.within("tabs"):
            self.stays_literal(f"{tab.path}/label", tab.get("label"))
            for child in tab.within("children"):
                self.component(child, scope)

        inner = self._data(place, scope)
        for child in place.within("children", "detail"):
            self.component(child, inner)
        for action in place.within("actions"):
            self._action(action, inner)

    def stays_literal(self, path: str, text: str) -> None:
        if found := PLACEHOLDER.search(text):
            self.faults.append(f"{path}: Fields are not filled in here, so {quoted(found[0])} would show as written.")

    def _data(self, place: Place, scope: Scope) -> Scope:
        """Checks what this type of component needs, and returns the scope of its children and actions."""
        match place.type:
            case "table":
                scope = self._require(place, scope, lambda each: needs.rows(each.data))
                self._fields(place, scope, "columns", "sort", "filters")
            case "record":
                scope = self._require(place, scope, lambda each: needs.record(each.data))
                self._fields(place, scope, "fields")
            case "card" | "cards":
                self._fields(place, [each.within(_only(each.data)) for each in scope], "fields", "sort")
            case "list":
                items = self._require(place, scope, lambda each: needs.items(each.data))
                self._fields(place, items, "field")
                return [each if isinstance(each.data, dict) else each.within({"value": each.data}) for each in items]
            case "metric":
                self._metric(
                    place, self._require(place, scope, lambda each: [needs.metric_rows(each.data, place.node)])
                )
            case "chart":
                self._chart(place, self._require(place, scope, lambda each: [needs.rows(each.data)]))
            case "map":
                self._require(place, scope, lambda each: needs.places(each, place.node))
                # A schema's open parts may hold the places, and only a closed one speaks against a field.
                closed = [each for each in scope if not _is_open(each.data)]
                records = [each.within(record) for each in closed for record in _records_in(each.data)]
                self._fields(place, records, "latitude", "longitude", "label")
            case "markdown" | "diff":
                self._require(place, scope, lambda each: needs.text(each, place.type))
            case "log":
                self._require(place, scope, needs.log)
            case "media":
                self._require(place, scope, needs.media)
        return scope

    def _properties(self, place: Place, native: Json, scope: Scope) -> None:
        """What a native client would be given. The values that stand in for a schema's say nothing of their range."""
        self._require(place, scope, lambda each: needs.properties(each, native))
        promised = _as_records([each for each in scope if each.sample is None])
        for name in native["schema"]["required"] if len(promised) == len(scope) else ():
            if is_field(binding := native["mapping"].get(name)):
                self._field(f'{place}, "{name}"', binding["field"], promised)

    def _metric(self, place: Place, tables: Scope) -> None:
        self._fields(place, _rows_of(tables), "field")
        if place.get("aggregate") not in (None, "count"):

            def adds_up(each: Witness) -> list[Any]:
                field = place.get("field") or next((key for row in each.data for key in row), "")
                return needs.numbers(each.data, field, throughout=True)

            self._require(place, tables, adds_up)

    def _chart(self, place: Place, tables: Scope) -> None:
        is_count = place.get("aggregate") == "count"
        self._fields(place, _rows_of(tables), "x", "group", *([] if is_count else ["y"]))

        def require_of(field: str, need: Callable[[list[Any], str], list[Any]]) -> None:
            self._require(place, tables, lambda each: need(each.data, field))

        for field in filter(None, (place.get("x"), place.get("group"))):
            require_of(field, needs.plain_values)
        if place.get("bucket") and place.get("x"):
            require_of(place.get("x"), needs.dates)
        for field in [] if is_count else place.get("y", []):
            require_of(field, lambda rows, name: needs.numbers(rows, name, throughout=False))
        if not is_count and not place.get("y"):
            self._require(place, tables, needs.some_measure)

    def _action(self, place: Place, scope: Scope) -> None:
        for name in _ACTION_TEMPLATES:
            self._placeholders(place, name, scope)
        for name, value in place.get("arguments", {}).items():
            for field in _fields_in_argument(value):
                self._field(f"{place}, argument {quoted(name)}", field, _as_records(scope))
        # Other arguments may give another shape than the samples have, so only a schema speaks of the answer.
        tool = self._subject.tools.get(place.get("tool"), {}) if place.get("tool") else self._subject.definition
        for shown in place.within("show"):
            self.component(shown, witnesses_of(tool))

    def _placeholders(self, place: Place, name: str, scope: Scope) -> None:
        for field in PLACEHOLDER.findall(place.get(name, "")):
            self._field(f'{place}, "{name}"', field.strip(), _as_records(scope))

    def _fields(self, place: Place, rows: Scope, *names: str) -> None:
        for name in names:
            value = place.get(name, [])
            for item in value if isinstance(value, list) else [value]:
                self._field(f'{place}, "{name}"', item if isinstance(item, str) else item["field"], rows)
                if isinstance(item, dict):
                    self.stays_literal(f"{place.path}/{name}", item.get("label", ""))

    def _field(self, where: str, field: str, rows: Scope) -> None:
        lacking = []
        for row in rows:
            try:
                if field_of(row.data, field) is not MISSING:
                    self.has_confirmed = True
                    return
                lacking.append(row)
            except InconclusiveError:
                continue
        self.has_doubts = True
        if lacking:
            advice = _advice_on(field, [row.data for row in lacking[:_MAX_ROWS_FOR_ADVICE]])
            self.faults.append(f"{where}: There is no field {quoted(field)} in {_origins(lacking)}. {advice}")

    def _require(self, place: Place, scope: Scope, need: Callable[[Witness], Iterable[Any]]) -> Scope:
        """What the need returns for each witness that meets it."""
        inner: Scope = []
        misfits, is_met = [], False
        for witness in scope:
            try:
                inner += map(witness.within, need(witness))
                is_met = True
            except MisfitError as error:
                misfits.append((witness, str(error)))
            except (InconclusiveError, ReadingError):
                continue
        self.has_confirmed |= is_met
        self.has_doubts |= not is_met
        if misfits and not is_met:
            self.faults.append(f"{place}: It does not fit {_origins(each for each, _ in misfits)}. {misfits[0][1]}")
        return inner


def _pointed_to(data: Any, pointer: str) -> Any:
    if (found := resolve(data, pointer)) is not MISSING:
        return found
    if data == []:
        raise InconclusiveError
    if isinstance(data, dict):
        advice = alternatives(pointer, pointers_in(data), "pointers")
    else:
        advice = f'The data itself is {needs.describe(data)}: leave "from" out to use it.'
    raise MisfitError(f'There is nothing at "from": {quoted(pointer)}. {advice}')


def _advice_on(field: str, rows: list[Any]) -> str:
    records = [row for row in rows if isinstance(row, dict)]
    if not records:
        advice = ' Use "cards", a "table" or a "metric" for rows.' if isinstance(rows[0], list) else ""
        return f"A field needs one record, and the data here is {needs.describe(rows[0])}.{advice}"
    ending = "/" + re.split(r"[./]", field)[-1]
    if nested := [pointer for record in records for pointer in pointers_in(record) if pointer.endswith(ending)]:
        return f"Write the pointer {quoted(nested[0])}."
    advice = alternatives(field, (key for record in records for key in record), "fields")
    return advice + (needs.lists_within(records[0]) if _holds_rows_with(records[0], field) else "")


def _holds_rows_with(record: dict[str, Any], field: str) -> bool:
    return any(field in inner for inner in _records_in(list(record.values())))


def _origins(witnesses: Iterable[Witness]) -> str:
    names = list(dict.fromkeys(each.sample for each in witnesses if each.sample is not None))
    return f"the sample{'s' * (len(names) > 1)} {listed(names, 3)}" if names else "the output schema"


def _only(data: Any) -> Any:
    return data[0] if isinstance(data, list) and len(data) == 1 else data


def _as_records(scope: Scope) -> Scope:
    """As templates see it: a list of one is its item, and an empty list says nothing."""
    return [each.within(_only(each.data)) for each in scope if each.data != []]


def _rows_of(tables: Scope) -> Scope:
    return [table.within(row) for table in tables for row in table.data]


def _records_in(value: Any) -> Iterator[dict[str, Any]]:
    """At any depth, as a map looks for its places."""
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for member in value.values() if isinstance(value, dict) else value:
            yield from _records_in(member)


def _is_open(data: Any) -> bool:
    return any(value is ANYTHING for record in _records_in(data) for value in record.values())


def _fields_in_argument(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield from (field.strip() for field in PLACEHOLDER.findall(value))
    elif isinstance(value, dict) and value.keys() == {"field"} and isinstance(value["field"], str):
        yield value["field"]
    elif isinstance(value, dict | list):
        for member in value.values() if isinstance(value, dict) else value:
            yield from _fields_in_argument(member)
