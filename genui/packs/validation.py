"""Reads a manifest from its text, and says what is wrong with it."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from genui.packs.fallbacks import filled_fallback
from genui.packs.manifest import MAX_MANIFEST_BYTES, Component, Json, Manifest, components_of
from genui.packs.mappings import mapping_problems
from genui.packs.values import SchemaMismatchError, bound_properties, coerced
from genui.spec import Problem, SpecError
from genui.spec.validation import MAX_PROBLEMS, advice_on, check_plain_json, pointer_to

MAX_COMPONENTS = 24
MAX_FALLBACK_BYTES = 4000
# Room for indentation, which does not count towards a manifest's size.
MAX_TEXT_BYTES = 4 * MAX_MANIFEST_BYTES


def read_manifest(text: str | bytes) -> Json:
    """A valid manifest, without properties that are null. Raises SpecError."""
    value = _parse(text)
    check_plain_json(value, "manifest", MAX_MANIFEST_BYTES)
    try:
        manifest = Manifest.model_validate(value).model_dump(mode="json", by_alias=True, exclude_none=True)
    except ValidationError as error:
        raise SpecError(list(dict.fromkeys(map(_explain, error.errors())))[:MAX_PROBLEMS]) from None
    if not 0 < len(manifest["components"]) <= MAX_COMPONENTS:
        raise SpecError([Problem("/components", f"Declare from 1 to {MAX_COMPONENTS} components.")])
    problems = [
        Problem(f"/components/{name.partition(':')[2]}{problem.path}", problem.message)
        for name, component in components_of([manifest]).items()
        for problem in _problems_of(component)
    ]
    if problems:
        raise SpecError(problems[:MAX_PROBLEMS])
    return {"version": 1, "namespace": manifest["namespace"]} | manifest


def _parse(text: str | bytes) -> object:
    if len(text) > MAX_TEXT_BYTES:
        raise SpecError([Problem("", f"The manifest is larger than {MAX_MANIFEST_BYTES:,} bytes.")])
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except SpecError:
        raise
    except json.JSONDecodeError as error:
        fault = f"Line {error.lineno}, column {error.colno} is not JSON: {error.msg}."
    except (ValueError, RecursionError):
        fault = "The manifest is not JSON in UTF-8, or is nested too deeply."
    raise SpecError([Problem("", fault)])


def _without_repeats(members: list[tuple[str, Any]]) -> Json:
    """Refuses a repeated key, since the second of two components with the same name would hide the first."""
    for key, count in Counter(key for key, _ in members).most_common(1):
        if count > 1:
            raise SpecError([Problem("", f"{json.dumps(key[:60])} appears twice in one object.")])
    return dict(members)


def _explain(error: ErrorDetails) -> Problem:
    path = [step for step in error["loc"] if step != "[key]"]
    if error["type"] == "missing":
        return Problem(pointer_to(path[:-1]), f'"{path[-1]}" is required.')
    if error["type"] == "extra_forbidden":
        return Problem(pointer_to(path), f'A manifest has no "{str(path[-1])[:60]}" here.')
    if path[-2:-1] in (["minimum"], ["maximum"]) and path[-1] in ("int", "float"):
        return Problem(pointer_to(path[:-1]), "Write a number here.")
    return Problem(pointer_to(path), advice_on(error))


def _problems_of(component: Component) -> Iterator[Problem]:
    """Checks the defaults, the mapping, and then the fallback and the example, which need a valid mapping."""
    if problems := [*_default_problems(component.schema, "")] or [
        *mapping_problems(component.mapping, component.schema, "/mapping")
    ]:
        yield from problems
        return
    yield from (Problem(f"/fallback{each.path}", each.message) for each in _fallback_problems(component))
    try:
        if component.example is not None:
            bound_properties(component.mapping, component.schema, component.example)
    except SchemaMismatchError as error:
        yield Problem("/example", str(error))


def _default_problems(schema: Json, path: str) -> Iterator[Problem]:
    for name, inner in schema.get("properties", {}).items():
        yield from _default_problems(inner, f"{path}/properties/{name}")
    if "items" in schema:
        yield from _default_problems(schema["items"], f"{path}/items")
    for key, value in [*(("enum", each) for each in schema.get("enum", ())), ("default", schema.get("default"))]:
        try:
            if value is not None and coerced(value, schema, key) != value:
                yield Problem(f"{path}/{key}", f"This is not of the type {schema['type']}.")
        except SchemaMismatchError as error:
            yield Problem(f"{path}/{key}", str(error))


def _fallback_problems(component: Component) -> Iterator[Problem]:
    if len(json.dumps(component.fallback, separators=(",", ":"))) > MAX_FALLBACK_BYTES:
        yield Problem("", f"A fallback is at most {MAX_FALLBACK_BYTES:,} bytes.")
        return
    # A spec may map what the manifest leaves open, so the fallback is checked with every property mapped.
    mapped = {name: binding for name, binding in component.mapping.items() if binding is not None}
    try:
        filled_fallback(component, {name: {"field": name} for name in component.schema["properties"]} | mapped)
    except SpecError as error:
        yield from error.problems
