"""The session of a handshake-era client, from its `initialize` until it leaves or times out."""

import asyncio
import json
from collections.abc import Callable, Coroutine
from typing import Any

import anyio
from mcp.server.session import ServerSession
from mcp.shared.message import ServerMessageMetadata
from mcp_types import RequestId

from studio.background import spawn
from studio.gateway import lost_state
from studio.gateway.questions import OpenQuestions, answer_type
from studio.upstream.downstream import LOG_LEVELS, InputRequest, RelayedNotification
from studio.upstream.listing import Json
from studio.upstream.mcp_internals import connection_of
from studio.upstream.pool import pool

_STATE_KEY = "genui.session"
# Roots are left out: they name the client's files, and a server here would take them for its own machine's.
RELAYED_CAPABILITIES = ("elicitation", "sampling")


class Session:
    changes: Any
    """The session's `subscriptions.ChangeFeed`, which `start_notifying` sets."""

    def __init__(self, key: str, owner: str, channel: ServerSession, capabilities: Json) -> None:
        self.key = key
        self.owner = owner
        self.channel = channel
        self.capabilities = {name: capabilities[name] for name in RELAYED_CAPABILITIES if name in capabilities}
        self.capabilities_json = json.dumps(self.capabilities, sort_keys=True) if self.capabilities else ""
        self.log_level: str | None = None
        self.tasks: dict[str, asyncio.Task[None]] = {}
        self.requests: dict[RequestId, anyio.CancelScope] = {}
        """The requests that are running on the lean path, which the SDK cannot cancel."""
        self.questions = OpenQuestions()

    @property
    def revision(self) -> str:
        return connection_of(self.channel).protocol_version

    @property
    def client_info(self) -> Json:
        """What the client said of itself in `initialize`."""
        params = self.channel.client_params
        return params.client_info.model_dump() if params else {}

    async def ask(self, question: InputRequest) -> Any:
        return await ask(self.channel, question)

    async def notify(self, notification: RelayedNotification) -> None:
        if is_wanted(notification, self.log_level or LOG_LEVELS[0]):
            await self.channel.send_notification(notification)

    def start(self, name: str, work: Coroutine[Any, Any, None]) -> None:
        self.stop(name)
        self.tasks[name] = spawn(work)

    def stop(self, name: str) -> None:
        if task := self.tasks.pop(name, None):
            task.cancel()

    def close(self) -> None:
        for name in list(self.tasks):
            self.stop(name)
        for pending in self.requests.values():
            pending.cancel()
        pool.release(self.key)
        lost_state.forget(self.key)


def open_session(
    channel: ServerSession, owner: str, capabilities: Json, on_close: Callable[[Session], None]
) -> Session | None:
    """Starts a session for the client, or returns None if its connection has no session ID or has a session."""
    connection = connection_of(channel)
    if connection.session_id is None or _STATE_KEY in connection.state:
        return None
    session = connection.state[_STATE_KEY] = Session(connection.session_id, owner, channel, capabilities)
    connection.exit_stack.callback(session.close)
    connection.exit_stack.callback(on_close, session)
    return session


def session_of(channel: ServerSession) -> Session | None:
    return connection_of(channel).state.get(_STATE_KEY)


async def ask(channel: ServerSession, question: InputRequest, request_id: RequestId | None = None) -> Any:
    metadata = ServerMessageMetadata(related_request_id=request_id)
    return await channel.send_request(question, answer_type(question), metadata=metadata)


def is_wanted(notification: RelayedNotification, least_level: str | None) -> bool:
    level = getattr(notification.params, "level", None)
    return level is None or (least_level in LOG_LEVELS and LOG_LEVELS.index(level) >= LOG_LEVELS.index(least_level))
