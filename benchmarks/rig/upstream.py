"""An MCP server that costs next to nothing, so that a gateway's own cost shows. It uses no SDK.

`python -m benchmarks.rig.upstream FD` serves /<revision>/<number of tools>. Like servers on the official SDKs, it
answers 2026-07-28 with JSON, and 2025-11-25 with an event stream. /sse serves 50 tools over the older SSE transport.
With `stdio` for FD, it is a program of 50 tools.
"""

import asyncio
import json
import sys
import uuid
from functools import cache

import uvicorn
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from benchmarks.rig.forms import result_in
from benchmarks.rig.load import HANDSHAKE, MODERN, Json
from genui.dialects import ToolView, build_page
from genui.spec import STANDARD_SPEC

VIEW_URI = "ui://benchmark/view.html"

_INFO = {"name": "benchmark", "version": "1"}
_CAPABILITIES: Json = {"tools": {}, "resources": {}}
_LOG_EVENT = b'data: {"jsonrpc":"2.0","method":"notifications/message","params":{"level":"info","data":"more"}}\n\n'
_START_OF_EVENTS = {"type": "http.response.start", "status": 200, "headers": [(b"content-type", b"text/event-stream")]}
_SCHEMA = {
    "type": "object",
    "properties": {
        "text": {"type": "string", "description": "What to say back."},
        "limit": {"type": "integer", "minimum": 1, "description": "How many rows at most."},
    },
    "required": ["text"],
}

_sse_streams: dict[str, Send] = {}


def _tools(count: int) -> list[Json]:
    return [
        {"name": f"echo_{number}", "description": f"Says its text back, in way {number}.", "inputSchema": _SCHEMA}
        for number in range(count)
    ]


@cache
def _fixed_result(revision: str, count: int, method: str) -> str | None:
    """The answer to a list or a read. The view is the studio's own page, so every contender relays as many bytes."""
    view = build_page(ToolView(STANDARD_SPEC, _tools(1)[0]))
    resource = {"uri": VIEW_URI, "mimeType": view.mime_type}
    results: dict[str, Json] = {
        "tools/list": {"tools": _tools(count)},
        "resources/list": {"resources": [resource | {"name": "view"}]},
        "resources/templates/list": {"resourceTemplates": []},
        "resources/read": {"contents": [resource | {"text": view.html}]},
        "prompts/list": {"prompts": []},
    }
    if revision == MODERN:
        results["server/discover"] = {"supportedVersions": [MODERN], "capabilities": _CAPABILITIES}
        envelope = {"resultType": "complete", "ttlMs": 0, "cacheScope": "private"}
        results = {name: result | envelope for name, result in results.items()}
    else:
        results["initialize"] = {"protocolVersion": revision, "capabilities": _CAPABILITIES, "serverInfo": _INFO}
        results["ping"] = {}
    return json.dumps(results[method]) if method in results else None


@cache
def _rows(count: int) -> tuple[str, str]:
    """Rows as a block of text and again as structured content, as the official SDKs send them."""
    rows = [
        {"id": 1000 + n, "name": f"Customer {n}", "status": "paid", "total": n * 1.25, "day": "2026-03-01"}
        for n in range(count)
    ]
    text = json.dumps({"rows": rows})
    return f",{json.dumps({'type': 'text', 'text': text})}", f',"structuredContent":{text}'


def _answer(revision: str, count: int, message: Json) -> str:
    arguments = message.get("params", {}).get("arguments", {})
    if "form" in arguments:
        result: str | None = result_in(arguments["form"], arguments["size"])
    elif message["method"] == "tools/call":
        block, structured = _rows(arguments["limit"]) if "limit" in arguments else ("", "")
        echo, kind = json.dumps({"type": "text", "text": arguments["text"]}), ',"resultType":"complete"'
        result = f'{{"content":[{echo}{block}]{structured}{kind * (revision == MODERN)}}}'
    else:
        result = _fixed_result(revision, count, message["method"])
    outcome = f'"result":{result}' if result else '"error":{"code":-32601,"message":"Method not found"}'
    return f'{{"jsonrpc":"2.0","id":{json.dumps(message["id"])},{outcome}}}'


async def _misbehave(way: str, receive: Receive, send: Send) -> None:
    left = asyncio.ensure_future(receive())
    await send(_START_OF_EVENTS)
    while way == "flood" and not left.done():
        await send({"type": "http.response.body", "body": _LOG_EVENT * 100, "more_body": True})
        await asyncio.sleep(0)
    await left


async def _serve_sse(scope: Scope, receive: Receive, send: Send) -> None:
    async def write(to: Send, event: str, data: str) -> None:
        await to(
            {"type": "http.response.body", "body": f"event: {event}\ndata: {data}\n\n".encode(), "more_body": True}
        )

    if scope["method"] == "GET":
        _sse_streams[session := uuid.uuid4().hex] = send
        await send(_START_OF_EVENTS)
        await write(send, "endpoint", f"/sse?{session}")
        while (await receive())["type"] != "http.disconnect":
            pass
        return
    message = json.loads((await receive())["body"])
    await Response(status_code=202)(scope, receive, send)
    if "id" in message:
        await write(_sse_streams[scope["query_string"].decode()], "message", _answer(HANDSHAKE, 50, message))


async def app(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["path"] == "/sse":
        await _serve_sse(scope, receive, send)
        return
    _, revision, count = scope["path"].split("/")
    status, headers, body = 405, {}, ""
    if scope["method"] == "POST":
        message = json.loads((await receive())["body"])
        if (way := message.get("params", {}).get("arguments", {}).get("text")) in ("hang", "flood"):
            await _misbehave(way, receive, send)
            return
        status = 200 if "id" in message else 202
        if "id" in message and revision == MODERN:
            headers["content-type"], body = "application/json", _answer(revision, int(count), message)
        elif "id" in message:
            headers["content-type"] = "text/event-stream"
            body = f"event: message\r\ndata: {_answer(revision, int(count), message)}\r\n\r\n"
        if message["method"] == "initialize":
            headers["mcp-session-id"] = uuid.uuid4().hex
    lines = [(name.encode(), value.encode()) for name, value in headers.items()]
    await send({"type": "http.response.start", "status": status, "headers": lines})
    await send({"type": "http.response.body", "body": body.encode()})


def serve_stdio() -> None:
    for message in map(json.loads, sys.stdin):
        if "id" in message:
            print(_answer(HANDSHAKE, 50, message), flush=True)


if __name__ == "__main__":
    if sys.argv[1] == "stdio":
        serve_stdio()
    else:
        uvicorn.run(app, fd=int(sys.argv[1]), lifespan="off", log_level="warning", proxy_headers=False)
