"""Chooses the upstream connection for a caller's request."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TypeVar

from django.conf import settings
from django.urls import reverse

from studio.actions.connections import record_lost_connection
from studio.gateway.database import in_thread
from studio.gateway.secret_store import SecretStore
from studio.models import Server
from studio.queries.connections import account_name
from studio.upstream.connection import Connection
from studio.upstream.downstream import DownstreamClient
from studio.upstream.errors import NotConnectedError, UpstreamError
from studio.upstream.oauth import auth_for
from studio.upstream.pool import MAX_CONNECTIONS, pool
from studio.upstream.route import Route
from studio.upstream.target import HttpTarget

T = TypeVar("T")


@dataclass(frozen=True)
class Requester:
    """The facts about a caller that decide which connection it gets."""

    user_id: int | None = None
    """The user behind the request, if one is known."""
    owner: str | None = ""
    """The session's or else the caller's key, by which a stateful server separates callers. None if anonymous."""
    owner_session: DownstreamClient | None = None
    """The caller's session, if it needs a connection of its own for the server's questions and logs."""


async def with_connection(
    server: Server, requester: Requester, work: Callable[[Connection], Awaitable[T]], *, is_counted: bool = True
) -> T:
    """Runs `work` on the requester's connection to the server. Raises UpstreamError and MCPError.

    Work that `is_counted` against the server's concurrency limit may have to wait for a slot.
    """
    route = _route_to(server, requester)
    try:
        if not is_counted:
            return await pool.use(route, work)
        async with pool.slot(route):
            return await pool.use(route, work)
    except NotConnectedError:
        await in_thread(record_lost_connection, server, route.account)
        if server.is_personal:
            advice = f"Connect your account at {settings.PUBLIC_URL}{reverse('connections')}"
        else:
            advice = f"An editor must connect it at {settings.PUBLIC_URL}{server.get_absolute_url()}"
        raise NotConnectedError(f"Nobody is signed in to it, or the sign-in has run out. {advice}") from None


@lru_cache(maxsize=MAX_CONNECTIONS)
def _shared_route(server: Server, encrypted_target: str, concurrency: int) -> Route:
    """Cached, since decrypting takes a tenth of a call. Rows compare by ID, so the key includes their fields."""
    return Route(server.pk, server.read_target(), concurrency=concurrency)


def _route_to(server: Server, requester: Requester) -> Route:
    route = _shared_route(server, server.encrypted_target, server.concurrency)
    target = route.target
    owner, session = requester.owner, requester.owner_session
    if session or server.is_stateful:
        if owner is None:
            raise UpstreamError("It keeps state for each caller, so it needs a token, a sign-in or a session.")
        route = replace(route, owner=owner, owner_session=session, has_state=server.is_stateful)
    if not (isinstance(target, HttpTarget) and target.oauth):
        return route
    if server.is_personal and requester.user_id is None:
        raise UpstreamError(
            "It uses each person's own account, but no person is signed in. Sign in to the endpoint by OAuth."
        )
    account = account_name(server, requester.user_id)
    return replace(route, account=account, make_auth=lambda: auth_for(target, SecretStore(server.pk), account))
