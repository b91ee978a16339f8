"""Checks a manifest's or a spec's mapping against the properties that the component declares."""

from collections.abc import Iterator
from typing import Any

from genui.packs.manifest import Json
from genui.packs.values import SchemaMismatchError, coerced, is_field_binding, is_list_binding, is_template
from genui.spec.validation import Problem, pointer_to, unknown_name_message


def mapping_problems(mapping: Json, schema: Json, path: str) -> Iterator[Problem]:
    declared = schema.get("properties", {})
    for name, binding in mapping.items():
        here = path + pointer_to([name])
        if name not in declared:
            yield Problem(here, unknown_name_message("property", name, list(declared)))
        elif is_list_binding(binding):
            yield from _list_problems(binding, declared[name], here)
        elif fault := _binding_fault(name, binding, declared[name]):
            yield Problem(here, fault)


def unmapped_problems(mapping: Json, schema: Json, path: str) -> Iterator[Problem]:
    for name in schema.get("required", ()):
        if mapping.get(name) is None and "default" not in schema["properties"][name]:
            yield Problem(path, f'"{name}" is required. Give it a value, or {{"field": name}}.')


def _list_problems(binding: Json, schema: Json, path: str) -> Iterator[Problem]:
    source = binding.get("from", "")
    if schema["type"] != "array" or "properties" not in schema.get("items", {}):
        yield Problem(path, '"each" is for a list whose "items" have "properties".')
    elif binding.keys() - {"from", "each"} or not isinstance(binding["each"], dict):
        yield Problem(path, 'Write {"from": pointer, "each": {property: value}}.')
    elif not isinstance(source, str) or source[:1] not in ("", "/"):
        yield Problem(f"{path}/from", 'Write a JSON pointer such as "/rows", or leave it out for all the data.')
    else:
        yield from mapping_problems(binding["each"], schema["items"], f"{path}/each")
        yield from unmapped_problems(binding["each"], schema["items"], f"{path}/each")


def _binding_fault(name: str, binding: Any, schema: Json) -> str | None:
    if is_field_binding(binding):
        field = binding["field"]
        is_name = isinstance(field, str) and 0 < len(field) <= 200 and not {"{", "}"} & set(field)
        return None if is_name else 'Write the name of a field in "field".'
    if is_template(binding):
        return None if schema["type"] == "string" else 'A {{field}} gives text. Write {"field": name} for the value.'
    try:
        if binding is not None:
            coerced(binding, schema, name)
    except SchemaMismatchError as error:
        return str(error)
    return None
