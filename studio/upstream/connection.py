"""One open MCP client."""

import asyncio
import itertools
import json
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

import anyio
import httpx2
from django.conf import settings
from mcp import Client
from mcp.client import advertise
from mcp.client.oauth import OAuthError
from mcp.client.subscriptions import SubscriptionLost
from mcp.server.apps import APP_MIME_TYPE, EXTENSION_ID
from mcp.shared.dispatcher import ProgressFnT
from mcp.shared.exceptions import MCPError, SessionNotFoundError
from mcp.shared.subscriptions import ServerEvent
from mcp_types import (
    CLIENT_CAPABILITIES_META_KEY,
    CLIENT_INFO_META_KEY,
    LOG_LEVEL_META_KEY,
    PROTOCOL_VERSION_META_KEY,
    Implementation,
)
from mcp_types.version import MODERN_PROTOCOL_VERSIONS

from studio.background import spawn
from studio.upstream import lists, verbatim
from studio.upstream.changes import ListWatcher, ResourceWatches
from studio.upstream.diagnosis import diagnose, is_from_server, redacted
from studio.upstream.downstream import LOG_LEVELS, DownstreamRequest, DownstreamRouter, capabilities_to_declare
from studio.upstream.errors import NotConnectedError, RequestRefusedError, UnreachableError, UpstreamError
from studio.upstream.failure_context import FailureContext, current_failure_context
from studio.upstream.guard import guarded_network
from studio.upstream.lean_transport import LeanTransport
from studio.upstream.listing import Json, Listing
from studio.upstream.mcp_internals import dispatcher_of
from studio.upstream.param_headers import ParamHeaders
from studio.upstream.route import Route
from studio.upstream.target import DEFAULT_TIMEOUT_SECONDS, HttpTarget, StdioTarget, Target
from studio.upstream.transports import open_transport

# A command such as `npx` may have to download its server first.
CONNECT_SECONDS = {"http": 20, "sse": 20, "stdio": 90}
IDLE_SECONDS = 30 * 60

_CLIENT_INFO = {"name": "genui-studio", "version": settings.VERSION}
_APPS: Json = {"mimeTypes": [APP_MIME_TYPE]}

_numbers = itertools.count(1)

T = TypeVar("T")


class SessionLostError(UpstreamError):
    """The server has forgotten the session, so it did not act on the request."""


class Connection:
    """A connection to an upstream. One task holds it open, since the SDK's client must exit in the task it entered."""

    def __init__(self, route: Route, on_change: Callable[[ServerEvent], None] | None = None) -> None:
        self.route = route
        self.number = next(_numbers)
        self.sessions: set[str] = set()
        """The keys of the open sessions that have used the connection."""
        self.may_hold_state = route.target.transport != "http"
        """Whether the server can tell this connection from others, and so remember things for it."""
        self._target = route.target
        self._downstream = DownstreamRouter(route.capabilities)
        self._lists = ListWatcher(on_change) if on_change else None
        self._resources = ResourceWatches()
        self._param_headers = ParamHeaders()
        self._context = FailureContext(route.target.address)
        self._lean = _lean_transport_for(route)
        self._opened: asyncio.Future[Client | UpstreamError] = asyncio.get_running_loop().create_future()
        self._retired = anyio.Event()
        self._ended = anyio.Event()
        self._callers = 0
        self._used_at = time.monotonic()
        self._log_level: str | None = None
        self._deadline = anyio.CancelScope()
        self.holder = spawn(self._hold_open())
        """The task that holds the connection open. It is done once a stdio server's process has ended."""

    @property
    def is_usable(self) -> bool:
        return not (self._retired.is_set() or self._ended.is_set())

    @property
    def is_open(self) -> bool:
        return self.is_usable and self._opened.done()

    @property
    def is_busy(self) -> bool:
        return self._callers > 0

    async def wait_for_open(self, seconds: float) -> bool:
        """Waits up to `seconds`, and returns whether the attempt to connect has ended, in success or failure."""
        return bool((await asyncio.wait([self._opened], timeout=seconds))[0])

    def retire(self) -> None:
        """Closes the connection once the requests under way have their answers."""
        self._retired.set()
        if not self._callers:
            self._end()

    async def close(self) -> None:
        self._end()
        await asyncio.wait([self.holder])

    async def request(
        self,
        method: str,
        params: Json,
        *,
        downstream: DownstreamRequest | None = None,
        on_progress: ProgressFnT | None = None,
        log_level: str | None = None,
        seconds: float = DEFAULT_TIMEOUT_SECONDS,
        may_mark_headers: bool = True,
    ) -> Json:
        """The upstream's result, unchanged. Raises MCPError if the upstream sent one, and otherwise UpstreamError.

        Pass `may_mark_headers=False` if the tool's schema marks no argument as a header, to save listing the tools.
        """
        try:
            json.dumps(params, ensure_ascii=False).encode()
        except UnicodeEncodeError:  # In the transport, this would close the connection for every caller.
            raise RequestRefusedError("The arguments hold half of a character (a lone surrogate).") from None

        async def send(client: Client, seconds: float = seconds) -> Json:
            sent = await self._with_log_level(client, params, log_level)
            current_failure_context.get().is_sent = True
            try:
                with self._downstream.serving(downstream):
                    if self._lean and self._lean.is_ready_for(client):
                        sent = _with_envelope(sent, client.protocol_version, downstream)
                        return await self._lean.request(client, method, sent, seconds, on_progress)
                    if self._target.transport == "http":
                        return await verbatim.send(client, method, sent, seconds, on_progress)
                    # With no headers to work out, the SDK's session would only copy and validate the result.
                    sent = _with_envelope(sent, client.protocol_version, downstream)
                    options = {"timeout": seconds, "on_progress": on_progress}
                    return dict(await dispatcher_of(client).send_raw_request(method, sent, options))
            except SessionNotFoundError:
                if await _has_session(client):
                    failure = UpstreamError("The server answered with HTTP 404.")
                    failure.was_sent = True
                    raise failure from None
                raise

        async def call(client: Client) -> Json:
            if self._target.transport != "http" or client.protocol_version not in MODERN_PROTOCOL_VERSIONS:
                return await send(client)
            attempt = partial(send, client)
            return await self._param_headers.call(
                client, params, attempt, expects_any=may_mark_headers, seconds=seconds
            )

        return await self._use(call if method == "tools/call" else send)

    async def discover(self) -> Listing:
        try:
            listing = await self._use(partial(lists.list_everything, read_tools=self._read_page))
        except MCPError as error:
            raise diagnose(self._target, error, FailureContext()) from None
        return replace(listing, tools=[tool for tool in listing.tools if self._target.tools.allows(tool["name"])])

    async def list_offers(self, key: str) -> list[Json]:
        return await self._use(partial(lists.list_offers, key=key))

    async def watch(self, uri: str, on_start: Callable[[], None], on_update: Callable[[], None]) -> None:
        """Follows a resource for as long as the connection lasts."""

        async def follow(client: Client) -> None:
            async def stop_when_retired(scope: anyio.CancelScope) -> None:
                await self._retired.wait()
                scope.cancel()

            with anyio.CancelScope() as scope, suppress(SubscriptionLost):
                stopper = spawn(stop_when_retired(scope))
                try:
                    await self._resources.watch(client, uri, on_start, on_update)
                finally:
                    stopper.cancel()

        await self._use(follow)

    def _end(self) -> None:
        self._ended.set()
        if not self._opened.done():  # A process that is slow to start would otherwise run on for nobody.
            self._deadline.cancel()

    async def _read_page(self, client: Client, method: str, cursor: str | None) -> Json:
        """Reads the first page on the lean path (15 MB less for 2,000 tools), and the rest via the throttled SDK."""
        if cursor or not (self._lean and self._lean.is_ready_for(client)):
            return await lists.read_page(client, method, cursor)
        self._param_headers = ParamHeaders()  # The SDK does not see this listing, and the tools may have changed.
        params = _with_envelope({}, client.protocol_version, None)
        return await self._lean.request(client, method, params, CONNECT_SECONDS["http"], None)

    async def _with_log_level(self, client: Client, params: Json, level: str | None) -> Json:
        if level and client.protocol_version in MODERN_PROTOCOL_VERSIONS:
            return {**params, "_meta": {**params.get("_meta", {}), LOG_LEVEL_META_KEY: level}}
        # Before 2026-07-28 the level belongs to the connection. It gets the lowest, and each client filters by its own.
        if level in LOG_LEVELS[: LOG_LEVELS.index(self._log_level) if self._log_level else None]:
            self._log_level = level
            with suppress(MCPError):
                await verbatim.send(client, "logging/setLevel", {"level": level})
        return params

    async def _use(self, work: Callable[[Client], Awaitable[T]]) -> T:
        self._callers += 1
        context = FailureContext(self._context.address, stderr=self._context.stderr)
        previous = current_failure_context.set(context)
        try:
            client = self._opened.result() if self._opened.done() else await asyncio.shield(self._opened)
            if isinstance(client, UpstreamError):
                raise type(client)(*client.args)
            return await work(client)
        except SessionNotFoundError:
            self._retired.set()
            raise SessionLostError("The server keeps forgetting its session.") from None
        except (MCPError, OAuthError) as error:
            if isinstance(self._target, StdioTarget):
                context.exceeded_limit = self._context.exceeded_limit
            if isinstance(error, MCPError) and is_from_server(error, context):
                failure: Exception = redacted(error, self._target, context)
            else:
                failure = diagnose(self._target, error, context)
            # Many servers answer 400 for a session that they lost, so the next caller starts afresh.
            has_session = isinstance(client, Client) and client.protocol_version not in MODERN_PROTOCOL_VERSIONS
            is_refused = context.status in (401, 403) or (has_session and context.status == 400)
            if is_refused or isinstance(failure, UnreachableError | NotConnectedError):
                self._retired.set()
            raise failure from None
        finally:
            current_failure_context.reset(previous)
            self._callers -= 1
            self._used_at = time.monotonic()
            if self._retired.is_set():
                self.retire()

    async def _hold_open(self) -> None:
        current_failure_context.set(self._context)
        failure: BaseException = TimeoutError()
        try:
            with self._deadline as deadline:
                deadline.deadline = anyio.current_time() + CONNECT_SECONDS[self._target.transport]
                async with self._client() as client:
                    deadline.deadline = float("inf")
                    self._opened.set_result(client)
                    await self._stay_open(client)
                    deadline.deadline = anyio.current_time() + 5  # Closing the session must not hang.
        except Exception as error:
            failure = error
        finally:
            self._retired.set()
            self._ended.set()
            if not self._opened.done():
                cause = diagnose(self._target, failure, self._context)
                self._opened.set_result(cause if isinstance(cause, NotConnectedError) else UnreachableError(str(cause)))

    async def _stay_open(self, client: Client) -> None:
        async with anyio.create_task_group() as tasks:
            if self._lists:
                tasks.start_soon(self._lists.run, client)
            if self.route.owner:
                tasks.start_soon(self._retire_when_idle)
            await self._ended.wait()
            self._retired.set()
            tasks.cancel_scope.cancel()

    async def _retire_when_idle(self) -> None:
        while self._callers or self.sessions or time.monotonic() < self._used_at + IDLE_SECONDS:  # noqa: ASYNC110
            await anyio.sleep(IDLE_SECONDS / 10)
        self.retire()

    async def _on_message(self, message: object) -> None:
        if self._lists:
            self._lists.on_message(message)
        self._resources.on_message(message)
        await self._downstream.on_message(message)
        if self._lean:
            await self._lean.on_message(message)

    def _note_session(self) -> None:
        self.may_hold_state = True

    def _client(self) -> Client:
        auth = self.route.make_auth() if self.route.make_auth else None
        return Client(
            open_transport(self._target, auth, self._lean, self._context.stderr, self._ended, self._note_session),
            mode="legacy" if self._target.transport == "sse" else "auto",
            client_info=Implementation.model_validate(_CLIENT_INFO),
            read_timeout_seconds=CONNECT_SECONDS[self._target.transport],
            message_handler=self._on_message,
            elicitation_callback=self._downstream.elicit,
            sampling_callback=self._downstream.sample,
            middleware=[verbatim.carry_verbatim, self._downstream.declare_capabilities],
            extensions=[advertise(EXTENSION_ID, _APPS)],
        )


@asynccontextmanager
async def connect(target: Target, make_auth: Callable[[], httpx2.Auth] | None = None) -> AsyncIterator[Connection]:
    """A connection outside the pool, for a server that is not stored yet or for a one-off command."""
    connection = Connection(Route(0, target, make_auth=make_auth))
    try:
        yield connection
    finally:
        await connection.close()


def _lean_transport_for(route: Route) -> LeanTransport | None:
    """The lean transport for a Streamable HTTP route, unless the SDK must attach and refresh OAuth tokens."""
    if isinstance(target := route.target, HttpTarget) and target.transport == "http" and not route.make_auth:
        return LeanTransport(target.url, guarded_network(target.allow_private))
    return None


def _with_envelope(params: Json, revision: str, downstream: DownstreamRequest | None) -> Json:
    if revision not in MODERN_PROTOCOL_VERSIONS:
        return params
    envelope = {
        PROTOCOL_VERSION_META_KEY: revision,
        CLIENT_INFO_META_KEY: _CLIENT_INFO,
        CLIENT_CAPABILITIES_META_KEY: capabilities_to_declare({"extensions": {EXTENSION_ID: _APPS}}, downstream),
    }
    return {**params, "_meta": params.get("_meta", {}) | envelope}


async def _has_session(client: Client) -> bool:
    """Whether the server still knows the session. Only if it does not can a 404 prove that a request did not run."""
    try:
        await verbatim.send(client, "ping", {})
    except MCPError as error:
        return not isinstance(error, SessionNotFoundError)
    return True
