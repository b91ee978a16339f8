from typing import Any

from django.conf import settings
from django.urls import re_path

from studio.chat.app import ChatApp
from studio.gateway.snapshots import Snapshots


def routes(snapshots: Snapshots) -> list[Any]:
    chat: Any = ChatApp(snapshots)  # The stubs of `re_path` know only Django views.
    found = [re_path(r"^mcp/(?P<address>[-\w]+/[-\w]+)/agui/?$", chat)]
    if settings.WRAPPED_ENDPOINT:
        found.append(re_path(r"^mcp/agui/?$", chat, {"address": settings.WRAPPED_ENDPOINT}))
    return found
