"""The catalog for an agent, made from the components' declarations: all of them in brief, or one in full."""

import json
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from string import Template

from genui.author.packs import INTRODUCTION as PACK_INTRODUCTION
from genui.briefing.examples import DASHBOARD, TRIAGE
from genui.components.custom import CUSTOM_API
from genui.components.properties import FieldSettings, Formatted
from genui.packs import NO_PACKS, Packs
from genui.spec.catalog import CODE_COMPONENTS
from genui.spec.describe import Entry, Property, component_entries, notation, part_entries
from genui.spec.examples import EXAMPLES
from genui.spec.validation import unknown_name_message

_FORMAT = tuple(Formatted.model_fields)
_MARKS = {"+": ("from", "title"), "%": _FORMAT}
"""Properties that many entries have in common, by the sign that stands for them."""
_EXPLAINED = {
    "Action": ("rerun", "show", "message", "context", "set"),
    "Column": ("role", "tones"),
    "Condition": ("is", "above"),
    "More": ("from", "step"),
    "chart": ("group", "aggregate", "bucket"),
    "control": ("options",),
    "form": ("fields", "arguments", "values"),
    "items": ("fields", "detail"),
    "metric": ("aggregate", "against", "over"),
    "query": ("show",),
    "table": ("filters",),
}
"""The properties whose meaning the brief catalog gives too, since their names would leave a model guessing."""
_MAX_EXAMPLES = 2


@cache
def brief_catalog() -> str:
    """Every component in one line, with the rules and two examples. It must stay within 3,000 tokens."""
    parts = {entry.name: entry for entry in part_entries()}
    formats = [each for each in parts.pop(FieldSettings.__name__).properties if each.name in _FORMAT]
    template = Template(files(__package__).joinpath("catalog.md").read_text("utf-8"))
    return template.substitute(
        components="\n".join(map(_line, component_entries())),
        parts="\n".join([*map(_line, parts.values()), f"Format({_in_brief(formats)})"]),
        triage=_compact(TRIAGE),
        dashboard=_compact(DASHBOARD),
    )


def entry_in_full(name: str, packs: Packs = NO_PACKS) -> str:
    """A component, a part or a pack's component, with what each property means. Raises LookupError."""
    if component := packs.get(name):
        described = {"description": component.description, "schema": component.schema, "mapping": component.mapping}
        return f"{PACK_INTRODUCTION}\n{_compact({name: described})}"
    entries = {entry.name.lower(): entry for entry in (*component_entries(), *part_entries())}
    if (entry := entries.get(name.lower())) is None:
        raise LookupError(unknown_name_message("component", name, [*entries, *packs]))
    types = " ".join(notation(each.schema) for each in entry.properties)
    sections = [_in_full(each) for each in (entry, *(part for part in part_entries() if part.name in types))]
    if entry.name in CODE_COMPONENTS:
        return "\n\n".join([*sections, CUSTOM_API, "Custom code always waits for a reviewer."])
    examples = [each for each in EXAMPLES if each.component == entry.name][:_MAX_EXAMPLES]
    return "\n\n".join([*sections, *(f"Example. {each.description}\n{_compact(each.spec)}" for each in examples)])


def _line(entry: Entry) -> str:
    described = {each.name: each.description for each in entry.properties}
    meanings = (f"{name}: {described[name]}" for name in _EXPLAINED.get(entry.name, ()))
    return " ".join([_signature(entry), entry.description, *meanings])


def _signature(entry: Entry) -> str:
    optional = {each.name for each in entry.properties if not each.is_required}
    marks = {mark: names for mark, names in _MARKS.items() if optional.issuperset(names)}
    own = _in_brief(each for each in entry.properties if not any(each.name in names for names in marks.values()))
    return entry.name + "".join(marks) + (f"({own})" if own else "")


def _in_brief(properties: Iterable[Property]) -> str:
    def written(declared: Property) -> str:
        kind = notation(declared.schema).replace('"', "").replace("string|", "")
        # The name says enough of a text or a plain value.
        is_plain = set(kind.split("|")) <= {"string", "number", "object", "array"} or "|boolean" in kind
        return declared.name + "?" * (not declared.is_required) + ("" if is_plain else f":{kind}")

    return " ".join(map(written, properties))


def _in_full(entry: Entry) -> str:
    lines = (
        f"- {each.name}{'?' * (not each.is_required)}: {notation(each.schema)}. {each.description}"
        for each in entry.properties
    )
    return "\n".join([f"## {entry.name}", entry.description, *lines])


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
