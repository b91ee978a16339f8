"""Writes results as JSON. A structured result is written once, although both its call record and its reply need it."""

from contextlib import suppress
from typing import Any

from pydantic_core import PydanticSerializationError, to_json

from studio.upstream.listing import Json


class _Encoded(dict[str, Any]):
    """An object that keeps its JSON. Like every part of a result, it must not be changed in place."""

    __slots__ = ("json",)
    json: bytes


def encode(value: Any) -> bytes:
    return value.json if isinstance(value, _Encoded) else to_json(value, inf_nan_mode="null")


def encode_result(result: Json) -> bytes:
    if not isinstance(result.get("structuredContent"), _Encoded):
        return encode(result)
    return b"{%b}" % b",".join([b"%b:%b" % (encode(name), encode(value)) for name, value in result.items()])


def with_structured_encoded(result: Json) -> Json:
    """An equal result, whose structured content `encode` can give at no further cost."""
    if isinstance(structured := result.get("structuredContent"), dict):
        with suppress(PydanticSerializationError):  # An upstream's JSON may be nested more deeply than this allows.
            encoded = _Encoded(structured)
            encoded.json = encode(structured)
            return {**result, "structuredContent": encoded}
    return result
