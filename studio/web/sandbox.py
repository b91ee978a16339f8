"""The MCP Apps sandbox proxy: where it is, and the policy that it holds a view to."""

import json
import re
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.urls import reverse
from starlette.responses import PlainTextResponse
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocketClose

MAX_SOURCES = 50

# A host, with nothing that could end the directive or stand for a keyword, a whole scheme or every host.
_SOURCE = re.compile(r"((https?|wss?)://)?(\*\.)?[a-z\d-]+(\.[a-z\d-]+)*(:(\d{1,5}|\*))?(/[\w.~%/@-]*)?", re.A | re.I)
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


class DeclarationError(ValueError):
    pass


def sandbox_url() -> str:
    return f"{settings.SANDBOX_URL}{reverse('sandbox')}"


def is_sandbox_host(host: str) -> bool:
    if not settings.SANDBOX_URL:
        return False
    origin = urlsplit(settings.SANDBOX_URL.lower())
    port = _DEFAULT_PORTS[origin.scheme]
    return host.lower().removesuffix(port) == origin.netloc.removesuffix(port)


def policy_for(declaration: str, *, has_own_origin: bool) -> str:
    """The CSP that a view inherits, built from the JSON of its resource's `_meta.ui.csp`. Raises DeclarationError."""
    declared = _read(declaration)
    resources = _sources(declared, "resourceDomains")
    studio = [settings.PUBLIC_URL, "http://127.0.0.1:*", "http://localhost:*"] if has_own_origin else ["'self'"]
    directives = {
        "sandbox": ["allow-scripts", "allow-forms", *(["allow-same-origin"] if has_own_origin else [])],
        "default-src": [],
        "script-src": ["'unsafe-inline'", *resources],
        "style-src": ["'unsafe-inline'", *resources],
        "img-src": ["data:", *resources],
        "media-src": ["data:", *resources],
        "font-src": resources,
        "connect-src": _sources(declared, "connectDomains"),
        "frame-src": _sources(declared, "frameDomains"),  # This also keeps a view from navigating away.
        "base-uri": _sources(declared, "baseUriDomains"),
        "form-action": [],
        "frame-ancestors": studio,
    }
    return "; ".join(" ".join([name, *filter(None, sources or ["'none'"])]) for name, sources in directives.items())


def _read(declaration: str) -> dict[str, Any]:
    try:
        declared = json.loads(declaration or "{}")
    except (ValueError, RecursionError):
        declared = None
    if not isinstance(declared, dict):
        raise DeclarationError("Its csp is not a JSON object.")
    return declared


def _sources(declared: dict[str, Any], key: str) -> list[str]:
    sources = declared.get(key) or []
    if not isinstance(sources, list) or len(sources) > MAX_SOURCES:
        raise DeclarationError(f"Its {key} is not a list of at most {MAX_SOURCES} origins.")
    for source in sources:
        if not (isinstance(source, str) and _SOURCE.fullmatch(source)):
            raise DeclarationError(f"Its {key} holds {json.dumps(source)[:200]}, which is not an origin.")
    return sources


class SandboxOrigin:
    """ASGI middleware, by which the second origin serves the proxy and nothing else."""

    def __init__(self, app: Callable[..., Awaitable[None]]) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if settings.SANDBOX_URL and is_sandbox_host(dict(scope.get("headers", ())).get(b"host", b"").decode("latin-1")):
            if scope["type"] == "websocket":
                app = WebSocketClose()
            elif scope["path"] != reverse("sandbox"):
                app = PlainTextResponse("This origin only holds the views of GenUI Studio.", 404)
        await app(scope, receive, send)
