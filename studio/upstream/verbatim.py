"""Carries an upstream's results through the SDK's client unchanged.

The client validates every result: an unknown content type fails a call, and one malformed tool fails a whole list. This
middleware gives it a valid placeholder result, with the real result inside `_meta`.
"""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from mcp import Client
from mcp.shared.dispatcher import ProgressFnT
from mcp.shared.inbound import X_MCP_HEADER_KEY, find_invalid_x_mcp_header
from mcp_types import Request
from mcp_types.methods import validate_server_result
from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from studio.upstream.broken_text import REPLACEMENT
from studio.upstream.listing import MAX_ITEMS, MAX_NAME_LENGTH, Json, Listing

MAX_DEFINITION_BYTES = 500_000
MAX_DEFINITION_DEPTH = 64

_ANY_RESULT: TypeAdapter[Any] = TypeAdapter(Json)
_KEY = "genui-studio/verbatim"
_ENVELOPE = {"resultType": "complete", "ttlMs": 0, "cacheScope": "private"}
LIST_METHODS = {
    "resources": "resources/list",
    "resourceTemplates": "resources/templates/list",
    "prompts": "prompts/list",
}
_PLACEHOLDER_RESULTS: dict[str, Json] = {
    "tools/call": {"content": []},
    "tools/list": {"tools": []},
    "resources/read": {"contents": []},
    "prompts/get": {"messages": []},
    "completion/complete": {"completion": {"values": []}},
    **{method: {key: []} for key, method in LIST_METHODS.items()},
}


async def carry_verbatim(message: Any, call_next: Callable[[Any], Awaitable[Json]]) -> Json:
    answer = await call_next(message)
    if (body := _PLACEHOLDER_RESULTS.get(message.method)) is None:
        return answer
    if message.method == "tools/list" and isinstance(answer.get("tools"), list):
        # The client learns from a listing which arguments it must repeat as headers.
        with_headers = [tool for tool in answer["tools"][:MAX_ITEMS] if may_mark_headers(tool)]
        body = {"tools": valid_tools(with_headers, message.context.protocol_version).tools}
    return {**_ENVELOPE, **body, "_meta": {_KEY: answer}}


def may_mark_headers(definition: object) -> bool:
    """Whether a schema may mark arguments as headers. Quicker than the SDK's check, and never a false negative."""
    return X_MCP_HEADER_KEY.encode() in to_json(definition)


async def send(
    client: Client, method: str, params: Json, seconds: float | None = None, on_progress: ProgressFnT | None = None
) -> Json:
    """Sends a request through the SDK's client, and returns the upstream's result unchanged."""
    request = Request[Json, str](method=method, params=params)
    result = await client.session.send_request(request, _ANY_RESULT, seconds, None, on_progress)
    return unwrap(result["_meta"]) if method in _PLACEHOLDER_RESULTS else result


def unwrap(meta: Mapping[str, Any] | None) -> Json:
    """The real result, from the `_meta` of a placeholder result."""
    return dict((meta or {})[_KEY])


def valid_tools(definitions: list[Any], protocol_version: str) -> Listing:
    """Leaves out the definitions that would make a client reject the whole list."""
    tools: dict[str, Json] = {}
    problems = []
    for definition in definitions:
        name: Any = definition.get("name") if isinstance(definition, dict) else None
        if not (isinstance(name, str) and name.isprintable() and 0 < len(name) <= MAX_NAME_LENGTH):
            problems.append(f"A tool was left out: its name must be 1 to {MAX_NAME_LENGTH} printable characters.")
        elif fault := "it is listed twice" if name in tools else _fault(definition, protocol_version):
            problems.append(f"{name} was left out: {''.join(filter(str.isprintable, fault))}.")
        else:
            tools[name] = definition
            if REPLACEMENT.encode() in to_json(definition):
                problems.append(f"The definition of {name} holds a broken character, which is shown as {REPLACEMENT}.")
    return Listing(list(tools.values()), problems)


def valid_offers(key: str, items: list[Any], protocol_version: str) -> list[Json]:
    return [item for item in items if not _item_fault(LIST_METHODS[key], key, item, protocol_version)]


def _fault(definition: Json, protocol_version: str) -> str | None:
    if REPLACEMENT in definition["name"]:
        return "its name holds a broken character, so it cannot be called"
    fault = _item_fault("tools/list", "tools", definition, protocol_version)
    return fault or find_invalid_x_mcp_header(definition["inputSchema"])


def _item_fault(method: str, key: str, item: object, protocol_version: str) -> str | None:
    if len(to_json(item)) > MAX_DEFINITION_BYTES:
        return f"its definition is larger than {MAX_DEFINITION_BYTES:,} bytes"
    if _depth_of(item) > MAX_DEFINITION_DEPTH:
        return f"its definition is nested more than {MAX_DEFINITION_DEPTH} deep"
    try:
        validate_server_result(method, protocol_version, {**_ENVELOPE, key: [item]})
    except ValidationError as error:
        first = error.errors()[0]
        return f"{'.'.join(map(str, first['loc'][2:]))}: {first['msg'].lower()}"
    return None


def _depth_of(value: object) -> int:
    depth, level = 0, [value]
    while containers := [each for each in level if isinstance(each, dict | list)]:
        level = [part for each in containers for part in (each.values() if isinstance(each, dict) else each)]
        depth += 1
    return depth
