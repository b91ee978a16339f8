"""Works out a component's properties from data."""

import json
import math
import re
from collections.abc import Mapping
from typing import Any

from genui.lookup import MISSING, PLACEHOLDER, field_of, resolve
from genui.packs.manifest import Json
from genui.spec.validation import MAX_EXACT_INTEGER

_NUMERAL = re.compile(r"-?\d{1,18}(?:\.\d+)?(?:[eE][-+]?\d{1,3})?")
_EXPECTED = {
    "string": "text",
    "number": "a number",
    "integer": "a whole number",
    "boolean": "true or false",
    "array": "a list",
    "object": "an object",
}


class SchemaMismatchError(Exception):
    """A value does not fit its schema. The message is a sentence."""


def is_field_binding(binding: object) -> bool:
    return isinstance(binding, dict) and binding.keys() == {"field"}


def is_list_binding(binding: object) -> bool:
    return isinstance(binding, dict) and "each" in binding


def is_template(binding: object) -> bool:
    return isinstance(binding, str) and bool(PLACEHOLDER.search(binding))


def properties_of(native: Mapping[str, Any], data: object) -> Json | None:
    """A component's properties, or None if they do not fit. `data` is what the "from" of `native`'s node points to."""
    try:
        return bound_properties(native["mapping"], native["schema"], data)
    except SchemaMismatchError:
        return None


def bound_properties(mapping: Json, schema: Json, data: object, path: str = "") -> Json:
    """The value of each declared property, from its mapping or its default. Raises SchemaMismatchError."""
    values = {}
    for name, declared in schema.get("properties", {}).items():
        value = _bound(mapping.get(name), declared, data, path + name)
        if value is not None:
            values[name] = value
        elif "default" in declared:
            values[name] = declared["default"]
        elif name in schema.get("required", ()):
            raise SchemaMismatchError(f'"{path}{name}" is required, and there is no value{_source(mapping.get(name))}.')
    return values


def _source(binding: Any) -> str:
    return f' in the field "{binding["field"]}"' if is_field_binding(binding) else ""


def _bound(binding: Any, schema: Json, data: object, path: str) -> Any:
    """The value of one binding, or None if it has none."""
    if is_list_binding(binding):
        if (rows := resolve(data, binding.get("from", ""))) is MISSING or rows is None:
            return None
        rows = rows if isinstance(rows, list) else [rows]
        return [bound_properties(binding["each"], schema["items"], row, f"{path}.") for row in rows]
    # As in a view, a list of one is its item.
    record = data[0] if isinstance(data, list) and len(data) == 1 else data
    if is_field_binding(binding):
        binding = field_of(record, binding["field"])
    elif is_template(binding):
        binding = _filled(binding, record)
    return None if binding is None or binding is MISSING else coerced(binding, schema, path)


def _filled(template: str, record: object) -> str | None:
    values = {field: field_of(record, field.strip()) for field in PLACEHOLDER.findall(template)}
    texts = {field: as_text(value) for field, value in values.items() if value is not MISSING and value is not None}
    return PLACEHOLDER.sub(lambda found: texts.get(found[1], ""), template) if texts else None


def as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def coerced(value: Any, schema: Json, path: str) -> Any:
    """Converts a value to the schema's type, as results often send numbers as text. Raises SchemaMismatchError."""
    typed = _typed(value, schema, path)
    if typed is None:
        raise SchemaMismatchError(f'"{path}" needs {_EXPECTED[schema["type"]]}, and gets {_excerpt(value)}.')
    if "enum" in schema and typed not in schema["enum"]:
        raise SchemaMismatchError(
            f'"{path}" cannot be {_excerpt(value)}. Use {", ".join(map(_excerpt, schema["enum"]))}.'
        )
    if schema["type"] == "integer" and abs(typed) > MAX_EXACT_INTEGER:
        raise SchemaMismatchError(
            f'"{path}" gets {_excerpt(value)}, which a browser would round. Declare it as a string.'
        )
    if schema["type"] in ("number", "integer"):
        if typed < schema.get("minimum", typed):
            raise SchemaMismatchError(f'"{path}" is at least {schema["minimum"]}, and gets {typed}.')
        if typed > schema.get("maximum", typed):
            raise SchemaMismatchError(f'"{path}" is at most {schema["maximum"]}, and gets {typed}.')
    return typed


def _typed(value: Any, schema: Json, path: str) -> Any:
    match schema["type"], value:
        case "boolean", bool():
            return value
        case "boolean", str() if value.lower() in ("true", "false"):
            return value.lower() == "true"
        case "string", str() | int() | float():
            return as_text(value)
        case "number" | "integer", str() | int() | float() if _NUMERAL.fullmatch(as_text(value)):
            number = float(value) if isinstance(value, str) else value
            if math.isfinite(number) and (schema["type"] == "number" or number == int(number)):
                return number if schema["type"] == "number" else int(number)
        case "array", list():
            return [coerced(item, schema["items"], path) for item in value] if "items" in schema else value
        case "object", dict() if "properties" in schema:
            return bound_properties({name: {"field": name} for name in schema["properties"]}, schema, value, f"{path}.")
        case "object", dict():
            return value
    return None


def _excerpt(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 60 else text[:59] + "…"
