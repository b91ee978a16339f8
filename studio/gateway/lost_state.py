"""Remembers the connection of each caller's last tool call, to tell the caller when a server's state is gone."""

from collections import OrderedDict

from studio.gateway.routing import Requester
from studio.models import Server
from studio.upstream.connection import Connection
from studio.upstream.route import ANONYMOUS

MAX_CALLERS = 50_000

_last_used: OrderedDict[str, dict[int, int]] = OrderedDict()
"""For each session, or user or token without one, the number of its connection to each server."""


def is_lost(server: Server, requester: Requester, connection: Connection) -> bool:
    """Whether the caller's last call to the server was on another connection, which may have held state."""
    numbers = _last_used.get(requester.session or requester.person)
    return numbers is not None and numbers.get(server.pk, connection.number) != connection.number


def note_use(server: Server, requester: Requester, connection: Connection) -> None:
    """Call this once the caller has an answer on this connection, and so knows of any earlier loss."""
    key = requester.session or requester.person
    if server.is_shared or key == ANONYMOUS or not connection.may_hold_state:
        note_told(server, requester)
        return
    _last_used.setdefault(key, {})[server.pk] = connection.number
    _last_used.move_to_end(key)
    if len(_last_used) > MAX_CALLERS:
        _last_used.popitem(last=False)


def note_told(server: Server, requester: Requester) -> None:
    if numbers := _last_used.get(requester.session or requester.person):
        numbers.pop(server.pk, None)


def forget(session: str) -> None:
    _last_used.pop(session, None)


def notice(server: Server) -> str:
    return (
        f"The connection to {server.name} was replaced after your last call. Anything that the server kept only for "
        "that connection, such as an open page, a sign-in or a cart, is gone."
    )
