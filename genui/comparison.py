"""Summarises the differences between two specs in sentences, which a reviewer reads beside the diff."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from typing import Any

from pydantic.alias_generators import to_snake

from genui.checks.places import Place, root_of
from genui.components.properties import SCALE_WORDS, FieldSettings
from genui.explanation.phrases import conditions_in_words, value_in_words

Json = Mapping[str, Any]

_PROPERTY_NOUNS = {"from": "data source", "sort": "order"}
_CONDITIONS = {
    "when": ("Shows the {} only while {}.", "Always shows the {}."),
    "where": ("Keeps only the rows of the {} where {}.", "Keeps all the rows of the {}."),
}
"""What is said when each kind of condition is given, and when it is taken away."""
_VALUE_NOUNS = {"arguments": "argument", "values": "first value", "set": "new state"}
_SETTINGS = tuple(FieldSettings.model_fields)
_MAX_QUOTE = 60


def describe_changes(before: Json, after: Json) -> list[str]:
    """One sentence for each change between two valid specs. The list is empty only if the specs are equal."""
    old, new = _parts(before), _parts(after)
    pairs = _pair(old, new)
    sentences = list(_change("the title", before.get("title"), after.get("title"), _formatted))
    sentences += _state_changes(before.get("state", {}), after.get("state", {}))
    sentences += _change("the paging", before.get("more"), after.get("more"), _paging)
    old_fields, new_fields = before.get("fields", {}), after.get("fields", {})
    replaced = set()
    for field in sorted({*old_fields, *new_fields}):
        for key in _SETTINGS:
            was, now = old_fields.get(field, {}).get(key), new_fields.get(field, {}).get(key)
            sentences += _setting_change(key, f"{_quoted(field)} in the whole view", was, now)
            replaced |= {(field, key)} if now not in (None, was) else set()
    sentences += [f"Removes the {_name(part)}." for index, part in enumerate(old) if index not in pairs]
    sentences += [_addition(part) for index, part in enumerate(new) if index not in pairs.values()]
    refreshed = {query for part in new for query in part.get("refresh") or ()}
    for earlier, later in sorted(pairs.items()):
        sentences += _differences(old[earlier], new[later], replaced, refreshed)
    order = [later for _, later in sorted(pairs.items())]
    if order != sorted(order) or (before != after and not sentences):
        sentences.append("Arranges the components differently.")
    return sentences


def _parts(spec: Json) -> list[Place]:
    return [place for place in root_of(spec).walk() if not place.declaration.only_arranges]


def _pair(old: Sequence[Place], new: Sequence[Place]) -> dict[int, int]:
    """Maps old indexes to new ones. Parts have no ids, so each is paired with the most similar part of its type."""
    candidates = sorted(
        (len(_changed(earlier, later)), old_index, new_index)
        for old_index, earlier in enumerate(old)
        for new_index, later in enumerate(new)
        if earlier.noun == later.noun
    )
    pairs: dict[int, int] = {}
    taken = set()
    for _, old_index, new_index in candidates:
        if old_index not in pairs and new_index not in taken:
            pairs[old_index] = new_index
            taken.add(new_index)
    return pairs


def _changed(old: Place, new: Place) -> list[str]:
    ignored = ("type", *old.declaration.nested_properties)
    return [key for key in {**old.node, **new.node} if key not in ignored and old.get(key) != new.get(key)]


def _name(part: Place) -> str:
    label = part.get("label") or part.get("title") or part.get("text")
    if not label and part.type == "query":
        return f"query of {_quoted(part.get('tool'))}"
    return f"{part.noun} {_quoted(label)}" if label else part.noun


def _addition(part: Place) -> str:
    description = part.declaration.describe(part.node, _name(part), _formatted)
    if part.get("when"):
        description += f", shown only while {conditions_in_words(part, 'when')}"
    if part.get("where"):
        description += f", with the rows where {conditions_in_words(part, 'where')}"
    return f"Adds {'an' if description[0] in 'aeiou' else 'a'} {description}."


def _state_changes(before: Json, after: Json) -> Iterator[str]:
    def first(value: Any) -> str:
        return "no value" if value is None else _formatted(value)

    for name in {**before, **after}:
        if name not in after:
            yield f"Removes the state {_quoted(name)}."
        elif name not in before:
            yield f"Adds the state {_quoted(name)}, which starts with {first(after[name])}."
        elif before[name] != after[name]:
            yield f"Starts the state {_quoted(name)} with {first(after[name])} in place of {first(before[name])}."


def _paging(more: Json) -> str:
    how = f"in steps of {more['step']}" if "step" in more else f"with the cursor at {_quoted(more['from'])}"
    return f"{_quoted(more['argument'])} {how}"


def _differences(old: Place, new: Place, replaced: Set[tuple[str, str]], refreshed: Set[str]) -> Iterator[str]:
    """`replaced` has each field and setting that is newly set for the whole view. Its own sentence says enough."""
    name, declaration = _name(old), old.declaration
    for key in _changed(old, new):
        noun = (_PROPERTY_NOUNS | dict(declaration.property_nouns)).get(key) or to_snake(key).replace("_", " ")
        if key == declaration.columns_property:
            yield from _column_changes(name, old.get(key), new.get(key), replaced)
        elif key in _CONDITIONS:
            given, cleared = _CONDITIONS[key]
            yield given.format(name, conditions_in_words(new, key)) if new.get(key) else cleared.format(name)
        elif key in _VALUE_NOUNS:
            was, now = old.get(key, {}), new.get(key, {})
            for each in {**was, **now}:
                what = f"the {_VALUE_NOUNS[key]} {_quoted(each)} of the {name}"
                yield from _change(what, was.get(each), now.get(each), lambda value: _cut(value_in_words(value)))
        elif key == "more":
            yield from _change(f"the paging of the {name}", old.get(key), new.get(key), _paging)
        elif key == "refresh":
            yield from _change(f"what the {name} refreshes", old.get(key), new.get(key), _formatted)
        elif key == "id" and "id" not in old.node and new.get(key) in refreshed:
            continue  # The query got its id for the sake of a write, which has a sentence of its own.
        elif key in declaration.code_properties:
            yield f"Changes the {noun} of the {name}."
        elif key in new.node or (new.get("field"), key) not in replaced:
            yield from _setting_change(noun, f"the {name}", old.get(key), new.get(key))


def _column_changes(
    name: str, before: Sequence[Any] | None, after: Sequence[Any] | None, replaced: Set[tuple[str, str]]
) -> Iterator[str]:
    if after is None:
        yield f"Shows every field in the {name}."
        return
    old, new = _by_field(before or []), _by_field(after)
    if before is None:
        yield f"Shows just {_formatted(list(new))} in the {name}."
    elif shown := [field for field in new if field not in old]:
        yield f"Shows {_formatted(shown)} in the {name}."
    if hidden := [field for field in old if field not in new]:
        yield f"Hides {_formatted(hidden)} in the {name}."
    if [field for field in old if field in new] != [field for field in new if field in old]:
        yield f"Reorders the columns of the {name}."
    for field, column in new.items():
        for key in _SETTINGS:
            if key in column or (field, key) not in replaced:
                yield from _setting_change(key, _quoted(field), old.get(field, {}).get(key), column.get(key))


def _by_field(columns: Sequence[Any]) -> dict[str, Json]:
    return dict((column, {}) if isinstance(column, str) else (column["field"], column) for column in columns)


def _setting_change(noun: str, owner: str, before: Any, after: Any) -> Iterator[str]:
    return _change(f"the {noun} of {owner}", before, after, SCALE_WORDS.__getitem__ if noun == "scale" else _formatted)


def _change(what: str, before: Any, after: Any, worded: Callable[[Any], str]) -> Iterator[str]:
    if before == after:
        return
    if after is None:
        yield f"Clears {what}."
    elif before is None:
        yield f"Sets {what} to {worded(after)}."
    else:
        yield f"Changes {what} from {worded(before)} to {worded(after)}."


def _formatted(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_formatted, value)) or "none"
    if isinstance(value, dict) and value.keys() == {"value", "label"}:
        return f"{_formatted(value['value'])} as {_formatted(value['label'])}"
    if isinstance(value, dict) and isinstance(value.get("field"), str) and value.keys() <= {"field", "order"}:
        return f"{_quoted(value['field'])} {'descending' if value.get('order') == 'desc' else 'ascending'}"
    return _quoted(value) if isinstance(value, str) else _cut(json.dumps(value, ensure_ascii=False))


def _quoted(text: str) -> str:
    return f"“{_cut(text)}”"


def _cut(text: str) -> str:
    return text if len(text) <= _MAX_QUOTE else text[: _MAX_QUOTE - 1] + "…"
