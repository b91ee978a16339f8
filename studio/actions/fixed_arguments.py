"""Checks the value of a fixed argument against a tool's input schema, which comes from a server and is not trusted."""

import itertools
import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators
from jsonschema.exceptions import best_match
from pydantic_core import SchemaError, SchemaValidator, core_schema
from referencing import Registry

from studio.upstream.listing import Json

# References to references can make a small schema take exponential time.
MAX_REFERENCES = 2000


def misfit(schema: Json, name: str, value: object) -> str | None:
    """The rule of the schema that the argument's value breaks, if any. It omits the value, which may be a key."""
    try:
        error = best_match(_validator_for(schema).descend(value, _bounded(schema["properties"][name])))
    except Exception:  # A faulty schema can raise anything, and must not keep a reviewer from fixing an argument.
        return None
    if error is None:
        return None
    place = f" at {'/'.join(map(str, error.absolute_path))}" if error.absolute_path else ""
    return f"{json.dumps({error.validator: error.validator_value}, ensure_ascii=False)[:300]}{place}"


def _validator_for(schema: Json) -> Any:
    base, followed = validators.validator_for(schema, Draft202012Validator), itertools.count()

    def follow(validator: Any, reference: str, instance: object, within: Json) -> Iterator[ValidationError]:
        if next(followed) > MAX_REFERENCES:
            raise RecursionError
        yield from base.VALIDATORS["$ref"](validator, reference, instance, within)

    # An empty registry fetches no remote reference.
    return validators.extend(base, {"$ref": follow, "pattern": _match})(_bounded(schema), registry=Registry())


def _match(validator: Any, pattern: str, instance: object, within: Json) -> Iterator[ValidationError]:
    """Matches with pydantic's engine, which takes linear time. A pattern that it cannot compile is skipped."""
    with suppress(SchemaError):
        matcher = SchemaValidator(core_schema.str_schema(pattern=pattern))
        if isinstance(instance, str) and not matcher.isinstance_python(instance):
            yield ValidationError("The text does not match the pattern.")


def _bounded(schema: Any) -> Any:
    """The schema without the keywords that would get around the two limits above."""
    if isinstance(schema, list):
        return [_bounded(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    dropped = {"$schema", "$dynamicRef", "$recursiveRef", "unevaluatedProperties", "unevaluatedItems"}
    if "patternProperties" in schema:
        dropped |= {"patternProperties", "additionalProperties"}
    return {key: _bounded(each) for key, each in schema.items() if key not in dropped}
