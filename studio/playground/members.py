"""A member who is signed in to the studio's pages, as a caller."""

from dataclasses import dataclass
from importlib import import_module
from urllib.parse import urlsplit

from channels.db import database_sync_to_async
from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest
from starlette.requests import Request

from studio.gateway.access import Caller
from studio.models import Endpoint, Role, User
from studio.queries.access import role_in
from studio.queries.threads import may_call_write_tools


@dataclass(frozen=True)
class Member:
    user: User
    caller: Caller


async def member_behind(request: Request, endpoint: Endpoint) -> Member | None:
    """A browser adds cookies to any page's request, so they count only if the page is the studio's."""
    session_key, origin = request.cookies.get(settings.SESSION_COOKIE_NAME), request.headers.get("origin")
    is_ours = origin and (origin == settings.PUBLIC_URL or urlsplit(origin).netloc == request.headers.get("host"))
    if not (session_key and is_ours) or "authorization" in request.headers:
        return None
    member: Member | None = await database_sync_to_async(_signed_in, thread_sensitive=False)(session_key, endpoint)
    return member


def _signed_in(session_key: str, endpoint: Endpoint) -> Member | None:
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    user = auth.get_user(request)
    if not isinstance(user, User) or (role := role_in(user, endpoint.team)) is None or role < Role.VIEWER:
        return None
    caller = Caller(
        f"user-{user.pk}",
        f"{user}, in the playground",
        user.pk,
        editor=user if role >= Role.EDITOR else None,
        is_read_only=not may_call_write_tools(role, endpoint),
    )
    return Member(user, caller)
