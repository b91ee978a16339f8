"""Translates messages between the handshake revisions of MCP and 2026-07-28, which this code calls "modern"."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from mcp_types import (
    CLIENT_CAPABILITIES_META_KEY,
    CLIENT_INFO_META_KEY,
    LOG_LEVEL_META_KEY,
    PROTOCOL_VERSION_META_KEY,
    SERVER_INFO_META_KEY,
)
from pydantic_core import from_json

from studio.gateway.encoding import encode
from studio.upstream.listing import Json

STUDIO_KEY = "genui/studio"
"""The key in `_meta` for what the studio and its own pages tell each other, such as the purpose of a view's call."""
# These keys are meant for the endpoint. Most describe the caller's connection, and the upstream's sets its own.
_HOP_META = {
    STUDIO_KEY,
    PROTOCOL_VERSION_META_KEY,
    CLIENT_INFO_META_KEY,
    CLIENT_CAPABILITIES_META_KEY,
    LOG_LEVEL_META_KEY,
    "progressToken",
}
_ENVELOPE = ("resultType", "ttlMs", "cacheScope")


def upstream_params(params: Mapping[str, Any]) -> Json:
    """The parameters of a caller's request that are forwarded to the upstream."""
    call = {key: value for key, value in params.items() if key not in ("_meta", "task")}
    if meta := {key: value for key, value in (params.get("_meta") or {}).items() if key not in _HOP_META}:
        call["_meta"] = meta
    return call


def modern_result(method: str, result: Json, server_info: Json) -> Json:
    shaped = {"resultType": "complete", **result, "_meta": _meta_of(result) | {SERVER_INFO_META_KEY: server_info}}
    if shaped["resultType"] == "complete" and (method.endswith("/list") or method == "resources/read"):
        # A newly approved view should show at once, and the result depends on the token, so it must not be cached.
        shaped |= {"ttlMs": 0, "cacheScope": "private"}
    return shaped


def handshake_result(method: str, result: Json) -> Json:
    shaped = {key: value for key, value in result.items() if key not in (*_ENVELOPE, "_meta")}
    if meta := _meta_of(result):
        shaped["_meta"] = meta
    # Only 2026-07-28 allows structured results that are not objects. An older client would reject the whole answer.
    if not isinstance(shaped.get("structuredContent", {}), dict):
        shaped |= _as_content(shaped.pop("structuredContent"), shaped.get("content", []))
    if method == "tools/list":
        shaped["tools"] = [_with_object_output(tool) for tool in result["tools"]]
    return shaped


def _as_content(structured: object, content: object) -> Json:
    """The `content` member with a structured result added as text, unless a block of text already says the same."""
    if structured is None or not isinstance(content, list) or any(_says(block, structured) for block in content):
        return {}
    return {"content": [*content, {"type": "text", "text": encode(structured).decode()}]}


def _says(block: object, value: object) -> bool:
    if isinstance(block, dict) and isinstance(text := block.get("text"), str):
        with suppress(ValueError):
            return text == value or bool(from_json(text) == value)
    return False


def _with_object_output(tool: Json) -> Json:
    if (tool.get("outputSchema") or {"type": "object"}).get("type") == "object":
        return tool
    return {key: value for key, value in tool.items() if key != "outputSchema"}


def _meta_of(result: Json) -> Json:
    meta = result.get("_meta")
    return {key: value for key, value in meta.items() if key != SERVER_INFO_META_KEY} if isinstance(meta, dict) else {}
