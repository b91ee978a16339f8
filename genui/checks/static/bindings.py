"""Follows a spec through the data with the runtime's scopes, and finds each binding that fits nothing.

A tool may answer in several shapes, and a view falls back to `auto` where it does not fit. So a binding is at fault
only if some sample or the output schema refutes it, and none confirms it.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from genui.checks.places import Place, root_of
from genui.checks.references import (
    ACTION_TEMPLATES,
    VALUE_PROPERTIES,
    Reference,
    references_in,
    references_of_conditions,
)
from genui.checks.report import Check, judged, not_run
from genui.checks.static import expect
from genui.checks.static.arguments import Signature
from genui.checks.static.expect import MisfitError, describe, quantities
from genui.checks.static.lookups import advice_on_field, expect_cursor, pointed_to
from genui.checks.static.remarks import empty_field_remarks, unmet_condition_remarks
from genui.checks.static.values import (
    ANYTHING,
    InconclusiveError,
    PossibleValue,
    Scope,
    field_of,
    possible_values,
    sole_item,
)
from genui.checks.subject import Json, Subject
from genui.checks.wording import listed, quoted
from genui.definitions import is_app
from genui.input_schemas import types_of
from genui.lookup import MISSING, PLACEHOLDER
from genui.packs import with_fallbacks
from genui.packs.values import SchemaMismatchError, bound_properties, is_field_binding
from genui.reading import ReadingError
from genui.spec.catalog import optional_module
from genui.spec.validation import pointer_to

NO_RESULT: Scope = [PossibleValue(None, {})]
"""The scope of an app's root. Containers hand a scope on as it is, so this one is known by its identity."""
_NO_RESULT_ADVICE = 'An app has no result of its own. Put this in the "show" of a "query".'
_MAX_ROWS_FOR_ADVICE = 50


def check_bindings(subject: Subject) -> list[Check]:
    """The check of the view's own result, and one for the answers of each tool that the view queries."""
    scope = own_scope_of(subject)
    check = BindingCheck(subject)
    check.forbid_placeholders("/title", subject.spec.get("title", ""))
    for field, settings in subject.spec.get("fields", {}).items():
        check.forbid_placeholders(pointer_to(["fields", field, "label"]), settings.get("label", ""))
    check.view(scope)
    checks = [check.verdict("bindings", scope, "Neither a sample nor the output schema says what the data holds.")]
    for tool, (inner, answers) in check.by_queried_tool.items():
        reason = (
            f"{quoted(tool)} has no sample with data, so what its answers show was not checked. "
            "Save a sample on that tool's page, and the checks run again."
        )
        checks.append(inner.verdict(f"answers:{tool}", answers, reason))
    return checks


def binding_remarks(subject: Subject) -> list[str]:
    check = BindingCheck(subject)
    check.view(own_scope_of(subject))
    return list(dict.fromkeys(check.remarks))


def own_scope_of(subject: Subject) -> Scope:
    """The scope of the spec's root."""
    return NO_RESULT if is_app(subject.definition) else possible_values(subject.definition, subject.samples)


def binding_faults(subject: Subject, scope: Scope) -> list[str]:
    check = BindingCheck(subject)
    check.view(scope)
    return check.faults + [fault for inner, _ in check.by_queried_tool.values() for fault in inner.faults]


class BindingCheck:
    """Collects the faults of one spec. A component's `checks.py` may define two functions that take part.

    Both are called as `function(check, place, scope)`, after "from" is applied, and return a scope.
    `check_bindings` checks the component's data and fields, and returns the scope of its children and actions.
    `own_scope` runs first, for a component whose own texts are bound to something narrower than its data.
    """

    def __init__(self, subject: Subject, outer: "BindingCheck | None" = None) -> None:
        self._subject = subject
        stored = root_of(with_fallbacks(subject.stored, subject.packs)).walk() if subject.stored else ()
        self._stored = [place.node for place in stored]
        self.settings: Json = subject.spec.get("fields", {})
        self.faults: list[str] = []
        self.remarks: list[str] = outer.remarks if outer else []
        self.has_confirmed = False
        self.has_doubts = False
        self.by_queried_tool: dict[str, tuple[BindingCheck, Scope]] = outer.by_queried_tool if outer else {}
        """The check of each queried tool's answers, and their scope."""

    def verdict(self, name: str, scope: Scope, why_not_run: str) -> Check:
        if self.faults or self.has_confirmed or (scope and not self.has_doubts):
            return judged(name, self.faults)
        return not_run(name, why_not_run)

    def view(self, scope: Scope) -> None:
        if (more := self._subject.spec.get("more")) and scope is not NO_RESULT:
            self.paging("/more", more, scope)
        self.component(root_of(with_fallbacks(self._subject.spec, self._subject.packs, native=True)), scope)

    def component(self, place: Place, scope: Scope) -> None:
        """Checks a component and all that it holds."""
        self._conditions(place, "when", _as_records(scope))
        if scope is NO_RESULT and _needs_data(place):
            self.faults.append(f"{place}: {_NO_RESULT_ADVICE}")
            return
        if place.get("from"):
            scope = self.require(place, scope, lambda each: [pointed_to(each.data, place.get("from"))])
        if place.get("where"):
            self._conditions(place, "where", _rows_to_test(scope))
            # Any one row may be all that is kept, which suits a component that needs a single record.
            scope = scope + [each.within(each.data[:1]) for each in scope if isinstance(each.data, list)]
        if native := place.get("native"):
            known = len(self.faults)
            self._properties(place, native, scope)
            if len(self.faults) > known:  # The fallback would repeat these faults, about parts that nobody wrote.
                return
        own_checks = optional_module(place.type, "checks")
        if own_checks and hasattr(own_checks, "own_scope"):
            scope = own_checks.own_scope(self, place, scope)
        for name in place.declaration.template_properties:
            self.placeholders(place, name, scope)
        if own_checks and hasattr(own_checks, "check_bindings"):
            scope = own_checks.check_bindings(self, place, scope)
        for child in place.within("children"):
            self.component(child, scope)
        for action in place.within("actions"):
            self.action(action, scope)

    def stored_like(self, place: Place, *names: str) -> list[Json]:
        """The stored spec's components with the same type, and the same values for these properties. See `Subject`."""
        return [node for node in self._stored if all(node.get(name) == place.get(name) for name in ("type", *names))]

    def require_quantity(self, place: Place, tables: Scope, field: str) -> None:
        """Checks a field that is charted, summed or averaged."""
        self.require(place, tables, lambda table: quantities(table, field, self.settings))

    def forbid_placeholders(self, path: str, text: str) -> None:
        """Checks a text in which the renderer does not fill in {{field}}."""
        if found := PLACEHOLDER.search(text):
            self.faults.append(f"{path}: Fields are not filled in here, so {quoted(found[0])} would show as written.")

    def _properties(self, place: Place, native: Json, scope: Scope) -> None:
        """Checks a pack component's properties. Values made up from a schema can only show that a field exists."""
        self.require(place, scope, lambda each: _expect_properties(each, native))
        promised = _as_records([each for each in scope if each.sample is None])
        for name in native["schema"]["required"] if len(promised) == len(scope) else ():
            if is_field_binding(binding := native["mapping"].get(name)):
                self._field(f'{place}, "{name}"', binding["field"], promised)

    def action(self, place: Place, scope: Scope) -> None:
        """Checks the texts and values of an action or a form, and the component that shows its answer."""
        if not place.type:  # A component's condition is checked already.
            self._conditions(place, "when", _as_records(scope))
        for name in ACTION_TEMPLATES:
            self.placeholders(place, name, scope)
        self._values(place, scope)
        # Other arguments may give another shape than the samples have, so only a schema describes the answer.
        for shown in place.within("show"):
            self.component(shown, possible_values(self._subject.definition_called_by(place.node) or {}))

    def query(self, place: Place, scope: Scope) -> None:
        """Checks a query's arguments. Its paging and what it shows belong to the check of its tool's answers."""
        self._values(place, scope)
        tool, subject = place.get("tool"), self._subject
        if tool not in self.by_queried_tool:
            answers = possible_values(subject.tools.get(tool, {}), subject.samples_of(tool))
            self.by_queried_tool[tool] = BindingCheck(subject, self), answers
        inner, answers = self.by_queried_tool[tool]
        if more := place.get("more"):
            inner.paging(f'{place}, "more"', more, answers)
        for shown in place.within("show"):
            inner.component(shown, answers)

    def paging(self, where: str, more: Json, answers: Scope) -> None:
        if "from" in more:
            self.require(where, answers, lambda each: expect_cursor(each.data, more["from"]))

    def _values(self, place: Place, scope: Scope) -> None:
        """Checks the fields in "arguments", "values" and "set"."""
        rows, definition = _as_records(scope), self._subject.definition_called_by(place.node)
        is_stored_action = place.is_action and place.node in self._stored
        for holder in VALUE_PROPERTIES:
            for name, value in place.get(holder, {}).items():
                where = f"{place}, {'state' if holder == 'set' else 'argument'} {quoted(name)}"
                self._fields_in(where, references_in(value), rows)
                if is_field_binding(value) and definition and holder != "set" and not is_stored_action:
                    types = types_of(Signature(definition).schema_of(name))
                    self.require(where, rows, partial(expect.argument, field=value["field"], types=types))

    def _conditions(self, place: Place, name: str, rows: Scope) -> None:
        self._fields_in(f'{place}, "{name}"', references_of_conditions(place, name), rows)
        self.remarks += unmet_condition_remarks(f'{place}, "{name}"', place.get(name, []), rows)

    def placeholders(self, place: Place, name: str, scope: Scope) -> None:
        """Checks that the data has each {{field}} in the text of this property."""
        self._fields_in(f'{place}, "{name}"', references_in(place.get(name)), _as_records(scope))

    def _fields_in(self, where: str, references: Iterable[Reference], rows: Scope) -> None:
        for reference in references:
            if reference.kind == "field":
                self._field(where, reference.name, rows)

    def fields(self, place: Place, rows: Scope, *names: str) -> None:
        """Checks that the rows have the fields named by these properties: field names, columns or a sort."""
        for name in names:
            value = place.get(name, [])
            for item in value if isinstance(value, list) else [value]:
                self._field(f'{place}, "{name}"', item if isinstance(item, str) else item["field"], rows)
                if isinstance(item, dict):
                    self.forbid_placeholders(f"{place.path}/{name}", item.get("label", ""))

    def _field(self, where: str, field: str, rows: Scope) -> None:
        if rows is NO_RESULT:
            self.faults.append(f"{where}: There is no field {quoted(field)} here. {_NO_RESULT_ADVICE}")
            return
        lacking = []
        for row in rows:
            try:
                if field_of(row.data, field) is not MISSING:
                    self.has_confirmed = True
                    if self._subject.is_preview:  # Every row is read for this, and only an author is told.
                        self.remarks += empty_field_remarks(where, field, rows)
                    return
                lacking.append(row)
            except InconclusiveError:
                continue
        self.has_doubts = True
        if lacking:
            advice = advice_on_field(field, [row.data for row in lacking[:_MAX_ROWS_FOR_ADVICE]])
            self.faults.append(f"{where}: There is no field {quoted(field)} in {_origins(lacking)}. {advice}")

    def require(self, place: Place | str, scope: Scope, expectation: Callable[[PossibleValue], Any]) -> Scope:
        """Applies an expectation (see `expect.py`) to each value, and returns the scope of the pieces that it gave."""
        inner: Scope = []
        misfits, is_met = [], False
        for value in scope:
            try:
                inner += map(value.within, expectation(value) or ())
                is_met = True
            except MisfitError as error:
                misfits.append((value, str(error)))
            except (InconclusiveError, ReadingError):
                continue
        self.has_confirmed |= is_met
        self.has_doubts |= not is_met
        if misfits and not is_met:
            self.faults.append(f"{place}: It does not fit {_origins(each for each, _ in misfits)}. {misfits[0][1]}")
        return inner


def _expect_properties(value: PossibleValue, native: Json) -> None:
    if value.sample is None or value.data == []:
        raise InconclusiveError
    try:
        bound_properties(native["mapping"], native["schema"], value.data)
    except SchemaMismatchError as error:
        raise MisfitError(f'{error} The data is {describe(value.data)}. Map it in "properties".') from None


def _needs_data(place: Place) -> bool:
    declaration = place.declaration
    has_fields = any(map(place.get, ("from", "where", declaration.columns_property)))
    return has_fields or (declaration.shows_data and not declaration.code_properties)


def _rows_to_test(scope: Scope) -> Scope:
    """The rows as "where" sees them: a record is one row, and an item of a plain list is the field "value"."""
    items = [
        each.within(item) for each in scope for item in (each.data if isinstance(each.data, list) else [each.data])
    ]
    return [
        each if isinstance(each.data, dict) or each.data is ANYTHING else each.within({"value": each.data})
        for each in items
    ]


def _origins(values: Iterable[PossibleValue]) -> str:
    names = list(dict.fromkeys(each.sample for each in values if each.sample is not None))
    return f"the sample{'s' * (len(names) > 1)} {listed(names, 3)}" if names else "the output schema"


def _as_records(scope: Scope) -> Scope:
    """The scope as {{field}} sees it: a list of one is its item, and an empty list is left out."""
    if scope is NO_RESULT:
        return scope
    return [each.within(sole_item(each.data)) for each in scope if each.data != []]
