import asyncio
from importlib import import_module
from typing import Any

from django.conf import settings
from django.urls import re_path
from starlette.types import ASGIApp, Receive, Scope, Send

from studio.gateway.admission import Admission


class _LazyAgentApp:
    """Imports the agent on first use: AG-UI's models take 5 MB, and many processes never serve the playground."""

    def __init__(self, admission: Admission) -> None:
        self._admission = admission
        self._app: ASGIApp | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._app is None:
            module = await asyncio.to_thread(import_module, "studio.playground.app")
            self._app = self._app or module.AgentApp(self._admission)
        await self._app(scope, receive, send)


def routes(admission: Admission) -> list[Any]:
    agent: Any = _LazyAgentApp(admission)  # The stubs of `re_path` know only Django views.
    found = [re_path(r"^mcp/(?P<address>[-\w]+/[-\w]+)/agui/?$", agent)]
    if settings.WRAPPED_ENDPOINT:
        found.append(re_path(r"^mcp/agui/?$", agent, {"address": settings.WRAPPED_ENDPOINT}))
    return found
