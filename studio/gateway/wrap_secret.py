"""The secret in the URL of `wrap`, which keeps out the machine's other users and anything that forwards a port."""

from hmac import compare_digest

from django.conf import settings
from starlette.types import ASGIApp, Receive, Scope, Send

HOW_TO_GET_IN = (
    "This URL lacks the secret of `wrap`. Use the whole URL that `wrap` printed when it started, or send a token. "
    "To let in every program on this machine, start `wrap` with --no-secret."
)
_SCOPE_KEY = "genui.has_wrap_secret"


class WrapSecretMiddleware:
    """Takes the secret out of /mcp/<secret>, so that routes and logs never see it, and notes that it was there."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        match scope["path"].split("/"):
            case ["", "mcp", given, *rest] if compare_digest(given.encode(), settings.WRAP_SECRET.encode()):
                path = "/".join(["/mcp", *rest])
                scope = {**scope, "path": path, "raw_path": path.encode(), _SCOPE_KEY: True}
        await self._app(scope, receive, send)


def lacks_wrap_secret(scope: Scope) -> bool:
    return settings.WRAP_NEEDS_SECRET and _SCOPE_KEY not in scope
