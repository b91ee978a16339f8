"""ASGI middleware that gives each HTTP request an id, metrics, a log line and draining. It must stay very fast."""

import itertools
import json
import logging
import re
import secrets
from collections.abc import Awaitable, Callable
from time import perf_counter
from typing import Any

from studio.observability import logs, metrics
from studio.webserver.draining import Drain

PROBES = ("/healthz", "/readyz")
HUNG_UP = 499
"""The status of a request that got no answer, as in nginx."""

_is_usable_id = re.compile(rb"[\w.:=-]{1,128}").fullmatch
_STOPPING = {"code": -32000, "message": "This process is stopping, and did nothing with the request. Send it again."}
_REFUSAL = json.dumps({"jsonrpc": "2.0", "id": None, "error": _STOPPING}).encode()


class RequestMiddleware:
    def __init__(self, app: Callable[..., Awaitable[None]], drain: Drain) -> None:
        self._app = app
        self._drain = drain
        self._prefix, self._numbers = secrets.token_hex(6).encode(), itertools.count(1)
        metrics.in_flight.set_function(lambda: drain.in_flight)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        started, drain, status, path = perf_counter(), self._drain, HUNG_UP, scope["path"]
        route = "mcp" if path == "/mcp" or path.startswith("/mcp/") else _route_of(path)
        request_id, is_endless = b"", route == "mcp" and scope["method"] == "GET"
        for name, value in scope["headers"]:
            if name == b"x-request-id" and _is_usable_id(value):
                request_id = value
            elif name == b"mcp-method" and value == b"subscriptions/listen":
                is_endless = True
        request_id = request_id or b"%s-%x" % (self._prefix, next(self._numbers))
        logs.request_id.set(request_id.decode())

        def send_with_id(message: Any) -> Any:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message = {**message, "headers": [*message.get("headers", ()), (b"x-request-id", request_id)]}
            return send(message)

        is_refused = drain.has_begun and (drain.is_closed or path in PROBES)
        drain.in_flight += not is_endless
        try:
            await (_refuse(send_with_id) if is_refused else self._app(scope, receive, send_with_id))
        except Exception:
            status = 500 if status == HUNG_UP else status
            logs.trail.error("request failed", exc_info=True)  # The server logs it too, but not under its id.
            raise
        finally:
            drain.in_flight -= not is_endless
            seconds = perf_counter() - started
            if not is_endless:
                metrics.count_request(route, status, seconds)
            if logs.trail.isEnabledFor(logging.INFO) and (route, status) != ("probe", 200):
                facts = {"method": scope["method"], "path": logs.without_tokens(path[:500]), "status": status}
                logs.trail.info("request", extra={"facts": facts | {"milliseconds": round(seconds * 1000, 1)}})


def _route_of(path: str) -> str:
    """The path's category. There are only a few, since each is a value of a metric's label."""
    if path in PROBES or path == "/metrics":
        return "probe"
    return "static" if path.startswith("/static/") else "page"


async def _refuse(send: Any) -> None:
    headers = [(b"content-type", b"application/json"), (b"retry-after", b"1")]
    await send({"type": "http.response.start", "status": 503, "headers": headers})
    await send({"type": "http.response.body", "body": _REFUSAL})
