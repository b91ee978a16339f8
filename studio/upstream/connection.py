"""One open MCP client, shared by any number of callers."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any, TypeVar

import anyio
from django.conf import settings
from mcp import Client
from mcp.client import advertise
from mcp.server.apps import APP_MIME_TYPE, EXTENSION_ID
from mcp.shared.dispatcher import ProgressFnT
from mcp.shared.exceptions import ConnectionClosedError, MCPError, RequestTimeoutError, SessionNotFoundError
from mcp_types import PARSE_ERROR, Implementation, PaginatedRequestParams, Request
from mcp_types.version import MODERN_PROTOCOL_VERSIONS
from pydantic import TypeAdapter

from studio.infra.background import spawn
from studio.upstream.changes import ChangeWatcher, OnChange
from studio.upstream.diagnosis import HTTP_FAILURE, diagnose
from studio.upstream.errors import UpstreamError
from studio.upstream.listing import Json, Listing
from studio.upstream.target import Target
from studio.upstream.transports import Evidence, current_evidence, open_transport
from studio.upstream.verbatim import carry_verbatim, sift_tools, unwrap

# A command such as `npx` may have to download its server first.
CONNECT_SECONDS = {"http": 20, "sse": 20, "stdio": 90}
CALL_SECONDS = 300
MAX_LIST_PAGES = 200

T = TypeVar("T")

_ANY_RESULT: TypeAdapter[Any] = TypeAdapter(Json)


class SessionLostError(UpstreamError):
    """The server has forgotten the session, so it did not act on the request."""


class Connection:
    """The SDK's client must be entered and left by one task, so a task of its own holds it open."""

    def __init__(self, target: Target, on_tools_changed: OnChange | None = None) -> None:
        self.target = target
        self._watcher = ChangeWatcher(on_tools_changed) if on_tools_changed else None
        self._evidence = Evidence()
        self._opened: asyncio.Future[Client | UpstreamError] = asyncio.get_running_loop().create_future()
        self._ended = anyio.Event()
        self._retired = False
        self._callers = 0
        self._owner = spawn(self._hold_open())

    @property
    def is_usable(self) -> bool:
        return not (self._retired or self._ended.is_set())

    def retire(self) -> None:
        """Closes the connection once the requests under way have their answers."""
        self._retired = True
        if not self._callers:
            self._ended.set()

    async def close(self) -> None:
        self._ended.set()
        await asyncio.wait([self._owner])

    async def request(self, method: str, params: Json, on_progress: ProgressFnT | None = None) -> Json:
        """The upstream's result, unchanged. Its own refusal is an `MCPError`; any other failure, an `UpstreamError`."""

        try:
            json.dumps(params, ensure_ascii=False).encode()
        except UnicodeEncodeError:  # In the transport, this would close the connection for every caller.
            raise UpstreamError("The arguments hold half of a character (a lone surrogate).") from None

        async def send(client: Client) -> Json:
            request = Request[Json, str](method=method, params=params)
            try:
                answer = await client.session.send_request(request, _ANY_RESULT, CALL_SECONDS, None, on_progress)
            except SessionNotFoundError:
                if await _has_session(client):
                    raise UpstreamError("The server answered with HTTP 404.") from None
                raise
            return unwrap(answer["_meta"])

        return await self._use(send)

    async def list_tools(self) -> Listing:
        try:
            return await self._use(_list_tools)
        except MCPError as error:
            raise diagnose(self.target, error, Evidence()) from None

    async def _use(self, work: Callable[[Client], Awaitable[T]]) -> T:
        self._callers += 1
        evidence = Evidence(stderr=self._evidence.stderr)
        previous = current_evidence.set(evidence)
        try:
            client = await asyncio.shield(self._opened)
            if isinstance(client, UpstreamError):
                raise UpstreamError(*client.args)
            return await work(client)
        except SessionNotFoundError:
            self._retired = True
            raise SessionLostError("The server keeps forgetting its session.") from None
        except MCPError as error:
            # Many servers answer 400 for a session that they lost, so the next caller starts afresh.
            self._retired |= evidence.status in (400, 401, 403)
            if _is_servers_own(error, evidence):
                raise _redacted(error, self.target) from None
            raise diagnose(self.target, error, evidence) from None
        finally:
            current_evidence.reset(previous)
            self._callers -= 1
            if self._retired:
                self.retire()

    async def _hold_open(self) -> None:
        current_evidence.set(self._evidence)
        failure: BaseException = TimeoutError()
        try:
            with anyio.move_on_after(CONNECT_SECONDS[self.target.transport]) as deadline:
                async with self._client() as client:
                    if self.target.transport == "http" and client.protocol_version in MODERN_PROTOCOL_VERSIONS:
                        # The SDK repeats arguments as Mcp-Param-* headers only for tools that this client listed.
                        await _list_tools(client)
                    deadline.deadline = float("inf")
                    self._opened.set_result(client)
                    await self._stay_open(client)
                    deadline.deadline = anyio.current_time() + 5  # Saying goodbye must not hang.
        except Exception as error:
            failure = error
        finally:
            self._ended.set()
            if not self._opened.done():
                self._opened.set_result(diagnose(self.target, failure, self._evidence))

    async def _stay_open(self, client: Client) -> None:
        async with anyio.create_task_group() as tasks:
            if self._watcher:
                tasks.start_soon(self._watcher.run, client)
            await self._ended.wait()
            tasks.cancel_scope.cancel()

    def _client(self) -> Client:
        return Client(
            open_transport(self.target, self._evidence.stderr, self._ended),
            mode="legacy" if self.target.transport == "sse" else "auto",
            client_info=Implementation(name="genui-studio", version=settings.VERSION),
            read_timeout_seconds=CONNECT_SECONDS[self.target.transport],
            message_handler=self._watcher.hear if self._watcher else None,
            middleware=[carry_verbatim],
            extensions=[advertise(EXTENSION_ID, {"mimeTypes": [APP_MIME_TYPE]})],
        )


@asynccontextmanager
async def connect(target: Target) -> AsyncIterator[Connection]:
    """A connection outside the pool, for a server that is not stored yet or for a one-off command."""
    connection = Connection(target)
    try:
        yield connection
    finally:
        await connection.close()


def _is_servers_own(error: MCPError, evidence: Evidence) -> bool:
    """Whether the server sent this error. The SDK makes up others for timeouts, lost connections and HTTP failures."""
    if isinstance(error, ConnectionClosedError | RequestTimeoutError) or error.code == PARSE_ERROR:
        return False
    if evidence.status in (401, 403) or error.message == HTTP_FAILURE:
        return False
    return evidence.status in (None, 202) or evidence.content_type in ("application/json", "text/event-stream")


def _redacted(error: MCPError, target: Target) -> MCPError:
    """Servers like to quote the key that they refuse, and callers must not learn the team's."""

    def redact(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: redact(item) for key, item in value.items()}
        if isinstance(value, list):
            return [redact(item) for item in value]
        return target.redact(value) if isinstance(value, str) else value

    return MCPError(error.code, redact(error.message), redact(error.data))


async def _has_session(client: Client) -> bool:
    """A 404 proves that a request did not run only if the whole session is gone."""
    try:
        await client.session.send_request(Request[Json, str](method="ping", params={}), _ANY_RESULT)
    except MCPError as error:
        return not isinstance(error, SessionNotFoundError)
    return True


async def _list_tools(client: Client) -> Listing:
    if client.server_capabilities.tools is None:
        return Listing([], [])
    definitions: list[Any] = []
    cursor = None
    for _ in range(MAX_LIST_PAGES):
        page = unwrap((await client.session.list_tools(params=PaginatedRequestParams(cursor=cursor))).meta)
        if not isinstance(page.get("tools"), list):
            raise UpstreamError("The server's answer to tools/list holds no list of tools.")
        definitions += page["tools"]
        if not (isinstance(cursor := page.get("nextCursor"), str) and cursor):
            return sift_tools(definitions, client.protocol_version)
    raise UpstreamError(f"The server's list of tools did not end after {MAX_LIST_PAGES} pages.")
