"""Restores large integers. A view sends them as strings, because JavaScript rounds integers beyond 2^53."""

import re

from genui.spec.validation import MAX_EXACT_INTEGER
from studio.upstream.listing import Json

_DIGITS = re.compile(r"-?[1-9][0-9]{15,39}")


def with_large_integers(arguments: Json, input_schema: Json) -> Json:
    """Converts such strings back to integers, but only for arguments whose schema would refuse a string."""
    properties = input_schema.get("properties") or {}
    return {
        name: int(value) if _is_large_integer(value) and _wants_number(properties.get(name)) else value
        for name, value in arguments.items()
    }


def _is_large_integer(value: object) -> bool:
    return isinstance(value, str) and bool(_DIGITS.fullmatch(value)) and abs(int(value)) > MAX_EXACT_INTEGER


def _wants_number(schema: object) -> bool:
    if not isinstance(schema, dict):
        return False
    branches = schema.get("anyOf") or schema.get("oneOf") or [schema]
    declared = (
        [branch.get("type") for branch in branches if isinstance(branch, dict)] if isinstance(branches, list) else []
    )
    types = [name for each in declared for name in (each if isinstance(each, list) else [each])]
    return ("integer" in types or "number" in types) and "string" not in types and None not in types
