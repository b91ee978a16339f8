"""The transport to a stdio server. It parses each line once, where the SDK's transport takes four times as long."""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, Self, cast

import anyio
from mcp.client.stdio import get_default_environment
from mcp.os.posix.utilities import terminate_posix_process_tree
from mcp.shared.message import SessionMessage
from mcp_types import JSONRPCError, JSONRPCNotification, JSONRPCRequest, JSONRPCResponse, jsonrpc_message_adapter
from pydantic import ValidationError
from pydantic_core import from_json

from studio.background import spawn
from studio.upstream.broken_text import mended
from studio.upstream.output_limits import LINE_SECONDS, MAX_UNFINISHED_BYTES, MessageSize, OutputLimitError, Throttle
from studio.upstream.target import StdioTarget

logger = logging.getLogger(__name__)

EXIT_SECONDS = 2
"""How long a server has to exit after its input closes, and again after SIGTERM."""

_STDIN, _STDOUT, _STDERR = 0, 1, 2
_CHUNK_BYTES = 256 * 1024
# Logging a line that is not a valid message, and passing a notification on, cost as much as this many lines.
_LINES_OF_A_FAULT, _LINES_OF_A_NOTIFICATION = 30, 4


@asynccontextmanager
async def open_stdio(target: StdioTarget, stderr: deque[str]) -> AsyncIterator["Messages"]:
    """Starts the server, and keeps the last lines of its stderr in `stderr`. Raises OSError if it cannot start."""
    _, program = await asyncio.get_running_loop().subprocess_exec(
        _Program,
        target.command,
        *target.arguments,
        # The default holds only HOME, PATH and the like, so none of our own settings reach the child.
        env=get_default_environment() | target.environment,
        cwd=target.directory or Path.home(),
        start_new_session=True,
    )
    collecting = spawn(_collect_stderr(program.stderr, target, stderr))
    try:
        yield Messages(program)
    finally:
        try:
            with anyio.CancelScope(shield=True):
                await program.stop()
                await asyncio.wait([collecting], timeout=0.5)  # The server's last output often names the cause.
        finally:
            collecting.cancel()
            program.close()


class _Program(asyncio.SubprocessProtocol):
    """A server's process and its pipes."""

    def __init__(self) -> None:
        self.stdout, self.stderr = asyncio.StreamReader(_CHUNK_BYTES), asyncio.StreamReader()
        self._readers = {_STDOUT: self.stdout, _STDERR: self.stderr}
        self._exited = asyncio.Event()
        self.has_stopped_reading = False

    @property
    def returncode(self) -> int | None:
        return self._process.get_returncode()

    def write(self, line: bytes, awaited_bytes: int) -> None:
        """Raises BrokenResourceError if the server has stopped reading.

        Requests that callers still wait for are no sign of that, since a busy server reads them in its own time.
        """
        stdin = self._pipe(_STDIN)
        if stdin.is_closing() or stdin.get_write_buffer_size() - awaited_bytes > MAX_UNFINISHED_BYTES:
            self._give_up()
            raise anyio.BrokenResourceError
        stdin.write(line)

    async def stop(self) -> None:
        """Closes the server's input, as MCP asks, and ends its process group if that is not enough."""
        self._readers.pop(_STDOUT, None)  # A server that is blocked on a full pipe could not exit.
        self._pipe(_STDOUT).resume_reading()
        self._pipe(_STDIN).close()
        if not await self._exits_in_time():
            await terminate_posix_process_tree(cast("Any", self), EXIT_SECONDS)
            await self._exits_in_time()

    def close(self) -> None:
        self._process.close()

    def _give_up(self) -> None:
        """Ends the output of a server that takes no more requests, so that no caller waits for an answer."""
        self.has_stopped_reading = True
        self._pipe(_STDOUT).close()

    async def _exits_in_time(self) -> bool:
        with anyio.move_on_after(EXIT_SECONDS):
            await self._exited.wait()
        return self._exited.is_set()

    def _pipe(self, descriptor: int) -> asyncio.Transport:
        return cast("asyncio.Transport", self._process.get_pipe_transport(descriptor))

    # asyncio calls these.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._process = cast("asyncio.SubprocessTransport", transport)
        self.pid = self._process.get_pid()
        for descriptor, reader in self._readers.items():
            reader.set_transport(self._pipe(descriptor))

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        if reader := self._readers.get(fd):
            reader.feed_data(data)

    def pipe_connection_lost(self, fd: int, exc: Exception | None) -> None:
        if reader := self._readers.pop(fd, None):
            reader.feed_eof()
        elif fd == _STDIN and exc:
            self._give_up()

    def process_exited(self) -> None:
        self._exited.set()


class Messages:
    """The messages to and from a server. It is both of the streams that the SDK's client takes."""

    def __init__(self, program: _Program) -> None:
        self._program = program
        self._lines: deque[bytes] = deque()
        self._unfinished: list[bytes] = []
        self._size = MessageSize()
        self._throttle = Throttle()
        self._awaited: dict[str, int] = {}
        """The size of each request that is neither answered nor cancelled, by its id."""
        self._owed_seconds = 0.0

    async def send(self, item: SessionMessage) -> None:
        message = item.message
        line = message.model_dump_json(by_alias=True, exclude_unset=True).encode() + b"\n"
        self._program.write(line, sum(self._awaited.values()))
        if isinstance(message, JSONRPCRequest):
            self._awaited[str(message.id)] = len(line)
        elif isinstance(message, JSONRPCNotification) and message.method == "notifications/cancelled":
            self._awaited.pop(str((message.params or {}).get("requestId")), None)

    async def __anext__(self) -> SessionMessage | ValidationError:
        if self._owed_seconds:  # Even a wait of 0 s lets a notification be passed on before the answer that follows.
            await asyncio.sleep(self._throttle.wait_for(self._owed_seconds))
        if self._program.has_stopped_reading:
            raise StopAsyncIteration
        while not self._lines:
            await self._read()
        item = _parsed(line := self._lines.popleft())
        self._owed_seconds = self._cost_of(item, line)
        return item

    async def _read(self) -> None:
        if not (chunk := await self._program.stdout.read(_CHUNK_BYTES)):
            raise StopAsyncIteration
        *endings, beginning = chunk.split(b"\n")
        try:
            for ending in endings:
                self._size.add(ending)
                self._lines.append(b"".join([*self._unfinished, ending]))
                self._unfinished, self._size = [], MessageSize()
            if beginning:
                self._size.add(beginning)
                self._unfinished.append(beginning)
        except OutputLimitError:
            raise StopAsyncIteration from None

    def _cost_of(self, item: SessionMessage | ValidationError, line: bytes) -> float:
        """The processor time to charge for a line. An answer is free, since only a caller's request can cause one."""
        if isinstance(item, ValidationError):
            lines = _LINES_OF_A_FAULT
        elif isinstance(item.message, JSONRPCResponse | JSONRPCError) and self._awaited.pop(str(item.message.id), 0):
            return 0
        else:
            lines = _LINES_OF_A_NOTIFICATION
        return lines * LINE_SECONDS + MessageSize().add(line)

    def __aiter__(self) -> Self:
        return self

    async def aclose(self) -> None:
        """Does nothing, since the pipes close with the process."""

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        return None


def _parsed(line: bytes) -> SessionMessage | ValidationError:
    with suppress(ValueError):
        return SessionMessage(jsonrpc_message_adapter.validate_python(from_json(line), by_name=False))
    try:
        return SessionMessage(jsonrpc_message_adapter.validate_json(mended(line), by_name=False))
    except ValidationError as error:
        logger.warning("A stdio server wrote a line that is not an MCP message: %s", error.errors()[0]["msg"])
        return error


async def _collect_stderr(stream: asyncio.StreamReader, target: StdioTarget, tail: deque[str]) -> None:
    throttle = Throttle()
    while not stream.at_eof():
        try:
            line = await stream.readline()
        except ValueError:  # The line is too long, and the stream has dropped it.
            line = b""
        if text := target.redact(line.decode(errors="replace").strip()):
            tail.append(text[:300])
            logger.debug("%s: %s", target.command, text)
        await asyncio.sleep(throttle.wait_for(LINE_SECONDS + MessageSize().add(line)))
