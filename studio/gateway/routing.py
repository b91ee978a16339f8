"""Chooses the upstream connection for a caller's request."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import TypeVar

from django.conf import settings
from django.urls import reverse

from studio.actions.connections import record_lost_connection, record_process_limit
from studio.background import spawn
from studio.gateway.database import in_thread
from studio.gateway.secret_store import SecretStore
from studio.models import Server
from studio.queries.connections import account_name
from studio.upstream.connection import Connection
from studio.upstream.errors import NotConnectedError, RequestRefusedError
from studio.upstream.oauth import auth_for
from studio.upstream.pool import MAX_CONNECTIONS, pool
from studio.upstream.route import ANONYMOUS, Route
from studio.upstream.target import HttpTarget, Target

T = TypeVar("T")


@dataclass(slots=True)
class Requester:
    """The facts about a caller that decide which connection it gets. With no caller, it is the studio itself."""

    user_id: int | None = None
    """The user behind the request, if one is known."""
    person: str = ""
    """The key of the caller's user or else token, or ANONYMOUS."""
    session: str = ""
    """The key of the caller's session, if it has one."""
    capabilities: str = ""
    """The questions that the session can answer, as JSON."""

    @classmethod
    def for_user(cls, user_id: int, session: str = "", capabilities: str = "") -> "Requester":
        return cls(user_id, f"user-{user_id}", session, capabilities)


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
def _target_of(server: Server, encrypted_target: str) -> Target:
    """Cached, since decrypting takes a tenth of a call. Rows compare by ID, so the key includes the ciphertext."""
    return server.read_target()


def _route_to(server: Server, requester: Requester) -> Route:
    target, account, make_auth = _target_of(server, server.encrypted_target), "", None
    if isinstance(target, HttpTarget) and target.oauth:
        if server.is_personal and requester.user_id is None:
            raise RequestRefusedError(
                "It uses each person's own account, but no person is signed in. Sign in to the endpoint by OAuth."
            )
        account = account_name(server, requester.user_id)
        make_auth = partial(auth_for, target, SecretStore(server.pk), account)
    return Route(
        server.pk,
        target,
        account,
        make_auth,
        _owner_of_connection(server, requester),
        requester.capabilities,
        requester.session,
        server.is_stateful,
        server.concurrency,
        lambda: spawn(in_thread(record_process_limit, server)),
    )


def _owner_of_connection(server: Server, requester: Requester) -> str:
    """Whose connection the request takes. Whoever shares a connection shares what the server remembers on it."""
    if server.is_stateful:
        if requester.person == ANONYMOUS and not requester.session:
            raise RequestRefusedError("It keeps state for each caller, so it needs a token, a sign-in or a session.")
        return requester.session or requester.person
    if server.is_shared or settings.WRAPPED_ENDPOINT:  # All callers of `wrap` are the person who started it.
        return ""
    return (requester.session or ANONYMOUS) if requester.person == ANONYMOUS else requester.person
